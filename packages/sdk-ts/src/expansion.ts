// Finds the files that a shell glob stands for, in bounded time.

import { fs, path } from "./builtins.js";
import { Platform, ifReadable, lstat } from "./spelling.js";
import { hasWildcard, matches } from "./wildcards.js";

/** The most entries of folders that one call looks at. */
const MAX_ENTRIES = 10_000;

/**
 * The files on disk that a shell glob such as `/app/.en*` stands for, sorted.
 *
 * As in a shell, a wildcard does not match a leading dot, except on Windows, and a path that
 * matches nothing is returned as it is. `**` goes down any number of folders. The search stops
 * after 10,000 entries, and the list then holds `glob` itself too.
 */
export function expand(glob: string): string[] {
  if (!hasWildcard(glob)) return [glob];
  const disk = new Disk();
  const found = disk.search(glob);
  return [...new Set(found.length && disk.isComplete ? found : [...found, glob])].sort();
}

/** Whether the shell's `pattern` matches `name`. */
export const couldMatch = (pattern: string, name: string): boolean =>
  (name[0] !== "." || pattern[0] === ".") && matches(pattern, name);

/** The part of `glob` above its first wildcard, with its last separator. */
export function folderOf(glob: string): string {
  const plain = glob.replace(/[*?[].*/s, "");
  return plain.slice(0, Math.max(plain.lastIndexOf("/"), plain.lastIndexOf(path.sep)) + 1);
}

const join = (folder: string, name: string) =>
  folder === "" || folder.endsWith("/") || folder.endsWith(path.sep)
    ? folder + name
    : `${folder}/${name}`;

interface Entry {
  name: string;
  isDirectory(): boolean;
}

/** Searches that share one limit. */
export class Disk {
  #left = MAX_ENTRIES;
  readonly #listings = new Map<string, Entry[]>();

  /** False once the limit has cut a search short. */
  get isComplete(): boolean {
    return this.#left >= 0;
  }

  /** The files that `glob` matches. It may have been quoted, so it also matches itself. */
  search(glob: string): string[] {
    const top = folderOf(glob).replaceAll(path.sep, "/");
    let found = [top];
    const patterns = glob.slice(top.length).replaceAll(path.sep, "/").split("/");
    for (const pattern of patterns.filter(Boolean)) {
      const next =
        pattern === "**"
          ? this.#withAllBelow(found)
          : found.flatMap((folder) => this.#matching(folder, pattern));
      found = [...new Set(next)];
    }
    return found.filter((each) => each !== top);
  }

  #matching(folder: string, pattern: string): string[] {
    const itself = lstat(join(folder, pattern)) ? [pattern] : [];
    const platform = new Platform(folder);
    const names = hasWildcard(pattern) ? this.#entries(folder).map((each) => each.name) : [];
    const test = platform.isWindows ? matches : couldMatch;
    const matched = names.filter((name) => test(platform.fold(pattern), platform.fold(name)));
    return [...itself, ...matched].map((name) => join(folder, name));
  }

  #withAllBelow(folders: string[]): string[] {
    const [found, queue] = [[...folders], new Set(folders)];
    for (const folder of queue) {
      for (const entry of this.#entries(folder).filter((each) => each.name[0] !== ".")) {
        found.push(join(folder, entry.name));
        if (entry.isDirectory()) queue.add(join(folder, entry.name));
      }
    }
    return found;
  }

  #entries(folder: string): Entry[] {
    if (!this.#listings.has(folder)) this.#listings.set(folder, this.#list(folder));
    return this.#listings.get(folder) ?? [];
  }

  #list(folder: string): Entry[] {
    const listing = this.isComplete ? ifReadable(() => fs.opendirSync(folder || ".")) : undefined;
    const entries = [];
    for (
      let entry;
      this.isComplete && (entry = ifReadable(() => listing?.readSync()));
      this.#left--
    )
      entries.push(entry);
    listing?.closeSync();
    return entries;
  }
}
