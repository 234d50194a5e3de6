
// The source of the current step, with its place marked and the values beside their calls.

class SourcePane {
  /** Of a longer line, only this much around the mark shows. */
  static MAX_LINE = 1000;
  static MAX_TRAILING = 20;
  /** The pixels that stay free at the right edge. */
  static MARGIN = 12;

  /** Whether the current step's labels stand below its line, for lack of room beside it. */
  wraps = false;

  constructor(scroller) {
    this.scroller = scroller;
    this.rows = new Rows(scroller, 60, (row) => this.makeLine(row + 1), () => this.revealMark(), () => this.shortenLabels());
    // The longest file decides, so that going to another file does not move the panes.
    scroller.parentElement.style.setProperty("--rows", files.reduce((most, file) => Math.max(most, file.lines?.length ?? 0), 0));
  }

  /** Shows a spot with the values as they are at a step. */
  show(spot, step) {
    Object.assign(this, { spot, step, wraps: false });
    const count = spot.hasSource ? spot.file.lines.length : 0;
    byId("file").replaceChildren(focusable(makePlace(spot)));
    byId("no-source").hidden = spot.hasSource;
    byId("no-source").textContent = printable(spot.file.name || spot.line > 0
      ? `The inputs have no source for ${placeOf(spot)}.` : "No place is given for this step.");
    this.scroller.style.setProperty("--digits", String(count).length);
    this.rows.setHeight(0, Rows.HEIGHT);
    this.rows.resize(count);
    this.rows.reveal(spot.line - 1);
  }

  /** Scrolls sideways as little as shows the mark. Labels that do not fit beside it go below. */
  revealMark() {
    let line = this.layOutCurrent(false);
    if (!line) return;
    this.scrollToMark(line);
    const right = this.scroller.scrollLeft + this.scroller.clientWidth - SourcePane.MARGIN;
    const isCut = (label) => label.offsetLeft + label.offsetWidth > right + 1;
    if ([...line.querySelectorAll(".topical")].some(isCut)) {
      line = this.layOutCurrent(true);
      this.scrollToMark(line);
      this.scrollToBottomOf(line);
    }
    this.rows.follow();
  }

  layOutCurrent(wraps) {
    this.wraps = wraps;
    const old = this.scroller.querySelector(".current");
    if (!old) return undefined;
    this.scroller.style.setProperty("--visible", this.scroller.clientWidth + "px");
    const line = this.makeLine(this.spot.line);
    old.replaceWith(line);
    this.rows.setHeight(this.spot.line - 1, line.offsetHeight);
    return line;
  }

  /** With the value of a marked call, if there is room. Of a long mark, the start shows. */
  scrollToMark(line) {
    const pieces = [...line.querySelectorAll("mark, .code > .topical")];
    const [first, last] = [pieces[0], pieces.at(-1)];
    if (!first) {
      this.scroller.scrollLeft = 0;
      return;
    }
    const toSeeEnd = last.offsetLeft + last.offsetWidth + SourcePane.MARGIN - this.scroller.clientWidth;
    this.scroller.scrollLeft = Math.min(toSeeEnd, first.offsetLeft - line.firstChild.offsetWidth);
  }

  /** As far as the line's top stays in view. */
  scrollToBottomOf(line) {
    const top = line.getBoundingClientRect().top - this.scroller.getBoundingClientRect().top;
    const hidden = top + line.offsetHeight - this.scroller.clientHeight;
    if (hidden > 0) this.scroller.scrollTop += Math.min(hidden, top) / this.rows.speed;
  }

  /** A label that the right edge would cut ends before it, in an ellipsis. */
  shortenLabels() {
    const labels = [...this.scroller.querySelectorAll(".line > :is(.value, .verdict)")];
    const right = this.scroller.scrollLeft + this.scroller.clientWidth - 2;
    labels.forEach((label) => (label.style.maxWidth = ""));
    const rooms = labels.map((label) => right - label.offsetLeft);
    labels.forEach((label, i) => (label.style.maxWidth = rooms[i] > 0 ? rooms[i] + "px" : ""));
  }

  /** Whether a step's label must be readable now: it is the current one, or belongs beside that. */
  isTopical = (step) => step === this.step || (departure.includes(step) && departure.includes(this.step));

  makeLine(line) {
    const visit = visitsOf(this.spot.file).get(line);
    const current = line === this.spot.line;
    const fails = visit?.failure && (!current || this.step.kind === "failure");
    // A line's number leads to its next step, or round again to its first.
    const next = visit && steps[visit.steps[countUpTo(visit.steps, this.step.index)] ?? visit.steps[0]];
    const departs = current && departure.includes(this.step);
    const row = element("div", classes({ line: true, current, failure: fails, departure: departs }),
      next ? quietLinkTo(next, "number", String(line)) : element("span", "number", String(line)),
      ...this.makeCode(line, current ? this.spot : undefined, visit?.series.values() ?? []),
      visit?.failure && this.makeVerdict(visit.failure));
    if (current && this.wraps) row.append(element("div", "below", ...row.querySelectorAll(".topical")));
    return row;
  }

  makeVerdict(step) {
    return quietLinkTo(step, classes({ verdict: true, topical: this.isTopical(step) }), "✕ " + shortened(step.text, 80));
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
    const shown = trailing.filter((series, i) => i < SourcePane.MAX_TRAILING || this.isTopical(this.latestOf(series)));
    return [code, end < text.length && "…", ...shown.map((series) => this.makeValue(series, true)),
      shown.length < trailing.length && element("small", "", ` and ${trailing.length - shown.length} more`)];
  }

  /** The latest step of a series, or the first if the run has not come to it yet. */
  latestOf = (series) => steps[series[Math.max(countUpTo(series, this.step.index) - 1, 0)]];

  /** The words before a value, without those that its line already says. */
  static leadOf({ kind, mode, text }) {
    if (mode?.name === "misfit") return kind === "input" ? text + " returns" : text;
    if (kind === "input") return mode && "returns";
    if (kind === "branch" || kind === "case") return !mode && "→";
    return text;
  }

  makeValue(series, trailing) {
    const step = this.latestOf(series);
    const { kind, mode, value } = step;
    const lead = SourcePane.leadOf(step);
    const topical = this.isTopical(step);
    const later = step.index > this.step.index && kind !== "claim" && !topical;
    const flags = { value: true, trailing, later, topical, now: step === this.step };
    // It is no link, as the mouse cannot select a link's text.
    const chip = element("span", `${classes(flags)} ${mode?.name ?? ""}`.trim(),
      [mode && mode.label + ":", lead, shortened(value, kind === "claim" ? 200 : 60)].filter(Boolean).join(" "),
      series.length > 1 && element("small", "", `${countUpTo(series, step.index)} of ${series.length}`));
    chip.title = NOUN + " " + step.number;
    chip.dataset.index = step.index;
    return chip;
  }
}
