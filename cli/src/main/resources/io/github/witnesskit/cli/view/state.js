
// What holds at the current step: its full text, the variables and the stack.

class StatePane {
  static MAX_ITEMS = 200;
  static MAX_VALUE = 20000;

  /** `showFrame` gets the spot of a frame that the user picks. */
  constructor(showFrame) {
    this.showFrame = showFrame;
    byId("variables-pane").hidden = scopes.size === 0;
    this.hasCalls = steps.some((step) => step.call >= 0);
    byId("state").classList.toggle("brief", scopes.size === 0);
  }

  show(step, showsInternals) {
    const where = [placeOf(step.spot), step.functionName && "in " + step.functionName];
    byId("detail").replaceChildren(element("span", "",
      wordsOf(step) + " " + shortened(step.value, StatePane.MAX_VALUE),
      element("small", "", where.join(" ").trim() + (threads.size > 1 ? ", " + threadName(step.thread) : ""))));
    byId("variables").replaceChildren(
      ...this.makeVariables(scopeOf(step), step), ...this.makeVariables(GLOBALS, step));
    byId("stack-pane").hidden = !this.hasCalls && !(step === failure && data.stack.length > 0);
    byId("stack").replaceChildren(...this.framesOf(step, showsInternals).map(([name, spot]) => {
      const button = element("button", "", name && name + " ", element("small", "", shortPlaceOf(spot)));
      button.addEventListener("click", () => this.showFrame(spot));
      return element("li", "", button);
    }));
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

  /** The names and spots of the open calls, innermost first. */
  framesOf(step, showsInternals) {
    if (step === failure && data.stack.length > 0) {
      return data.stack.slice(0, StatePane.MAX_ITEMS).map(([name, spot]) => [name, spots[spot]]);
    }
    const frames = [];
    for (let at = step; at && frames.length < StatePane.MAX_ITEMS; at = steps[at.call]) {
      if (showsInternals || !at.internal) frames.push([at.functionName, at.spot]);
    }
    return frames;
  }
}
