// Matches one name against `*`, `?` and `[...]`, which git and the shell read alike.

const TOKEN =
  /\\.|\[(?:[!^]|(?![!^]))(?:\]|(?!\]))(?:\[:[a-z]+:\]|\\.|(?!\[:[a-z]+:\])[^\]\\]){0,255}\]|./gsu;
const MEMBER = /\[:([a-z]+):\]|\\?(.)(?:-\\?(.))?/gsu;
const CLASSES = new Map(
  Object.entries({
    alnum: /[0-9A-Za-z]/,
    alpha: /[A-Za-z]/,
    blank: /[ \t]/,
    cntrl: /[\x00-\x1f\x7f]/,
    digit: /[0-9]/,
    graph: /[!-~]/,
    lower: /[a-z]/,
    print: /[ -~]/,
    punct: /[!-/:-@[-`{-~]/,
    space: /[ \t-\r]/,
    upper: /[A-Z]/,
    xdigit: /[0-9A-Fa-f]/,
  }),
);

export const hasWildcard = (text: string): boolean => /[*?[]/.test(text);

export function matches(pattern: string, name: string): boolean {
  if (!/[*?[\\]/.test(pattern)) return pattern === name;
  const [tokens, letters] = [pattern.match(TOKEN) ?? [], [...name]];
  // Only the latest star ever takes more, so the search never backtracks far.
  let [next, at, star, taken] = [0, 0, -1, 0];
  while (at < letters.length) {
    const token = tokens[next];
    if (token === "*") [star, taken] = [next++, at];
    else if (token && fits(token, letters[at] ?? "")) [next, at] = [next + 1, at + 1];
    else if (star >= 0) [next, at] = [star + 1, ++taken];
    else return false;
  }
  return tokens.slice(next).every((token) => token === "*");
}

function fits(token: string, letter: string): boolean {
  if (token === "?") return true;
  if (!isSet(token)) return unescaped(token) === letter;
  const isNegated = token[1] === "!" || token[1] === "^";
  const members = [...token.slice(isNegated ? 2 : 1, -1).matchAll(MEMBER)];
  const isMember = members.some(([, name, low = "", high = low]) =>
    name ? CLASSES.get(name)?.test(letter) : letter === low || (low < letter && letter <= high),
  );
  return isMember !== isNegated;
}

const isSet = (token: string) => token[0] === "[" && token.length > 1;
const unescaped = (token: string) => token.replace(/^\\(?=.)/s, "");

/** A name of the kind that `pattern` describes, such as `_.pem` for `*.pem`. */
export function example(pattern: string): string {
  const tokens = [...(pattern.match(TOKEN) ?? [])];
  while (tokens.length > 1 && tokens.at(-1) === "*") tokens.pop();
  return tokens
    .map((each) => ("*?".includes(each) ? "_" : isSet(each) ? each[1] : unescaped(each)))
    .join("");
}

/** Whether `pattern` says nothing of a name, as `*` and `*.*` do. */
export const isBare = (pattern: string): boolean => /^(?!\.)[*?.]*$/.test(pattern);

/** A pattern that matches only `text`. */
export const escape = (text: string): string =>
  text.replace(/[*?[]/g, "[$&]").replaceAll("\\", "\\\\");
