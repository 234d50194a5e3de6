
// The head of the page, and what its buttons, keys and links do.

const list = new StepList(byId("steps"));
const state = new StatePane(new SourcePane(byId("source")));

/** Whether a key is held down. Browsers refuse that many changes of the address. */
let racing = false;

function fillHead() {
  document.title = printable(`${data.name}: ${data.violation}`);
  byId("violation").textContent = printable(data.violation);
  if (data.passed) Object.assign(byId("verdict"), { textContent: "No violation", className: "passed" });
  if (failure) {
    const text = printable(placeOf(failure.spot));
    Object.assign(byId("failure-place"), { hidden: false, href: "#step-" + failure.number, textContent: text });
  }
  byId("facts").append(...[...data.facts, ["file", data.name]].map(([name, text]) =>
    element("div", "", element("dt", "", name), element("dd", "", text))));
  const notes = byId("notes");
  notes.hidden = data.notes.length === 0;
  notes.firstChild.textContent = data.notes.length + (data.notes.length === 1 ? " message" : " messages");
  notes.lastChild.append(...data.notes.map((note) => element("li", "", note)));
  byId("failure").hidden = !failure;
  byId("internals-label").hidden = !steps.some((step) => step.internal);
  byId("state").hidden = steps.length === 0;
}

const lastNumber = steps.findLast((step) => !step.internal)?.number ?? "0";

function select(step) {
  list.select(step);
  byId("previous").ariaDisabled = !list.neighbour(-1);
  byId("next").ariaDisabled = !list.neighbour(1);
  if (!step) return;
  byId("position").textContent = `Step ${step.number} of ${lastNumber}`;
  state.show(step, list.showsInternals);
  if (!racing) history.replaceState(null, "", "#step-" + step.number);
}

function move(distance) {
  const step = list.neighbour(distance);
  if (step) select(step);
}

/** Applies the controls to the list, and selects a step or else the nearest one that shows. */
function refresh(step = list.current) {
  list.showsInternals = byId("internals").checked;
  list.query = byId("filter").value.toLowerCase().replace(/\bthread +(?=\d)/g, "thread:").split(/\s+/).filter(Boolean);
  list.layOut();
  const count = list.shown.length;
  byId("count").textContent = list.query.length ? `${count} ${count === 1 ? "match" : "matches"}` : "";
  byId("no-steps").hidden = count > 0;
  byId("no-steps").textContent = list.query.length ? "No step matches the filter." : "There are no steps.";
  byId("fold-all").hidden = !steps.some(list.canFold);
  byId("fold-all").textContent = list.folded.size ? "Unfold calls" : "Fold calls";
  select(step && count > 0 ? steps[list.shown[Math.max(list.rowOf(step), 0)]] : step);
}

/** Selects a step, and undoes whatever hides it. */
function jumpTo(step) {
  if (!step) return;
  if (list.shows(step)) return select(step);
  for (let call = steps[step.call]; call; call = steps[call.call]) list.folded.delete(call);
  byId("internals").checked ||= step.internal;
  if (!list.matches(step)) byId("filter").value = "";
  refresh(step);
}

/** Folds or unfolds a call. For any other step, it folds the call that the step is in. */
function toggleFold(step) {
  while (step && !list.canFold(step)) step = steps[step.call];
  if (!step || list.query.length) return;
  if (!list.folded.delete(step)) list.folded.add(step);
  refresh(step);
}

function toggleAllFolds() {
  list.folded = new Set(list.folded.size ? [] : steps.filter(list.canFold));
  let outermost = list.current;
  for (let at = outermost; at; at = steps[at.call]) {
    if (list.folded.has(at)) outermost = at;
  }
  refresh(outermost);
}

function toggleTheme() {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
}

const linkedStep = (hash) => steps[data.numbers.indexOf(hash.replace("#step-", ""))];

const KEYS = {
  ArrowUp: () => move(-1),
  ArrowLeft: () => move(-1),
  ArrowDown: () => move(1),
  ArrowRight: () => move(1),
  PageUp: () => move(-list.rows.page),
  PageDown: () => move(list.rows.page),
  Home: () => move(-Infinity),
  End: () => move(Infinity),
  Enter: () => toggleFold(list.current),
  Escape: () => {
    byId("filter").value = "";
    byId("steps").focus();
    refresh();
  },
  f: () => jumpTo(failure),
  i: () => byId("internals").click(),
  "/": () => byId("filter").select(),
};

/** What a key does, unless the focused element has its own use for it. */
function actionOf({ key, target, shiftKey, ctrlKey, altKey, metaKey }) {
  if (ctrlKey || altKey || metaKey || (shiftKey && key.length > 1)) return undefined;
  if (target.id === "filter") {
    if (key === "Enter") return () => byId("steps").focus();
    return /^(ArrowUp|ArrowDown|Escape)$/.test(key) ? KEYS[key] : undefined;
  }
  if (key === "Enter" && target.matches("a, button, summary, input")) return undefined;
  if (target.id === "source" && /^(Page|Home|End)/.test(key)) return undefined;
  return KEYS[key];
}

addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  racing = event.repeat;
  action();
});
addEventListener("keyup", () => {
  if (!racing) return;
  racing = false;
  select(list.current);
});
addEventListener("hashchange", () => jumpTo(linkedStep(location.hash)));
addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  const step = steps[target.closest(".step")?.dataset.index];
  // Any other link changes the address, which selects its step and lets the browser go back.
  if (link) return link.hash === location.hash && jumpTo(linkedStep(link.hash));
  if (step && target.matches("[aria-expanded] > .fold")) toggleFold(step);
  else if (step) select(step);
});
byId("previous").addEventListener("click", () => move(-1));
byId("next").addEventListener("click", () => move(1));
byId("failure").addEventListener("click", KEYS.f);
byId("fold-all").addEventListener("click", toggleAllFolds);
byId("theme").addEventListener("click", toggleTheme);
byId("internals").addEventListener("change", () => refresh());
byId("filter").addEventListener("input", () => refresh());

fillHead();
const linked = linkedStep(location.hash);
refresh(steps[0]);
jumpTo(linked);
byId("steps").focus({ focusVisible: false });
