// The several ways to write one file's path: by separators, letter case and symlinks.

import { fs, os, path } from "./builtins.js";
import * as windows from "./windows_paths.js";

/** An absolute path, as the names of its folders and its file. A drive is a name too. */
export type Names = readonly string[];

const MAX_LINKS = 40;

/**
 * `file` as `tool.paths` would spell it, in a call made from the folder `cwd`.
 *
 * A leading `~` is the home folder.
 * A Windows folder is read by Windows' rules on any host, and gives `C:/Users/me/file`.
 */
export const absolutePath = (file: string, cwd: string): string =>
  windows.isWindows(cwd) ? windows.absolute(file, cwd) : path.posix.resolve(cwd, atHome(file));

const atHome = (file: string): string =>
  file.replace(/^~(?=\/|$)/, () => process.env.HOME ?? (path.sep === "/" ? os().homedir() : "~"));

/** A Context's own folder: a Windows path in our spelling, and any other as it is. */
export const spelled = (folder: string): string =>
  folder.startsWith("//") || (folder && windows.isWindows(folder))
    ? absolutePath("", folder)
    : folder;

/** Windows if `folder` is written as a Windows path, and otherwise this machine. */
export class Platform {
  readonly isWindows: boolean;
  /** Whether this machine's disk can hold the paths. */
  readonly isHere: boolean;
  readonly #ignoresCase: boolean;

  constructor(folder: string) {
    this.isWindows = windows.isWindows(folder);
    this.isHere = this.isWindows === (path.sep === "\\");
    this.#ignoresCase = this.isWindows || process.platform === "darwin";
  }

  /** The one form of a path or a glob, among those that the platform takes for the same. */
  fold(text: string): string {
    if (this.isWindows) text = text.replaceAll("\\", "/");
    return this.#ignoresCase ? text.normalize().toLowerCase() : text;
  }

  names(file: string): Names {
    if (!this.isWindows) return this.fold(file).split("/").filter(Boolean);
    // A stream such as `.env:notes` is a part of its file.
    const [first = "", ...rest] = this.fold(file).split("/");
    return [first, ...rest.map((each) => each.replace(/:.*/s, ""))].filter(Boolean);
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

/** @internal Its type would make our users install those of Node. */
export const stat = (file: string) =>
  ifReadable(() => fs.statSync(file, { throwIfNoEntry: false }));

/** @internal */
export const lstat = (file: string) =>
  ifReadable(() => fs.lstatSync(file, { throwIfNoEntry: false }));

/** Follows symlinks, and asks the disk about each folder only once. */
export class Links {
  /** Where each symlink points. Empty for any other file, and undefined if there is none. */
  readonly #targets = new Map<string, string | undefined>();

  /** `file`, and what it becomes as each symlink in it is followed, from left to right. */
  routes(file: string): string[] {
    if (path.sep === "\\") return [...new Set([file, realOnWindows(file)])];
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
  return found ? "" : undefined;
}

/** This also follows junctions, and spells out a name such as `ENV~1`. */
function realOnWindows(file: string): string {
  // To look at a share is to wait for its server, and to log in there.
  for (let end = file.length; end > 2 && file[0] !== "/"; end = file.lastIndexOf("/", end - 1)) {
    const real = ifReadable(() => fs.realpathSync.native(file.slice(0, end)));
    if (real) return windows.absolute(real + file.slice(end), file);
  }
  return file;
}
