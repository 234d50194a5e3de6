
// The source of the current step, with its place marked and the values beside their calls.

class SourcePane {
  /** Of a longer line, only this much around the mark shows. */
  static MAX_LINE = 1000;
  static MAX_TRAILING = 20;

  constructor(scroller) {
    this.scroller = scroller;
    this.rows = new Rows(scroller, 60, (row) => this.makeLine(row + 1), () => this.revealValue());
  }

  /** Shows a spot with the values as they are at a step. */
  show(spot, step) {
    Object.assign(this, { spot, step });
    const count = spot.hasSource ? spot.file.lines.length : 0;
    byId("file").replaceChildren(focusable(makePlace(spot)));
    byId("no-source").hidden = spot.hasSource;
    byId("no-source").textContent = printable(spot.file.name || spot.line > 0
      ? `The inputs have no source for ${placeOf(spot)}.` : "No place is given for this step.");
    this.scroller.style.setProperty("--digits", String(count).length);
    this.scroller.parentElement.style.setProperty("--rows", count);
    this.rows.resize(count);
    this.rows.reveal(spot.line - 1);
  }

  /** Scrolls sideways as little as shows the mark and the step's value. The value comes first. */
  revealValue() {
    const line = this.scroller.querySelector(".current");
    if (!line) return;
    const marks = [...line.querySelectorAll("mark")];
    const value = line.querySelector(".value.now");
    const [first, last] = [value ?? marks[0], value ?? marks.at(-1)];
    const gutter = line.firstChild.offsetWidth;
    const toSeeEnd = last ? last.offsetLeft + last.offsetWidth + 12 - this.scroller.clientWidth : 0;
    this.scroller.scrollLeft = Math.min(toSeeEnd, (first?.offsetLeft ?? 0) - gutter);
  }

  makeLine(line) {
    const visit = visitsOf(this.spot.file).get(line);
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
      const { kind, spot, mode } = steps[series[0]];
      if (spot.from < start || spot.from > end) continue;
      if (kind === "input" && !mode && spot.column > 0 && spot.to <= end && !inline.has(spot.to)) inline.set(spot.to, series);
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
    const shown = trailing.filter((series, i) => i < SourcePane.MAX_TRAILING || this.latestOf(series) === this.step);
    return [code, end < text.length && "…", ...shown.map((series) => this.makeValue(series, true)),
      shown.length < trailing.length && element("small", "", ` and ${trailing.length - shown.length} more`)];
  }

  /** The latest step of a series, or the first if the run has not come to it yet. */
  latestOf = (series) => steps[series[Math.max(countUpTo(series, this.step.index) - 1, 0)]];

  makeValue(series, trailing) {
    const step = this.latestOf(series);
    const { kind, mode, text, value } = step;
    const lead = kind === "input" ? mode && "returns" : kind === "branch" || kind === "case" ? !mode && "→" : text;
    const flags = { value: true, trailing, later: step.index > this.step.index && kind !== "claim", now: step === this.step };
    // It is no link, as the mouse cannot select a link's text.
    const chip = element("span", `${classes(flags)} ${mode?.name ?? ""}`.trim(),
      [mode && mode.label + ":", lead, shortened(value, kind === "claim" ? 200 : 60)].filter(Boolean).join(" "),
      series.length > 1 && element("small", "", `${countUpTo(series, step.index)} of ${series.length}`));
    chip.title = NOUN + " " + step.number;
    chip.dataset.index = step.index;
    return chip;
  }
}
