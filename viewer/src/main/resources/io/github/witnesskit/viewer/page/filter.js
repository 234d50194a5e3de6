
// Which steps a text in the filter keeps. Plain words match only what a row shows.

class Filter {
  static THREAD = /(?<=^|\s)\(?(?:thread\s+(\d+)|main\s+thread)\)?(?=\s|$)/gi;

  /** A step must be in one of these, unless there are none. */
  threads = [];

  constructor(text) {
    const rest = text.replace(Filter.THREAD, (_, thread) => {
      this.threads.push(Number(thread ?? 0));
      return "";
    });
    const phrase = rest.trim().toLowerCase();
    this.tests = Filter.wordsIn(phrase).map(Filter.testOf);
    this.isSet = this.threads.length + this.tests.length > 0;
  }

  /** A path with a space in it is one word, and so is "in Main.run", as it stands below the source. */
  static wordsIn(phrase) {
    const isPath = /[\\/.]/.test(phrase) && spots.some(Filter.placeTestOf(phrase));
    if (isPath) return [phrase];
    const isFunction = (name) => steps.some((step) => step.functionName.toLowerCase() === name);
    return phrase
      .replace(/(?<=^|\s)in\s+(\S+)/g, (words, name) => (isFunction(name) ? "in:" + name : words))
      .split(/\s+/)
      .filter(Boolean);
  }

  static testOf(word) {
    const isIn = (step, name) => ("." + step.functionName.toLowerCase()).endsWith("." + name);
    if (/^in:./.test(word)) return (step) => isIn(step, word.slice(3));
    const isAt = Filter.placeTestOf(word);
    const isQualified = word.includes(".");
    return (step) => Filter.textOf(step).includes(word) || isAt(step.spot) || (isQualified && isIn(step, word));
  }

  static placeTestOf(word) {
    const pathOf = ({ file }) => (file.searched ??= file.name.toLowerCase());
    if (/:\d+:\d+$/.test(word)) return (spot) => (pathOf(spot) + positionOf(spot)).endsWith(word);
    if (/:\d+:?$/.test(word)) return (spot) => (pathOf(spot) + lineOf(spot)).endsWith(word.replace(/:$/, ""));
    if (/[.:\\/]/.test(word) && /\w/.test(word)) return (spot) => (pathOf(spot) + lineOf(spot)).includes(word);
    // A plain word must be the whole name, or the variable c would find each row of calc.c.
    return ({ file }) => (file.stem ??= file.shortName.toLowerCase().replace(/\.[^.]*$/, "")) === word;
  }

  static textOf = (step) =>
    (step.searched ??= printable(`${prefixOf(step)}${wordsOf(step)} ${step.value}`).toLowerCase());

  keeps(step) {
    return (this.threads.length === 0 || this.threads.includes(step.thread)) && this.tests.every((test) => test(step));
  }
}
