
// Colouring of Java and C.

const KEYWORDS_OF_BOTH =
  "assert break case char const continue default do double else enum false float for goto if int " +
  "long return short static switch true void volatile while ";
const JAVA_KEYWORDS = new Set((KEYWORDS_OF_BOTH +
  "abstract boolean byte catch class extends final finally implements import instanceof interface " +
  "native new null package private protected public record sealed super synchronized this throw " +
  "throws transient try var yield").split(" "));
const C_KEYWORDS = new Set((KEYWORDS_OF_BOTH +
  "_Atomic _Bool _Noreturn _Thread_local auto bool extern inline register restrict signed sizeof " +
  "struct typedef union unsigned NULL").split(" "));

/** A token, or the opening of one that can span lines or hold escapes. */
const TOKEN = /(\/[/*])|("""|["'])|(^\s*#\s*(?:include\s*<[^>]*>|\w+)|@\w+)|(\.?\d[\w.]*)|[\p{L}_$][\p{L}\p{N}_$]*/gu;

/** The offset after the next `closer`, or -1. */
function closing(line, from, closer) {
  for (let at = from; at < line.length; at++) {
    if (line.startsWith(closer, at)) return at + closer.length;
    if (line[at] === "\\" && closer !== "*/") at++;
  }
  return -1;
}

/**
 * The coloured pieces of a line, as [from, to, class], and what closes the comment or text block
 * that it leaves open.
 */
function scan(line, open, keywords) {
  const tokens = [];
  const enclose = (from, inside, closer) => {
    const end = closing(line, inside, closer);
    tokens.push([from, end < 0 ? line.length : end, closer === "*/" ? "comment" : "string"]);
    open = end < 0 && closer.length > 1 ? closer : "";
    TOKEN.lastIndex = end < 0 ? line.length : end;
  };
  TOKEN.lastIndex = 0;
  if (open) enclose(0, 0, open);
  for (let found; (found = TOKEN.exec(line)); ) {
    const [text, comment, quote, directive, numeral] = found;
    if (comment === "//") {
      tokens.push([found.index, line.length, "comment"]);
      break;
    }
    const kind = directive ? "directive" : numeral ? "numeral" : keywords.has(text) && "keyword";
    if (comment || quote) enclose(found.index, TOKEN.lastIndex, quote ?? "*/");
    else if (kind) tokens.push([found.index, TOKEN.lastIndex, kind]);
  }
  return { tokens, open };
}

/** The coloured pieces of a file's line. The lines above it are scanned once, when first needed. */
function tokensOf(file, line) {
  const keywords = file.name.endsWith(".java") ? JAVA_KEYWORDS : C_KEYWORDS;
  const opens = (file.opens ??= [""]);
  while (opens.length < line) {
    const [text, open] = [file.lines[opens.length - 1], opens.at(-1)];
    opens.push(open || /\/\*|"""/.test(text) ? scan(text, open, keywords).open : "");
  }
  return entry((file.tokens ??= new Map()), line,
    () => scan(file.lines[line - 1], opens[line - 1], keywords).tokens);
}
