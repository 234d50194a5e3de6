// Building elements. Text only ever becomes text nodes, never markup.

const byId = (id) => document.getElementById(id);

/** Escapes what would be invisible or would reorder the text around it. Tabs stay. */
const printable = (text) =>
  text.replace(/[^\P{Cc}\t]|[\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, (found) =>
    found.split("").map((unit) => "\\u" + unit.charCodeAt(0).toString(16).padStart(4, "0")).join(""));

const shortened = (text, length) => (text.length > length ? text.slice(0, length) + "…" : text);

/** An element with these children, of which empty ones are left out. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) {
    if (child) made.append(typeof child === "string" ? printable(child) : child);
  }
  return made;
}

/** The class names whose values are true. */
const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

/** How many items of an ascending array are at most a value. */
function countUpTo(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The value of a key in a map, which is made if it is missing. */
function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

/** Such as "1 error" and "2 errors". */
const counted = (count, one, several = one + "s") => count + " " + (count === 1 ? one : several);
