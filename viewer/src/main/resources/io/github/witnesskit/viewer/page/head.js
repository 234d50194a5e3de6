
// The head of the page: what the steps amount to, the messages, and the theme.

function fillHead() {
  document.title = printable(`${data.name}: ${data.summary}`);
  Object.assign(byId("verdict"), { textContent: data.headingLabel, className: data.heading });
  byId("summary").textContent = printable(data.summary);
  for (const step of endings.filter(({ spot }) => placeOf(spot))) {
    byId("theme").before(makeEnding(step));
  }
  for (const [name, text] of [...data.facts, ["file", data.name]]) {
    byId("facts").append(element("div", "", element("dt", "", name), element("dd", "", text)));
  }
  fillNotes();
}

/** A replay's summary may be about another place, so there the link says what it leads to. */
function makeEnding(step) {
  const link = linkTo(step, "place", makePlace(step.spot));
  if (data.heading !== "replay") return link;
  const lead = step === departure[0] ? data.departure.lead : "the run violated the property at";
  return element("span", "ending", element("span", "lead", lead), link);
}

/** The head names the file that is shown, so a message about that file does not. */
function noteText([, file, line, message]) {
  const place = file === data.name ? line > 0 && "line " + line : file + lineOf({ line });
  return place ? `${place}: ${message}` : message;
}

/** The worst come first. Only many messages, of which none is an error, start out closed. */
function fillNotes() {
  const groups = ["error", "warning", "note"]
    .map((severity) => ({ severity, texts: data.notes.filter((note) => note[0] === severity).map(noteText) }))
    .filter(({ texts }) => texts.length > 0);
  const worst = groups[0]?.severity ?? "";
  const notes = Object.assign(byId("notes"), { hidden: !worst, className: worst, open: worst === "error" || data.notes.length <= 2 });
  notes.firstChild.textContent = groups.map(({ severity, texts }) => counted(texts.length, severity)).join(", ");
  notes.lastChild.append(...groups.flatMap(({ severity, texts }) => texts.map((text) => element("li", severity, text))));
}

const THEME_KEY = "witnesskit-theme";

/** Uses the storage, if the browser allows a local file any. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function restoreTheme() {
  document.documentElement.style.colorScheme = withStorage((storage) => storage.getItem(THEME_KEY)) ?? "";
}

function toggleTheme() {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME_KEY, style.colorScheme));
}
