
// The lines between panes, which the pointer and the arrow keys move. A double click undoes that.

class Splitter {
  static MIN_PANE = 56;
  static KEYS = { ArrowLeft: -24, ArrowUp: -24, ArrowRight: 24, ArrowDown: 24 };

  constructor(handle) {
    this.handle = Object.assign(handle, { role: "separator", tabIndex: 0 });
    this.panes = [handle.previousElementSibling, handle.nextElementSibling];
    handle.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      handle.setPointerCapture(event.pointerId);
    });
    handle.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (!handle.hasPointerCapture(pointerId)) return;
      const { x, y } = handle.getBoundingClientRect();
      this.moveBy(this.isUpright ? clientX - x : clientY - y);
    });
    handle.addEventListener("keydown", (event) => {
      if (event.altKey || !Splitter.KEYS[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      this.moveBy(Splitter.KEYS[event.key]);
    });
    handle.addEventListener("dblclick", () => handle.parentElement.classList.remove("resized"));
    new ResizeObserver(() => this.describe()).observe(this.panes[0]);
  }

  get isUpright() {
    return this.handle.offsetWidth < this.handle.offsetHeight;
  }

  get sizes() {
    return this.panes.map((pane) => (this.isUpright ? pane.offsetWidth : pane.offsetHeight));
  }

  describe() {
    const [before, after] = this.sizes;
    this.handle.ariaOrientation = this.isUpright ? "vertical" : "horizontal";
    this.handle.ariaValueNow = Math.round((100 * before) / (before + after || 1));
  }

  /** The panes get shares and not pixels, so that they follow the window. */
  moveBy(pixels) {
    const [before, after] = this.sizes;
    const moved = Math.max(Splitter.MIN_PANE - before, Math.min(pixels, after - Splitter.MIN_PANE));
    this.panes[0].style.setProperty("--share", before + moved);
    this.panes[1].style.setProperty("--share", after - moved);
    this.handle.parentElement.classList.add("resized");
  }
}
