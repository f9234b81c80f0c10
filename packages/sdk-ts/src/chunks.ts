// Applies the chunks of a patch to a file's text, as Codex's `apply_patch` does.

import type { TextEdit } from "./_generated/types.js";
import { BoundaryError } from "./errors.js";
import { show } from "./validate.js";

// Rust's white space, which is not that of JavaScript's `trim`.
const trimEnd = (line: string) => line.replace(/(?<!\p{White_Space})\p{White_Space}+$/u, "");
const trim = (line: string) => trimEnd(line).replace(/^\p{White_Space}+/u, "");
/** The ways to compare lines, the strictest first. Each is tried on the whole rest of the file. */
const FORMS = [
  (line: string) => line,
  trimEnd,
  trim,
  (line: string) =>
    trim(line)
      .replace(/[\u2010-\u2015\u2212]/g, "-")
      .replace(/[\u2018-\u201b]/g, "'")
      .replace(/[\u201c-\u201f]/g, '"')
      .replace(/[\xa0\u2002-\u200a\u202f\u205f\u3000]/g, " "),
];

/** How new lines end in this file: as its first line does. */
export const lineEndOf = (text: string): string =>
  text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";

const linesOf = (text: string) => (text ? text.replace(/\n$/, "").split("\n") : []);

/** Each chunk is looked for below the one before it. One with no old lines goes at the end. */
export function applyChunks(text: string, edits: readonly TextEdit[]): string {
  const lineEnd = lineEndOf(text);
  const kept = linesOf(!text || text.endsWith("\n") ? text : text + lineEnd).map((l) => `${l}\n`);
  const find = finder(linesOf(text.replaceAll("\r\n", "\n")));
  const added: string[] = []; // by the line that they go above
  let start = 0;
  for (const edit of edits) {
    if (edit.anchor) {
      start = find([edit.anchor], start, false) + 1;
      if (!start) throw new BoundaryError(`it does not hold the line ${show(edit.anchor)}`);
    }
    const [old, fresh] = [linesOf(edit.old), linesOf(edit.new)];
    let found = old.length ? find(old, start, edit.at_end) : kept.length;
    if (found < 0 && old.at(-1) === "") {
      // An empty last line can stand for the file's end.
      for (const lines of [old, fresh]) if (lines.at(-1) === "") lines.pop();
      found = find(old, start, edit.at_end);
    }
    if (found < 0) throw new BoundaryError(`it does not hold ${show(edit.old)}`);
    // A line of context stays as the file has it, however loosely it matched.
    let [above, newStart] = [found, 0];
    for (const [inOld, inNew] of [...context(old, fresh), [old.length, fresh.length] as const]) {
      kept.fill("", above, found + inOld);
      const lines = fresh.slice(newStart, inNew).map((line) => line + lineEnd);
      added[above] = (added[above] ?? "") + lines.join("");
      [above, newStart] = [found + inOld + 1, inNew + 1];
    }
    if (edit.old) start = found + old.length;
  }
  return [...kept, ""].map((line, index) => (added[index] ?? "") + line).join("");
}

/** Where each line that both sides share is in `old` and in `fresh`. */
function* context(old: string[], fresh: string[]): Generator<readonly [number, number]> {
  let tail = 0;
  while (tail < old.length && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const places = new Map(fresh.map((line) => [line, [] as number[]])); // the first place last
  for (let index = fresh.length - tail - 1; index >= 0; index--)
    places.get(fresh[index]!)?.push(index);
  let last = -1;
  for (const [index, line] of old.slice(0, old.length - tail).entries()) {
    const left = places.get(line) ?? [];
    while (left.length && left.at(-1)! <= last) left.pop();
    if (left.length) yield [index, (last = left.at(-1)!)];
  }
  for (; tail > 0; tail--) yield [old.length - tail, fresh.length - tail];
}

/** Returns a search for the first line of the best match that is not above `start`, or -1. */
function finder(lines: string[]) {
  const texts: { text: string; offsets: number[] }[] = [];
  const joined = (each: string[]) => ["", ...each, ""].join("\n");
  return (wanted: string[], start: number, atEnd: boolean): number => {
    if (!wanted.length) return start;
    if (atEnd) start = Math.max(start, lines.length - wanted.length);
    for (const [index, form] of FORMS.entries()) {
      if (!texts[index]) {
        const [formed, offsets] = [lines.map(form), [0]];
        for (const line of formed) offsets.push(offsets.at(-1)! + line.length + 1);
        texts[index] = { text: joined(formed), offsets };
      }
      const { text, offsets } = texts[index];
      const found = text.indexOf(joined(wanted.map(form)), offsets[start]);
      if (found >= 0) return offsets.indexOf(found, start);
    }
    return -1;
  };
}
