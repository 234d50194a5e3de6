
// The counterexample, as PageData wrote it, and the indexes that make each step cheap to show.

const data = JSON.parse(byId("data").textContent);

const files = data.files.map(([name, text]) => ({
  name,
  shortName: name.replace(/^.*[\\/]/s, ""),
  lines: text?.replace(/(\r\n?|\n)$/, "").split(/\r\n?|\n/),
  /** For each line, its steps, and for each of its calls and variables the steps with a value, as series. */
  visits: new Map(),
}));

/** A spot has `from` and `to`, which mark a piece of its line, only if it has a source. */
const spots = data.spots.map(([file, line, column, from, to]) =>
  ({ file: files[file], line, column, from, to, hasSource: from !== undefined }));

const steps = data.steps.map(
  ([kind, spot, text, value, name, call = -1, thread = 0, variable = 0, global, internal, mode = 0], index) => ({
    index,
    number: data.numbers[index],
    kind: data.words[kind],
    spot: spots[spot],
    thread,
    functionName: data.words[name],
    call,
    text: data.words[text],
    value,
    variable: data.words[variable],
    global: global === 1,
    internal: internal === 1,
    /** Unless the step simply happens, a name such as "avoid", and what to call that. */
    mode: mode ? data.modes[mode] : undefined,
    /** What runs inside a call: 0 nothing, 1 only internal steps, 2 others too. */
    contents: 0,
  }));

/** Where the property is violated, and where a replayed run left its witness. */
const endings = steps.filter((step) => step.kind === "failure" || step.mode?.name === "expected");
const failure = endings.find((step) => step.kind === "failure");

const lastNumber = steps.findLast((step) => !step.internal)?.number ?? "0";

const NOUN = data.heading === "correctness" ? "Claim" : "Step";

/** For each thread, its lane. */
const threads = new Map();

/** For each scope, the steps that set each of its variables. */
const scopes = new Map();
const GLOBALS = "globals";
const scopeOf = (step) => (step.call < 0 ? "thread " + step.thread : step.call);

for (const step of steps) {
  const { spot, index } = step;
  entry(threads, step.thread, () => ({}));
  if (step.kind === "fork") entry(threads, Number(step.value), () => ({}));
  if (step.variable) {
    const scope = entry(scopes, step.global ? GLOBALS : scopeOf(step), () => new Map());
    entry(scope, step.variable, () => []).push(index);
  }
  if (spot.hasSource && !step.internal) {
    const visit = entry(spot.file.visits, spot.line, () => ({ steps: [], series: new Map() }));
    visit.steps.push(index);
    if (step.kind === "failure") visit.failure ??= step;
    if (step.mode || (step.value && step.kind !== "fork")) {
      const key = step.kind === "claim" ? index : `${spot.column} ${step.mode?.name ?? ""} ${step.text}`;
      entry(visit.series, key, () => []).push(index);
    }
  }
}
for (const step of steps.toReversed()) {
  const call = steps[step.call];
  if (call) call.contents = Math.max(call.contents, step.contents, step.internal ? 1 : 2);
}

const threadName = (thread) => (thread === 0 ? "main thread" : "thread " + thread);

/** A step and the calls around it, innermost first. */
function* outwardsFrom(step) {
  for (let at = step; at; at = steps[at.call]) yield at;
}

/** What a step says before its value. One that only passes a line says that line. */
function wordsOf({ kind, text, variable, spot }) {
  if (kind === "input") return (variable ? variable + " = " : "") + text + " →";
  if (kind === "visit" && spot.hasSource) return spot.file.lines[spot.line - 1].slice(spot.from, spot.to);
  if (text) return text;
  if (!spot.hasSource) return spot.line > 0 ? "line " + spot.line : "no line";
  const line = spot.file.lines[spot.line - 1];
  return (line.length > 200 ? line.slice(spot.from, spot.from + 200) : line).trim();
}

/** A link to a step. */
function linkTo(step, className, ...children) {
  const link = element("a", className, ...children);
  link.href = "#step-" + step.number;
  return link;
}

/** The same in the lists, which keys walk through, so that Tab need not. */
const quietLinkTo = (...args) => Object.assign(linkTo(...args), { tabIndex: -1 });
