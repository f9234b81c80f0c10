// Works out the whole text of a file as a change would leave it. The Python SDK's `edits.py` says
// why it reads a change as it does, and both pass the same cases.

import type { FileChange, TextEdit } from "./_generated/types.js";
import { fs } from "./builtins.js";
import { applyChunks, lineEndOf } from "./chunks.js";
import { BoundaryError } from "./errors.js";
import { show } from "./validate.js";

const MAX_BYTES = 16 * 1024 * 1024;
const LIMIT = `larger than the limit of ${MAX_BYTES >> 20} MB`;

export function newText({ action, path, content, edits, move_to }: FileChange): string | null {
  if (action === "delete") return null;
  if (action === "write" && content !== undefined) return content;
  try {
    if (action === "write" || !(edits.length || move_to))
      throw new BoundaryError("the harness does not say what changes");
    if (path.endsWith(".ipynb") && edits[0]?.old === "")
      throw new BoundaryError("the harness gives only a cell of the notebook");
    return edited(read(path), edits);
  } catch (error) {
    throw new BoundaryError(`the new text of ${path} is not known: ${(error as Error).message}`);
  }
}

/** The file's text, with its BOM and line ends. Undefined if there is no such file. */
function read(path: string): string | undefined {
  const found = fs.statSync(path, { throwIfNoEntry: false });
  if (!found) return undefined;
  if (!found.isFile()) throw new BoundaryError("it is not a regular file"); // a pipe would block
  if (found.size > MAX_BYTES) throw new BoundaryError(`it is ${LIMIT}`);
  const data = fs.readFileSync(path);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(data);
  } catch {
    throw new BoundaryError("it is not UTF-8 text");
  }
}

function edited(text: string | undefined, edits: readonly TextEdit[]): string {
  const inTurn = () => edits.reduce(replaced, text ?? "");
  const old = edits[0]?.old;
  if (text === undefined) {
    if (old !== "") throw new BoundaryError("there is no such file");
    return inTurn();
  }
  if (edits.some((each) => each.anchor || each.at_end)) return applyChunks(text, edits);
  if (old === undefined || !edits.every(couldBeAChunk)) return inTurn();
  let patched: string;
  try {
    patched = applyChunks(text, edits);
  } catch {
    return inTurn();
  }
  if (edits.length > 1 || `\n${text}`.includes(`\n${old}`) || text.split(old).length !== 2)
    return patched;
  // The text starts in mid-line. That is usual for an edit, and a patch matches it only loosely.
  const result = inTurn();
  const words = (each: string) => each.trim().replace(/\s+/g, " ");
  if (words(result) === words(patched)) return result;
  throw new BoundaryError(`${show(old)} could mean either of two places`);
}

const couldBeAChunk = (edit: TextEdit) =>
  !edit.replace_all && [edit.old, edit.new].every((each) => !each || each.endsWith("\n"));

function replaced(text: string, edit: TextEdit): string {
  if (!edit.old) {
    if (text) throw new BoundaryError("the edit does not say which text it replaces");
    return edit.new;
  }
  const ended = (each: string, lineEnd: string) => each.replace(/\r?\n/g, lineEnd);
  const lineEnd = [lineEndOf(text), "\r\n", "\n"].find((e) => text.includes(ended(edit.old, e)));
  if (!lineEnd) throw new BoundaryError(`it does not hold ${show(edit.old)}`);
  const [old, fresh] = [ended(edit.old, lineEnd), ended(edit.new, lineEnd)];
  const pieces = text.split(old);
  const count = pieces.length - 1;
  if (count > 1 && !edit.replace_all)
    throw new BoundaryError(`it holds ${show(edit.old)} in ${count} places`);
  if (text.length + count * (fresh.length - old.length) > MAX_BYTES)
    throw new BoundaryError(`it would be ${LIMIT}`);
  const isWholeLine = !old.endsWith("\n") && `\n${text}`.includes(`\n${old}${lineEnd}`);
  // A line that is removed leaves no empty one.
  return !fresh && count === 1 && isWholeLine
    ? text.replace(old + lineEnd, "")
    : pieces.join(fresh);
}
