
// The list of steps: which of them show, and their rows with folds and lanes.

class StepList {
  static MAX_DEPTH = 12;
  /** Threads beyond these share the last lane. */
  static MAX_LANES = 32;

  showsInternals = false;
  filter = new Filter("");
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
    this.laneThreads = numbers.slice(0, this.laneCount);
    numbers.forEach((thread, i) => (threads.get(thread).lane = Math.min(i, StepList.MAX_LANES - 1)));
    scroller.style.setProperty("--lane-width", `min(18px, min(110px, 20vw) / ${this.laneCount || 1})`);
    scroller.parentElement.style.setProperty("--rows", lastNumber);
    this.legend = this.laneCount ? numbers.map((thread) => this.makeLegendEntry(thread)) : [];
    this.legend.forEach((button) => byId("threads").append(button));
    this.aroundFailure = new Set(outwardsFrom(failure));
  }

  /** Blue is the main thread's. The others step round the remaining hues by the golden ratio. */
  static colour(cell, thread) {
    cell.style.setProperty("--hue", thread === 0 ? 260 : 305 + ((thread * 0.618 + 0.77) % 1) * 265);
    return cell;
  }

  makeLegendEntry(thread) {
    const short = thread === 0 ? "main" : String(thread);
    const button = element("button", "", threads.size > 3 ? short : threadName(thread));
    Object.assign(button, { value: thread, ariaLabel: threadName(thread), title: "Keep only " + threadName(thread) });
    return StepList.colour(button, thread);
  }

  isListed = (step) => this.showsInternals || !step.internal;

  canFold = (step) => this.isListed(step) && step.contents > (this.showsInternals ? 0 : 1);

  /** Works out what shows, in one pass. A filter looks into folded calls too. */
  layOut() {
    const buried = new Uint8Array(steps.length);
    this.shown = [];
    this.lanes = Array.from({ length: this.laneCount }, () => ({ first: Infinity, last: -1 }));
    let digits = 1;
    for (const step of steps) {
      const { index } = step;
      if (step.call >= 0) {
        const call = steps[step.call];
        buried[index] = buried[call.index] || (this.isListed(call) && this.folded.has(call));
        this.depths[index] = this.depths[call.index] + this.isListed(call);
      }
      if (this.isListed(step) && (this.filter.isSet ? this.filter.keeps(step) : !buried[index])) {
        this.shown.push(index);
        digits = Math.max(digits, step.number.length);
        if (this.laneCount) this.extendLane(step.thread, index);
        if (step.kind === "fork") this.extendLane(Number(step.value), index);
      }
    }
    this.scroller.style.setProperty("--digits", digits);
    this.rows.resize(this.shown.length);
    this.legend.forEach((button) => (button.ariaPressed = this.filter.threads.includes(Number(button.value))));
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
    if (!step || step === this.current) return undefined;
    // The current step may lie beyond all that the filter keeps. Only Home and End turn round.
    const isThatWay = Math.sign(step.index - this.current.index) === Math.sign(distance);
    return isThatWay || !Number.isFinite(distance) ? step : undefined;
  }

  select(step) {
    this.current = step;
    this.rows.reveal(step ? Math.max(this.rowOf(step), 0) : 0);
    this.scroller.setAttribute("aria-activedescendant", step && this.shows(step) ? "row-" + step.index : "");
  }

  scrollTo(scrollTop) {
    this.scroller.scrollTop = scrollTop;
    this.rows.follow();
  }

  /** A narrow page has room for the number alone. */
  static makeSegment({ mode, segment }) {
    const tag = element("span", classes({ tag: true, segment: true, passed: !mode }), element("span", "", "segment "), String(segment));
    tag.title = (mode ? "In segment " : "Passed segment ") + segment;
    return tag;
  }

  makeRow(step) {
    const current = step === this.current;
    const depth = this.filter.isSet ? 0 : this.depths[step.index];
    const foldable = this.canFold(step) && !this.filter.isSet;
    const hidesFailure = foldable && this.folded.has(step) && this.aroundFailure.has(step);
    const what = element("span", "what",
      element("span", "fold"),
      step.segment > 0 && StepList.makeSegment(step),
      step.mode && element("span", "tag " + step.mode.name, step.mode.label),
      element("span", "text", shortened(wordsOf(step), 200)),
      step.value && element("span", "value", shortened(step.value, 200)),
      hidesFailure && quietLinkTo(failure, "tag fails", "✕ fails inside"));
    what.title = printable(shortened(`${prefixOf(step)}${wordsOf(step)} ${step.value}`.trim(), 500));
    const row = element("div", classes({ step: true, [step.kind]: true, internal: step.internal, departure: departure.includes(step), current }),
      quietLinkTo(step, "number", step.number),
      ...this.lanes.map((_, lane) => this.makeLane(step, lane)),
      what,
      makeShortPlace(step.spot));
    Object.assign(row, { id: "row-" + step.index, role: "treeitem", ariaLevel: depth + 1, ariaSelected: current });
    if (foldable) row.ariaExpanded = !this.folded.has(step);
    row.dataset.index = step.index;
    row.style.setProperty("--depth", Math.min(depth, StepList.MAX_DEPTH));
    return row;
  }

  makeLane({ index, thread, kind, value }, lane) {
    const { first, last } = this.lanes[lane];
    const own = threads.get(thread).lane;
    const cell = element("span", classes({
      lane: true,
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
    return StepList.colour(cell, lane === own ? thread : this.laneThreads[lane]);
  }
}
