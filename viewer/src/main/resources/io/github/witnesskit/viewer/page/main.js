
// What the keys, buttons and links do, and the start.

const focusSteps = () => byId("steps").focus();

const KEYS = {
  ArrowUp: () => move(-1),
  ArrowLeft: () => move(-1),
  ArrowDown: () => move(1),
  ArrowRight: () => move(1),
  PageUp: () => move(-list.rows.page),
  PageDown: () => move(list.rows.page),
  Home: () => move(-Infinity),
  End: () => move(Infinity),
  Enter: () => (list.filter.isSet ? goToNextMatch() : toggleFold(list.current)),
  Escape: () => {
    setFilter("");
    focusSteps();
  },
  // Several endings, such as the two of a race, take turns.
  f: () => jumpTo(endings[(endings.indexOf(list.current) + 1) % endings.length]),
  g: () => byId("number").select(),
  i: () => byId("internals").click(),
  "/": () => byId("filter").select(),
};

const FIELD_KEYS = {
  filter: {
    ArrowUp: KEYS.ArrowUp,
    ArrowDown: KEYS.ArrowDown,
    Escape: KEYS.Escape,
    Enter: () => {
      if (list.filter.isSet) goToNextMatch();
      focusSteps();
    },
  },
  // Leaving the field is what takes its number.
  number: {
    Enter: focusSteps,
    Escape: () => {
      select(list.current);
      focusSteps();
    },
  },
};

const STACK_KEYS = {
  ArrowUp: () => state.moveFrame(-1),
  ArrowDown: () => state.moveFrame(1),
};

/** What a key does, unless the focused element has its own use for it. */
function actionOf({ key, target, shiftKey, ctrlKey, altKey, metaKey }) {
  if (ctrlKey || altKey || metaKey || (shiftKey && key.length > 1)) return undefined;
  if (FIELD_KEYS[target.id]) return FIELD_KEYS[target.id][key];
  if (key === "Enter" && target.matches("a, button, summary, input")) return undefined;
  if (target.closest("#stack") && STACK_KEYS[key]) return STACK_KEYS[key];
  if (target.closest("#source, #state") && /^(Page|Home|End)/.test(key)) return undefined;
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
addEventListener("hashchange", () => followAddress(location.hash));
addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a");
  const step = steps[target.closest("[data-index]")?.dataset.index];
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link) event.preventDefault();
  // Selecting text ends in a click too, and a repaint would drop the selection.
  if (!getSelection().isCollapsed && getSelection().containsNode(target, true)) return;
  if (link) goToNumber(numberIn(link.hash), jumpTo);
  else if (step && target.matches("[aria-expanded] .fold")) toggleFold(step);
  else jumpTo(step);
});

const on = (id, type, listener) => byId(id).addEventListener(type, listener);
on("previous", "click", KEYS.ArrowUp);
on("next", "click", KEYS.ArrowDown);
on("failure", "click", KEYS.f);
on("fold-all", "click", toggleAllFolds);
on("theme", "click", toggleTheme);
on("internals", "change", () => refresh());
on("filter", "input", ({ target }) => setFilter(target.value));
on("number", "focus", ({ target }) => target.select());
on("number", "change", ({ target }) => (target.value.trim() ? goToNumber(target.value.trim(), jumpTo) : select(list.current)));
on("threads", "click", ({ target }) => {
  if (target.matches("button")) setFilter(target.ariaPressed === "true" ? "" : threadName(Number(target.value)));
});

function fillControls() {
  document.querySelector(".noun").textContent = NOUN;
  byId("steps-title").textContent = NOUN + "s";
  byId("total").textContent = "of " + lastNumber;
  const hasInternals = steps.some((step) => step.internal);
  byId("number").style.setProperty("--digits", lastNumber.length + (hasInternals ? 2 : 0));
  byId("internals-label").hidden = !hasInternals;
  Object.assign(byId("failure"), { hidden: endings.length === 0, textContent: departure.length > 0 ? "Departure" : "Failure" });
  for (const id of ["position", "beside-steps", "at-step"]) byId(id).hidden = steps.length === 0;
  document.querySelectorAll(".splitter").forEach((handle) => new Splitter(handle));
}

restoreTheme();
fillHead();
fillControls();
const address = location.hash;
refresh(steps[0]);
followAddress(address);
byId("steps").focus({ focusVisible: false });
