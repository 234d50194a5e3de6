
// The source of the current step, with its place marked and the values beside their calls.

class SourcePane {
  /** Of a longer line, only this much around the mark shows. */
  static MAX_LINE = 1000;
  static MAX_TRAILING = 20;

  constructor(scroller) {
    this.scroller = scroller;
    this.rows = new Rows(scroller, 60, (row) => this.makeLine(row + 1));
  }

  /** Shows a spot with the values as they are at a step. */
  show(spot, step) {
    Object.assign(this, { spot, step });
    const count = spot.hasSource ? spot.file.lines.length : 0;
    byId("file").textContent = printable(spot.file.name);
    byId("no-source").hidden = spot.hasSource;
    byId("no-source").textContent = printable(`The inputs have no source for ${placeOf(spot)}.`);
    this.scroller.style.setProperty("--digits", String(count).length);
    this.rows.resize(count);
    this.rows.reveal(spot.line - 1);
    this.revealMark();
  }

  revealMark() {
    const mark = this.scroller.querySelector("mark");
    const { clientWidth } = this.scroller;
    const left = mark?.offsetLeft ?? 0;
    const right = left + Math.min(mark?.offsetWidth ?? 0, clientWidth / 2);
    this.scroller.scrollLeft = right < clientWidth * 0.9 ? 0 : left - clientWidth / 4;
  }

  makeLine(line) {
    const visit = this.spot.file.visits.get(line);
    const current = line === this.spot.line;
    const fails = visit?.failure && (!current || this.step.kind === "failure");
    // A line's number leads to its next step, or round again to its first.
    const next = visit && steps[visit.steps[countUpTo(visit.steps, this.step.index)] ?? visit.steps[0]];
    return element("div", classes({ line: true, current, failure: fails }),
      next ? quietLinkTo(next, "number", String(line)) : element("span", "number", String(line)),
      ...this.makeCode(line, current ? this.spot : undefined, visit?.series.values() ?? []),
      visit?.failure && quietLinkTo(visit.failure, "verdict", "✕ " + shortened(visit.failure.text, 80)));
  }

  /** The text, cut wherever its colour or mark changes or a value goes; then the other values. */
  makeCode(line, mark, allSeries) {
    const text = this.spot.file.lines[line - 1];
    const start = Math.max(0, Math.min((mark?.from ?? 0) - 100, text.length - SourcePane.MAX_LINE));
    const end = Math.min(text.length, start + SourcePane.MAX_LINE);
    const tokens = tokensOf(this.spot.file, line).filter(([from, to]) => to > start && from < end);
    const inline = new Map();
    const trailing = [];
    for (const series of allSeries) {
      const { kind, spot } = steps[series[0]];
      if (spot.from < start || spot.from > end) continue;
      if (kind === "input" && spot.column > 0 && spot.to <= end && !inline.has(spot.to)) inline.set(spot.to, series);
      else trailing.push(series);
    }
    const edges = [end, mark?.from, mark?.to, ...inline.keys(), ...tokens.flatMap(([from, to]) => [from, to])];
    const code = element("span", "code", start > 0 && "…");
    let [at, next] = [start, 0];
    for (const edge of [...new Set(edges)].filter((e) => e > start && e <= end).sort((a, b) => a - b)) {
      while (tokens[next]?.[1] <= at) next++;
      const marked = mark && mark.from <= at && at < mark.to;
      const colour = tokens[next]?.[0] <= at ? tokens[next][2] : "";
      code.append(element(marked ? "mark" : "span", colour, text.slice(at, edge)));
      if (inline.has(edge)) code.append(this.makeValue(inline.get(edge), false));
      at = edge;
    }
    return [code, end < text.length && "…", ...trailing.slice(0, SourcePane.MAX_TRAILING).map((series) => this.makeValue(series, true))];
  }

  /** The latest of a series of values, or the first if the run has not come to it yet. */
  makeValue(values, trailing) {
    const passed = countUpTo(values, this.step.index);
    const step = steps[values[Math.max(passed - 1, 0)]];
    const chip = quietLinkTo(step, classes({ value: true, trailing, later: passed === 0 }),
      (step.kind === "assign" ? step.text + " " : "") + shortened(step.value, 60),
      values.length > 1 && element("small", "", `${Math.max(passed, 1)} of ${values.length}`));
    chip.title = "Step " + step.number;
    return chip;
  }
}
