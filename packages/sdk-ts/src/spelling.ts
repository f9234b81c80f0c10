// The several ways to write one file's path: by separators, letter case and symlinks.

import { fs, path } from "./builtins.js";

/** An absolute path, as the names of its folders and its file. A drive is a name too. */
export type Names = readonly string[];

const MAX_LINKS = 40;

/** Windows if `folder` is written as a Windows path, and otherwise this machine. */
export class Platform {
  readonly isWindows: boolean;
  /** Whether this machine's disk can hold the paths. */
  readonly isHere: boolean;
  readonly #ignoresCase: boolean;

  constructor(folder: string) {
    this.isWindows = /^(?:[A-Za-z]:[\\/]|\\\\)/.test(folder);
    this.isHere = this.isWindows === (path.sep === "\\");
    this.#ignoresCase = this.isWindows || ["darwin", "win32"].includes(process.platform);
  }

  /** The one form of a path or a glob, among those that the platform takes for the same. */
  fold(text: string): string {
    if (this.isWindows) text = text.replaceAll("\\", "/");
    return this.#ignoresCase ? text.normalize().toLowerCase() : text;
  }

  absolute(file: string, folder: string): string {
    return (this.isWindows ? path.win32 : path).resolve(folder, file);
  }

  names(file: string): Names {
    if (!this.isWindows) return this.fold(file).split("/").filter(Boolean);
    const [first = "", ...rest] = this.fold(file)
      .replace(/^\/\/[?.]\/(?:unc\/)?/, "")
      .split("/");
    // Windows opens `.env` when asked for `.env.` or for its stream `.env::$DATA`.
    const opened = rest.map((each) => each.replace(/:.*/s, "").replace(/(?<![. ])[. ]+$/, ""));
    return [first, ...opened].filter(Boolean);
  }
}

/** What `look` finds on disk, or undefined if the disk refuses. */
export function ifReadable<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const stat = (file: string) =>
  ifReadable(() => fs.statSync(file, { throwIfNoEntry: false }));

export const lstat = (file: string) =>
  ifReadable(() => fs.lstatSync(file, { throwIfNoEntry: false }));

/** Follows symlinks, and asks the disk about each folder only once. */
export class Links {
  /** Where each symlink points. Empty for any other file, and undefined if there is none. */
  readonly #targets = new Map<string, string | undefined>();

  /** `file`, and what it becomes as each symlink in it is followed, from left to right. */
  routes(file: string): string[] {
    const found: string[] = [];
    let next: string | undefined = file;
    for (; next && found.length < MAX_LINKS; next = this.#followFirst(next)) found.push(next);
    // Only this is sure to read a `..` in a link as the system does.
    if (found.length > 1) found.push(ifReadable(() => fs.realpathSync.native(file)) ?? file);
    return [...new Set(found)];
  }

  #followFirst(file: string): string | undefined {
    for (let end = 0; end < file.length;) {
      end = (file + path.sep).indexOf(path.sep, end + 1);
      const start = file.slice(0, end);
      if (!this.#targets.has(start)) this.#targets.set(start, targetOf(start));
      const target = this.#targets.get(start);
      if (target === undefined) break;
      if (target) return path.resolve(path.dirname(start), target + file.slice(end));
    }
    return undefined;
  }
}

function targetOf(file: string): string | undefined {
  const found = lstat(file);
  if (found?.isSymbolicLink()) return ifReadable(() => fs.readlinkSync(file));
  return found || path.sep === "\\" ? "" : undefined;
}
