
// The list of steps: which of them show, and their rows with folds and lanes.

class StepList {
  static MAX_DEPTH = 12;
  /** Threads beyond these share the last lane. */
  static MAX_LANES = 32;
  static COLOURS = 6;

  showsInternals = false;
  /** The lower-case words that a step must all have. */
  query = [];
  folded = new Set();
  /** The indexes of the steps that show. */
  shown = [];
  depths = new Int32Array(steps.length);
  current;

  constructor(scroller) {
    this.scroller = scroller;
    this.rows = new Rows(scroller, 10, (row) => this.makeRow(steps[this.shown[row]]));
    const numbers = [...threads.keys()].sort((a, b) => a - b);
    this.laneCount = numbers.length > 1 ? Math.min(numbers.length, StepList.MAX_LANES) : 0;
    numbers.forEach((thread, i) => (threads.get(thread).lane = Math.min(i, StepList.MAX_LANES - 1)));
    scroller.style.setProperty("--lane-width", Math.min(18, 160 / this.laneCount) + "px");
    byId("threads").append(...numbers.slice(0, this.laneCount).map((thread, lane) =>
      element("span", "thread-" + (lane % StepList.COLOURS), threadName(thread))));
  }

  isListed = (step) => this.showsInternals || !step.internal;

  canFold = (step) => this.isListed(step) && step.contents > (this.showsInternals ? 0 : 1);

  matches(step) {
    step.haystack ??= [
      wordsOf(step), shortened(step.value, 1000), placeOf(step.spot), step.functionName,
      this.laneCount ? threadName(step.thread).replace(" ", ":") : "",
    ].join(" ").toLowerCase();
    return this.query.every((word) => step.haystack.includes(word));
  }

  /** Works out what shows, in one pass. A filter looks into folded calls too. */
  layOut() {
    const buried = new Uint8Array(steps.length);
    this.shown = [];
    this.lanes = Array.from({ length: this.laneCount }, () => ({ first: Infinity, last: -1 }));
    let digits = 1;
    for (const step of steps) {
      const { index } = step;
      const call = steps[step.call];
      if (call) {
        buried[index] = buried[call.index] || (this.isListed(call) && this.folded.has(call));
        this.depths[index] = this.depths[call.index] + this.isListed(call);
      }
      if (this.isListed(step) && (this.query.length ? this.matches(step) : !buried[index])) {
        this.shown.push(index);
        digits = Math.max(digits, step.number.length);
        this.extendLane(step.thread, index);
        if (step.kind === "fork") this.extendLane(Number(step.value), index);
      }
    }
    this.scroller.style.setProperty("--digits", digits);
    this.rows.resize(this.shown.length);
  }

  extendLane(thread, index) {
    const lane = this.lanes[threads.get(thread).lane];
    if (lane) [lane.first, lane.last] = [Math.min(lane.first, index), index];
  }

  /** The row of a step, or else of the last one before it that shows; -1 if there is none. */
  rowOf = (step) => countUpTo(this.shown, step.index) - 1;

  shows = (step) => this.shown[this.rowOf(step)] === step.index;

  /** The step so many rows from the current one, or as far as the list goes; none at its end. */
  neighbour(distance) {
    if (!this.current) return undefined;
    const row = this.rowOf(this.current) + (distance < 0 && !this.shows(this.current) ? 1 : 0);
    const step = steps[this.shown[Math.max(0, Math.min(row + distance, this.shown.length - 1))]];
    return step && (step.index - this.current.index) * distance > 0 ? step : undefined;
  }

  select(step) {
    this.current = step;
    this.rows.reveal(step ? Math.max(this.rowOf(step), 0) : 0);
    this.scroller.setAttribute("aria-activedescendant", step ? "row-" + step.index : "");
  }

  makeRow(step) {
    const current = step === this.current;
    const depth = this.query.length ? 0 : this.depths[step.index];
    const row = element("div", classes({ step: true, [step.kind]: true, internal: step.internal, current }),
      quietLinkTo(step, "number", step.number),
      ...this.lanes.map((_, lane) => this.makeLane(step, lane)),
      element("span", "fold"),
      element("span", "text", shortened(wordsOf(step), 200)),
      step.value && element("span", "value", shortened(step.value, 200)),
      element("span", "place", shortPlaceOf(step.spot)));
    Object.assign(row, { id: "row-" + step.index, role: "treeitem", ariaLevel: depth + 1, ariaSelected: current });
    if (this.canFold(step) && !this.query.length) row.ariaExpanded = !this.folded.has(step);
    row.dataset.index = step.index;
    row.style.setProperty("--depth", Math.min(depth, StepList.MAX_DEPTH));
    return row;
  }

  makeLane({ index, thread, kind, value }, lane) {
    const { first, last } = this.lanes[lane];
    const own = threads.get(thread).lane;
    const cell = element("span", classes({
      lane: true,
      ["thread-" + (lane % StepList.COLOURS)]: true,
      alive: first <= index && index <= last,
      first: index === first,
      last: index === last,
      running: lane === own,
    }));
    if (lane === own) cell.title = threadName(thread);
    if (kind === "fork" && threads.get(Number(value)).lane === lane) {
      const branch = cell.appendChild(element("i", classes({ leftward: lane < own })));
      branch.style.setProperty("--span", Math.abs(lane - own));
    }
    return cell;
  }
}
