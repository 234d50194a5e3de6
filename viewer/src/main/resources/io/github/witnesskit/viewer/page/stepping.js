
// Moving between steps. A single step replaces the address, and a jump adds one that Back undoes.

const list = new StepList(byId("steps"));
const state = new StatePane(new SourcePane(byId("source")));

/** Whether a key is held down. Browsers refuse that many changes of the address. */
let racing = false;

/** The step that was current until a fold covered it. Moving to another step forgets it. */
let covered;

function select(step) {
  if (step !== list.current) covered = undefined;
  list.select(step);
  byId("previous").ariaDisabled = !list.neighbour(-1);
  byId("next").ariaDisabled = !list.neighbour(1);
  byId("notice").hidden = true;
  hideTip();
  if (!step) return;
  byId("number").value = step.number;
  state.show(step, list.showsInternals);
  if (!racing) history.replaceState(null, "", "#step-" + step.number);
}

/** Applies the controls to the list. The step stays, even if the filter does not keep it. */
function refresh(step = list.current) {
  list.showsInternals = byId("internals").checked;
  list.filter = new Filter(byId("filter").value);
  list.layOut();
  const count = list.shown.length;
  byId("count").textContent = list.filter.isSet ? counted(count, "match", "matches") : "";
  byId("no-steps").hidden = count > 0;
  byId("no-steps").textContent = list.filter.isSet
    ? `No ${NOUN.toLowerCase()} matches the filter.` : `There are no ${NOUN.toLowerCase()}s.`;
  byId("fold-all").hidden = !steps.some(list.canFold);
  byId("fold-all").textContent = list.folded.size ? "Unfold calls" : "Fold calls";
  select(step && count > 0 && !list.filter.isSet ? steps[list.shown[Math.max(list.rowOf(step), 0)]] : step);
}

/** Undoes the folds around a step. */
function unfoldTo(step) {
  for (const call of outwardsFrom(steps[step?.call])) list.folded.delete(call);
}

function setFilter(text) {
  byId("filter").value = text;
  if (list.filter.isSet) unfoldTo(list.current);
  refresh();
}

/** Selects a step, and undoes whatever hides it. */
function uncover(step) {
  if (list.shows(step)) return select(step);
  unfoldTo(step);
  byId("internals").checked ||= step.internal;
  if (!list.filter.keeps(step)) byId("filter").value = "";
  refresh(step);
}

function jumpTo(step) {
  if (!step) return;
  if (step !== list.current && !racing) history.pushState(null, "", "#step-" + step.number);
  uncover(step);
}

function move(distance) {
  const step = list.neighbour(distance);
  if (step) (Math.abs(distance) > 1 ? jumpTo : select)(step);
}

/** After the last match comes the first. */
function goToNextMatch() {
  jumpTo(list.neighbour(1) ?? steps[list.shown[0]]);
}

/** Goes to the step of a number, or says that there is none. */
function goToNumber(number, go) {
  const step = steps[data.numbers.indexOf(number)];
  if (step) return go(step);
  select(list.current);
  const text = `There is no ${NOUN.toLowerCase()} ${shortened(number, 40)}. The last is ${lastNumber}.`;
  Object.assign(byId("notice"), { hidden: false, textContent: printable(text) });
}

const numberIn = (hash) => hash.replace(/^#(step-)?/, "");

function followAddress(hash) {
  if (hash) goToNumber(numberIn(hash), uncover);
}

/** Folds or unfolds a call. For any other step, it folds the call that the step is in. */
function toggleFold(step) {
  const call = [...outwardsFrom(step)].find(list.canFold);
  if (!call || list.filter.isSet) return;
  if (!list.folded.delete(call)) list.folded.add(call);
  const { scrollTop } = list.scroller;
  const before = list.current;
  applyFolds();
  // A call that is far from the current step stays under the mouse.
  if (list.current === before) list.scrollTo(scrollTop);
}

function toggleAllFolds() {
  list.folded = new Set(list.folded.size ? [] : steps.filter(list.canFold));
  applyFolds();
}

/** A folded call stands in for the current step within it, until it is unfolded. */
function applyFolds() {
  if (list.filter.isSet) return refresh();
  const step = covered ?? list.current;
  const cover = [...outwardsFrom(steps[step.call])].findLast((call) => list.folded.has(call));
  refresh(cover ?? step);
  covered = cover ? step : undefined;
}
