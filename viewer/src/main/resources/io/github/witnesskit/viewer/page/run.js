
// The counterexample, as PageData wrote it, and the indexes that make each step cheap to show.

const data = JSON.parse(byId("data").textContent);

const files = data.files.map(([name, text]) => ({
  name,
  shortName: name.replace(/^.*[\\/]/s, ""),
  lines: text?.replace(/(\r\n?|\n)$/, "").split(/\r\n?|\n/),
  /** The steps on its lines, until visitsOf sorts them by line. */
  steps: [],
}));

/** A spot has `from` and `to`, which mark a piece of its line, only if it has a source. */
const spots = data.spots.map(([file, line, column, from, to]) =>
  ({ file: files[file], line, column, from, to, hasSource: from !== undefined }));

// Rows are read by index, which is much quicker than destructuring in code that runs only once.
const steps = data.steps.map((row, index) => ({
  index,
  number: data.numbers[index],
  kind: data.words[row[0]],
  spot: spots[row[1]],
  text: data.words[row[2]],
  value: row[3],
  functionName: data.words[row[4]],
  /** The index of the call in which it runs, or -1. */
  call: row[5] ?? -1,
  thread: row[6] ?? 0,
  variable: data.words[row[7] ?? 0],
  global: row[8] === 1,
  internal: row[9] === 1,
  /** Unless the step simply happens, a name such as "avoid", and what to call that. */
  mode: row[10] ? data.modes[row[10]] : undefined,
  /** In a replay, the witness's segment, from 1. A step without a mode has passed it. */
  segment: row[11] ?? 0,
  /** What runs inside a call: 0 nothing, 1 only internal steps, 2 others too. */
  contents: 0,
}));

/** The steps that tell where a replayed run left its witness: what it did, and what it should do. */
const departure = data.departure ? steps.slice(data.departure.step) : [];
const failures = steps.filter((step) => step.kind === "failure");
const failure = failures[0];
const endings = [...departure.slice(0, 1), ...failures];

const lastNumber = steps.findLast((step) => !step.internal)?.number ?? "0";

const NOUN = data.heading === "correctness" ? "Claim" : "Step";

/** For each thread, its lane. */
const threads = new Map();

/** For each scope, the steps that set each of its variables. */
const scopes = new Map();
const GLOBALS = "globals";
const scopeOf = (step) => (step.call < 0 ? "thread " + step.thread : step.call);

for (const step of steps) {
  if (!threads.has(step.thread)) threads.set(step.thread, {});
  if (step.kind === "fork") entry(threads, Number(step.value), () => ({}));
  if (step.variable) {
    const scope = entry(scopes, step.global ? GLOBALS : scopeOf(step), () => new Map());
    entry(scope, step.variable, () => []).push(step.index);
  }
  if (step.spot.hasSource && !step.internal) step.spot.file.steps.push(step);
}
for (const step of steps.filter(({ call }) => call >= 0).reverse()) {
  const call = steps[step.call];
  call.contents = Math.max(call.contents, step.contents, step.internal ? 1 : 2);
}

/** For each line of a file, its steps, and the series of values of each of its calls and variables. */
function visitsOf(file) {
  if (file.visits) return file.visits;
  file.visits = new Map();
  for (const step of file.steps) {
    const { index, kind, spot, mode } = step;
    const visit = entry(file.visits, spot.line, () => ({ steps: [], series: new Map() }));
    visit.steps.push(index);
    if (kind === "failure") visit.failure ??= step;
    if (mode || (step.value && kind !== "fork")) {
      const key = kind === "claim" ? index : `${spot.column} ${mode?.name} ${step.text}`;
      entry(visit.series, key, () => []).push(index);
    }
  }
  return file.visits;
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
  return (line.length > 200 ? shortened(line.slice(spot.from), 200) : line).trim();
}

/** Such as "passed segment 2: " or "avoid: ", to put before a step's words. */
function prefixOf({ mode, segment }) {
  if (!segment) return mode ? mode.label + ": " : "";
  return mode ? `segment ${segment}, ${mode.label}: ` : `passed segment ${segment}: `;
}

/** A link to a step. */
function linkTo(step, className, ...children) {
  const link = element("a", className, ...children);
  link.href = "#step-" + step.number;
  return link;
}

/** The same in the lists, which keys walk through, so that Tab need not. */
const quietLinkTo = (...args) => Object.assign(linkTo(...args), { tabIndex: -1 });
