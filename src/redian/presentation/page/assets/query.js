// The query language of `redian search`, for the page that is one file and has no server to ask.

const [traditionalCharacters, simplifiedCharacters] = contents.simplified.map((text) => [...text]);
const simplified = new Map(traditionalCharacters.map((character, n) => [character, simplifiedCharacters[n]]));
simplified.delete("乾"); // Simplified text has it too. `termPattern` lets it stand for 干 inside a longer word.
const plainForms = new Map([...[..."•・･‧∙⋅\u0387ᐧ⸱⸳⦁●˙"].map((dot) => [dot, "·"]), ...[..."‐‑‒–−"].map((dash) => [dash, "-"])]);

// A character keeps its length, so a place in the folded text is the same place in the text.
function plainForm(character) {
  if (!plainForms.has(character)) {
    const plain = (simplified.get(character) ?? character).normalize("NFKC").toLowerCase();
    plainForms.set(character, plain.length === character.length ? plain : character);
  }
  return plainForms.get(character);
}

const folded = (text) => Array.from(text, plainForm).join("");

const UNSEEN = "\\u00ad\\u200b-\\u200f\\u2060\\ufe0f\\ufeff";
const runOf = (character) => (/[a-zß-öø-ɏ]/.test(character) ? "letter" : /\d/.test(character) ? "digit" : "");

// A pattern for folded text. A Latin word or a number matches whole, and a space beside one is optional.
function termPattern(term) {
  const characters = [...folded(term).trim().replace(/\s+/g, " ")];
  const isChinese = /[\u3400-\u9fff]/.test(term);
  const isNameDot = (n) =>
    isChinese && n && characters[n + 1] && "·.".includes(characters[n]) && !/\d\d/.test(characters[n - 1] + characters[n + 1]);
  const pieces = characters.map((character, n) => {
    if (character === " ") {
      const isNeeded = runOf(characters[n - 1]) && runOf(characters[n - 1]) === runOf(characters[n + 1]);
      return isNeeded ? `[ ${UNSEEN}]+` : `[ ${UNSEEN}]*`;
    }
    if (isNameDot(n)) return `[ ${UNSEEN}]*[·.][ ${UNSEEN}]*`;
    const isEither = characters.length > 1 && "干乾".includes(character);
    const own = isEither ? "[干乾]" : character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
    if (!n || characters[n - 1] === " ") return own;
    return (runOf(characters[n - 1]) === runOf(character) ? `[${UNSEEN}]*` : `[ ${UNSEEN}]*`) + own;
  });
  const before = { letter: "(?<![a-zß-öø-ɏ])", digit: "(?<!\\d\\.?)" }[runOf(characters[0])] ?? "";
  const after = { letter: "(?![a-zß-öø-ɏ])", digit: "(?!\\.?\\d)" }[runOf(characters.at(-1))] ?? "";
  return new RegExp(before + pieces.join("") + after);
}

const wordsOf = (text) => text.split(/\s+/).filter(Boolean).map(termPattern);
const holdsAll = (text, words) => words.every((word) => word.test(folded(text)));

const QUERY_TOKEN = /[()]|["“”][^"“”]*["“”]|["“”]|(?:[a-z]+|标题|標題):(?!\/\/)|[^\s()"“”]+/gi;
// What other search boxes take for an operator, and an operator with no space beside it.
const QUERY_SLIPS = [
  /^[-+!](?:\p{L}|$)|^&$|&&|[|、;]|(?<!\d),|,(?!\d)|^['‘「『]|[\p{L}\d]\*$|^(?:或者?|[与與且非])$/u,
  /\p{sc=Han}(?:(?:and|or|not)(?![a-z])|[&*])|(?:(?<![a-z])(?:and|or|not)|&)\p{sc=Han}/iu,
];

// Return a test of folded `{titles, text}`, with the patterns that a match may hold. Null if the query is malformed.
function parseQuery(query) {
  const plain = Array.from(query, (one) => (/[！-～]/.test(one) ? one.normalize("NFKC") : one)).join("");
  const [tokens, wanted] = [plain.replace(new RegExp(`[${UNSEEN}]`, "g"), "").match(QUERY_TOKEN) ?? [], []];
  const isNext = (...words) => words.includes(tokens[0]?.toUpperCase());
  const take = (...words) => isNext(...words) && tokens.shift();
  let isMalformed = query.length > 5000;

  function alternatives(scope) {
    const parts = [requirements(scope)];
    while (take("OR")) parts.push(requirements(scope));
    return (entry) => parts.some((part) => part(entry));
  }

  function requirements(scope) {
    const parts = [single(scope)];
    while (!isMalformed && (take("AND") || (tokens.length && !isNext("OR", ")")))) parts.push(single(scope));
    return (entry) => parts.every((part) => part(entry));
  }

  function single(scope) {
    if (take("NOT")) {
      const part = single({ ...scope, isWanted: !scope.isWanted });
      return (entry) => !part(entry);
    }
    if (take("TITLE:", "标题:", "標題:")) return single({ ...scope, place: "titles" });
    if (scope.depth < 30 && take("(")) {
      const part = alternatives({ ...scope, depth: scope.depth + 1 });
      isMalformed ||= !take(")");
      return part;
    }
    const token = isNext("AND", "OR", "(", ")") ? "" : (tokens.shift() ?? "");
    const isPhrase = /^["“”]/.test(token);
    const term = isPhrase ? token.slice(1, -1).trim() : token;
    const isSlip = !isPhrase && (/^[a-z]+:$/i.test(token) || QUERY_SLIPS.some((slip) => slip.test(token)));
    isMalformed ||= !term || term.length > 200 || isSlip;
    if (isMalformed) return () => false;
    const pattern = termPattern(term);
    if (scope.isWanted) wanted.push(pattern);
    return (entry) => pattern.test(entry[scope.place]);
  }

  const holds = tokens.length ? alternatives({ place: "text", isWanted: true, depth: 0 }) : () => true;
  return isMalformed || tokens.length ? null : { holds, wanted };
}
