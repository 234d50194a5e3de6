
// What holds at the current step: its full text, the variables and the stack.

class StatePane {
  static MAX_ITEMS = 200;
  static MAX_VALUE = 20000;

  /** The source pane follows the frame that is picked. */
  constructor(source) {
    this.source = source;
    byId("variables-pane").hidden = scopes.size === 0;
    this.hasCalls = steps.some((step) => step.call >= 0);
    byId("state").classList.toggle("brief", scopes.size === 0);
  }

  show(step, showsInternals) {
    const where = [placeOf(step.spot), step.functionName && "in " + step.functionName];
    byId("detail").replaceChildren(element("span", "",
      wordsOf(step) + " " + shortened(step.value, StatePane.MAX_VALUE),
      element("small", "", where.join(" ").trim() + (threads.size > 1 ? ` (${threadName(step.thread)})` : ""))));
    const frames = this.framesOf(step, showsInternals);
    const buttons = frames.map((frame) => {
      const button = element("button", "", frame.functionName && frame.functionName + " ",
        element("small", "", shortPlaceOf(frame.spot)));
      button.addEventListener("click", () => pick(frame));
      return button;
    });
    const pick = (frame) => {
      buttons.forEach((button, i) => (button.ariaCurrent = frames[i] === frame));
      byId("variables").replaceChildren(
        ...this.makeVariables(scopeOf(frame), step), ...this.makeVariables(GLOBALS, step));
      this.source.show(frame.spot, step);
    };
    byId("stack-pane").hidden = !this.hasCalls && frames.length < 2;
    byId("stack").replaceChildren(...buttons.map((button) => element("li", "", button)));
    // Within a library, the program's call is the place to look at.
    pick(frames.find((frame) => frame.spot.hasSource) ?? frames[0]);
  }

  /** The variables of a scope that are set by now. Each value links to the step that set it. */
  makeVariables(scope, step) {
    const rows = [];
    for (const [name, writes] of scopes.get(scope) ?? []) {
      const write = steps[writes[countUpTo(writes, step.index) - 1]];
      if (!write || rows.length === StatePane.MAX_ITEMS) break;
      rows.push(element("div", classes({ changed: write === step }),
        element("dt", "", name),
        element("dd", "", linkTo(write, "", shortened(write.value, 200)),
          scope === GLOBALS && element("small", "", " global"))));
    }
    return rows;
  }

  /** The step and then the open calls, innermost first; or the stack that a throwable came with. */
  framesOf(step, showsInternals) {
    if (step === failure && data.stack.length > 0) {
      const thrown = data.stack.map(([functionName, spot]) => ({ functionName, spot: spots[spot] }));
      const own = thrown.findIndex(({ spot }) => spot.file === step.spot.file && spot.line === step.spot.line);
      thrown.splice(Math.max(own, 0), own < 0 ? 0 : 1, step);
      return thrown.slice(0, StatePane.MAX_ITEMS);
    }
    const frames = [step];
    for (let at = steps[step.call]; at && frames.length < StatePane.MAX_ITEMS; at = steps[at.call]) {
      if (at.kind !== "enter" && (showsInternals || !at.internal)) frames.push(at);
    }
    return frames;
  }
}
