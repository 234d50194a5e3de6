
/** A scrolling list of any length, of which only the rows near the viewport exist. */
class Rows {
  static HEIGHT = 22;
  /** Browsers cap an element's height. A longer list scrolls faster than its scroll bar. */
  static MAX_EXTENT = 8e6;

  count = 0;
  /** The rows that exist. */
  first = 0;
  end = 0;
  /** One row may be higher than the others, by so many pixels. */
  tall = { row: 0, extra: 0 };

  /**
   * `spare` rows exist beyond each edge, so that scrolling and selecting text seldom repaint.
   * `revealMore` scrolls to what matters within the revealed row, and `followed` is called after
   * any scrolling.
   */
  constructor(scroller, spare, makeRow, revealMore = () => {}, followed = () => {}) {
    Object.assign(this, { scroller, spare, makeRow, revealMore, followed });
    this.window = element("div", "window");
    this.extent = element("div", "extent", this.window);
    scroller.append(this.extent);
    scroller.addEventListener("scroll", () => this.follow());
    // The border box does not change when a scroll bar comes or goes.
    new ResizeObserver(() => this.reveal(this.revealed, false)).observe(scroller, { box: "border-box" });
  }

  resize(count) {
    this.count = count;
    this.extent.style.height = Math.min(count * Rows.HEIGHT, Rows.MAX_EXTENT) + this.tall.extra + "px";
  }

  setHeight(row, height) {
    this.tall = { row, extra: height - Rows.HEIGHT };
    this.resize(this.count);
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

  /**
   * Scrolls to a row, if one is given and not well in view. A far one ends up in the middle. The
   * row stays in view when the list is resized.
   */
  reveal(row, repaint = true) {
    this.revealed = row;
    if (row !== undefined) {
      const top = (this.scroller.scrollTop * this.speed) / Rows.HEIGHT;
      const margin = Math.min(2, this.page >> 2);
      let wanted = Math.min(Math.max(top, row + 1 + margin - this.page), row - margin);
      if (Math.abs(wanted - top) > margin + 1) wanted = row - (this.page >> 1);
      this.scroller.scrollTop = (wanted * Rows.HEIGHT) / this.speed;
    }
    this.follow(repaint);
    this.revealMore();
  }

  follow(repaint = false) {
    const { scrollTop } = this.scroller;
    const offset = scrollTop * this.speed;
    const top = Math.floor(Math.max(offset - this.tall.extra, 0) / Rows.HEIGHT);
    const bottom = Math.min(Math.floor(offset / Rows.HEIGHT) + this.page + 2, this.count);
    if (repaint || top < this.first || bottom > this.end) {
      this.first = Math.max(top - this.spare, 0);
      this.end = Math.min(bottom + this.spare, this.count);
      const length = this.end - this.first;
      this.window.replaceChildren(...Array.from({ length }, (_, i) => this.makeRow(this.first + i)));
    }
    const above = this.first * Rows.HEIGHT + (this.tall.row < this.first ? this.tall.extra : 0);
    this.window.style.top = above - offset + scrollTop + "px";
    this.followed();
  }
}
