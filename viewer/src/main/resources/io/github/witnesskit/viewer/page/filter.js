
// Which steps a text in the filter keeps. Plain words match only what a row shows.

class Filter {
  static THREAD = /(?<=^|\s)(?:thread\s+(\d+)|main\s+thread)(?=\s|$)/gi;

  /** A step must be in one of these, unless there are none. */
  threads = [];

  constructor(text) {
    const rest = text.replace(Filter.THREAD, (_, thread) => {
      this.threads.push(Number(thread ?? 0));
      return "";
    });
    this.tests = rest.toLowerCase().split(/\s+/).filter(Boolean).map(Filter.testOf);
    this.isSet = this.threads.length + this.tests.length > 0;
  }

  static testOf(word) {
    if (/^in:./.test(word)) {
      return (step) => ("." + step.functionName.toLowerCase()).endsWith("." + word.slice(3));
    }
    // Only a word with a dot or a colon is a place, or the variable c would find each row of a.c.
    const isAt = /:\d+$/.test(word) ? (place) => place.endsWith(word)
      : /[.:]/.test(word) ? (place) => place.includes(word) : undefined;
    return (step) => Filter.textOf(step).includes(word)
      || isAt?.((step.spot.searched ??= shortPlaceOf(step.spot).toLowerCase()));
  }

  static textOf = (step) =>
    (step.searched ??= printable(`${step.mode?.label ?? ""} ${wordsOf(step)} ${step.value}`).toLowerCase());

  keeps(step) {
    return (this.threads.length === 0 || this.threads.includes(step.thread)) && this.tests.every((test) => test(step));
  }
}
