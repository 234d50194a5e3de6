
// What holds at the current step: its full text, the variables and the stack.

class StatePane {
  static MAX_VALUE = 20000;

  /** The step, and then each that made an open call or stands for a throwable's frame. */
  frames = [];
  /** The steps that last set the variables of the picked frame. */
  writes = [];

  /** The source pane follows the frame that is picked. */
  constructor(source) {
    this.source = source;
    this.hasCalls = steps.some((step) => step.call >= 0);
    this.stack = new Rows(byId("stack"), 10, (row) => this.makeFrame(row));
    this.variables = new Rows(byId("variables"), 10, (row) => this.makeVariable(this.writes[row]));
    byId("state").style.setProperty("--rows", this.mostRows());
    byId("state").classList.toggle("pairs", departure.length > 1);
    byId("variables-pane").hidden = scopes.size === 0;
    byId("copy").addEventListener("click", () => this.copy());
  }

  /** Enough for the longest list of any step, so that stepping does not move the panes. */
  mostRows() {
    let most = data.stack.length;
    const globals = scopes.get(GLOBALS)?.size ?? 0;
    scopes.forEach((variables, scope) => (most = Math.max(most, globals + (scope === GLOBALS ? 0 : variables.size))));
    const frames = new Int32Array(this.hasCalls ? steps.length : 0);
    frames.forEach((_, i) => (most = Math.max(most, (frames[i] = 1 + (frames[steps[i].call] ?? 0)))));
    return most;
  }

  show(step, showsInternals) {
    this.step = step;
    const around = [step.functionName && "in " + step.functionName, threads.size > 1 && `(${threadName(step.thread)})`];
    const context = element("small", "", around.filter(Boolean).join(" "));
    context.title = context.textContent;
    byId("context").replaceChildren(focusable(makePlace(step.spot)), context);
    const beside = departure.includes(step) ? departure.filter((other) => other !== step) : [];
    byId("detail").replaceChildren(...[step, ...beside].map(StatePane.makeSentence));
    Object.assign(byId("copy"), { hidden: !step.value || step.kind === "fork", textContent: "Copy" });

    this.frames = this.framesOf(step, showsInternals);
    const hasStack = this.hasCalls || this.frames.length > 1;
    byId("stack-pane").hidden = !hasStack;
    byId("beside-stack").hidden = !hasStack || scopes.size === 0;
    byId("lists").hidden = !hasStack && scopes.size === 0;
    byId("depth").textContent = this.frames.length > 1 ? this.frames.length + " frames" : "";
    this.stack.resize(this.frames.length);
    // Within a library, the program's call is the place to look at.
    this.pick(Math.max(this.frames.findIndex((frame) => frame.spot.hasSource), 0));
    this.stack.reveal(this.picked);
  }

  static makeSentence = (step) =>
    element("span", "", prefixOf(step), wordsOf(step), " ", element("span", "", shortened(step.value, StatePane.MAX_VALUE)));

  /** Picks the frame so many rows from the one that has the focus. */
  moveFrame(distance) {
    const focused = Number(document.activeElement.dataset.row ?? this.picked);
    const row = Math.max(0, Math.min(focused + distance, this.frames.length - 1));
    this.pick(row);
    this.stack.reveal(row);
    this.focusFrame();
  }

  focusFrame() {
    byId("stack").querySelector("[aria-current=true]").focus({ preventScroll: true });
  }

  pick(row) {
    this.picked = row;
    const frame = this.frames[row];
    this.writes = [...this.writesIn(scopeOf(frame)), ...this.writesIn(GLOBALS)];
    const changed = this.writes.indexOf(this.step);
    this.variables.resize(this.writes.length);
    this.variables.reveal(changed < 0 ? undefined : changed);
    this.source.show(frame.spot, this.step);
  }

  /** Where the browser keeps its clipboard to itself, the value is selected instead. */
  async copy() {
    try {
      await navigator.clipboard.writeText(this.step.value);
      byId("copy").textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(byId("detail").firstChild.lastChild);
    }
  }

  *writesIn(scope) {
    for (const writes of scopes.get(scope)?.values() ?? []) {
      if (writes[0] > this.step.index) return;
      yield steps[writes[countUpTo(writes, this.step.index) - 1]];
    }
  }

  /** The name links to the step that set it. */
  makeVariable(write) {
    const row = element("div", classes({ variable: true, changed: write === this.step }),
      linkTo(write, "", write.variable + " ="),
      element("span", "", shortened(write.value, 200)),
      write.global && element("small", "", "global"));
    row.title = printable(`${write.variable} = ${shortened(write.value, 500)}`);
    return row;
  }

  makeFrame(row) {
    const { functionName, spot } = this.frames[row];
    const button = element("button", "frame", element("span", "function", functionName), makeShortPlace(spot));
    Object.assign(button, { title: printable(`${functionName} ${placeOf(spot)}`.trim()), ariaCurrent: row === this.picked });
    button.dataset.row = row;
    button.addEventListener("click", () => {
      this.pick(row);
      // Without a row to reveal, the list does not scroll under the mouse.
      this.stack.reveal(undefined);
      this.focusFrame();
    });
    return button;
  }

  /** The step and then the open calls, innermost first; or the stack that a throwable came with. */
  framesOf(step, showsInternals) {
    if (step === failure && data.stack.length > 0) {
      const thrown = data.stack.map(([functionName, spot]) => ({ functionName, spot: spots[spot] }));
      const own = thrown.findIndex(({ spot }) => spot.file === step.spot.file && spot.line === step.spot.line);
      return thrown.toSpliced(Math.max(own, 0), own < 0 ? 0 : 1, step);
    }
    return [...outwardsFrom(step)].filter((at) => at === step || (at.kind !== "enter" && (showsInternals || !at.internal)));
  }
}
