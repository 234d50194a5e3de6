
// Places that stay readable in little space, and show their whole text on hover and focus.

const lineOf = ({ line }) => (line > 0 ? ":" + line : "");

const positionOf = (spot) => lineOf(spot) + (spot.line > 0 && spot.column > 0 ? ":" + spot.column : "");

const placeOf = (spot) => spot.file.name + positionOf(spot);

function placeOfParts(spot, directory, position) {
  const place = element("span", "place",
    element("span", "directory", directory),
    element("span", "file", element("span", "name", spot.file.shortName), element("span", "position", position)));
  place.title = printable(placeOf(spot));
  return place;
}

const makePlace = (spot) =>
  placeOfParts(spot, spot.file.name.slice(0, spot.file.name.length - spot.file.shortName.length), positionOf(spot));

/** Without the directory and the column. */
const makeShortPlace = (spot) => placeOfParts(spot, "", lineOf(spot));

const focusable = (place) => Object.assign(place, { tabIndex: place.title ? 0 : -1 });

/** Browsers show a title on hover only, so this shows it for the keyboard and for a finger. */
function showTip(target) {
  const tip = byId("tip");
  const title = target.matches?.(".place[tabindex], :is(a, .frame):has(> .place):focus-visible")
    && (target.title || target.firstChild.title);
  tip.hidden = !title;
  if (!title) return;
  tip.textContent = title;
  const { left, top, bottom } = target.getBoundingClientRect();
  const below = bottom + 4 + tip.offsetHeight <= innerHeight;
  tip.style.left = Math.max(8, Math.min(left, innerWidth - tip.offsetWidth - 8)) + "px";
  tip.style.top = (below ? bottom + 4 : top - 4 - tip.offsetHeight) + "px";
}

const hideTip = () => (byId("tip").hidden = true);

addEventListener("focusin", ({ target }) => showTip(target));
addEventListener("focusout", hideTip);
addEventListener("resize", hideTip);
