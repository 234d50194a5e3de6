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

/** A scrolling list of any length, of which only the rows near the viewport exist. */
class Rows {
  static HEIGHT = 22;
  /** Browsers cap an element's height. A longer list scrolls faster than its scroll bar. */
  static MAX_EXTENT = 8e6;

  count = 0;

  /** `spare` rows exist beyond each edge, so that scrolling and selecting text seldom repaint. */
  constructor(scroller, spare, makeRow) {
    Object.assign(this, { scroller, spare, makeRow });
    this.window = element("div", "window");
    this.extent = element("div", "extent", this.window);
    scroller.append(this.extent);
    scroller.addEventListener("scroll", () => this.follow());
    new ResizeObserver(() => this.follow()).observe(scroller);
  }

  resize(count) {
    this.count = count;
    this.extent.style.height = Math.min(count * Rows.HEIGHT, Rows.MAX_EXTENT) + "px";
  }

  /** How many rows fit. */
  get page() {
    return Math.max(1, Math.floor(this.scroller.clientHeight / Rows.HEIGHT));
  }

  /** How far the rows move for each pixel of scrolling. */
  get speed() {
    const viewport = this.scroller.clientHeight;
    return Math.max(1, (this.count * Rows.HEIGHT - viewport) / (Rows.MAX_EXTENT - viewport));
  }

  /** Scrolls to a row unless it is well in view, and repaints. A far one ends up in the middle. */
  reveal(row) {
    const top = (this.scroller.scrollTop * this.speed) / Rows.HEIGHT;
    const margin = Math.min(2, this.page >> 2);
    let wanted = Math.min(Math.max(top, row + 1 + margin - this.page), row - margin);
    if (Math.abs(wanted - top) > margin + 1) wanted = row - (this.page >> 1);
    this.scroller.scrollTop = (wanted * Rows.HEIGHT) / this.speed;
    this.follow(true);
  }

  follow(repaint = false) {
    const { scrollTop } = this.scroller;
    const offset = scrollTop * this.speed;
    const top = Math.floor(offset / Rows.HEIGHT);
    const bottom = Math.min(top + this.page + 2, this.count);
    if (repaint || top < this.first || bottom > this.end) {
      this.first = Math.max(top - this.spare, 0);
      this.end = Math.min(bottom + this.spare, this.count);
      const length = this.end - this.first;
      this.window.replaceChildren(...Array.from({ length }, (_, i) => this.makeRow(this.first + i)));
    }
    this.window.style.top = this.first * Rows.HEIGHT - offset + scrollTop + "px";
  }
}
