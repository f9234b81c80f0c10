// Matches paths against patterns in gitignore's syntax, for `touches`. It runs on each event, where
// asking Python would cost more than all the rest, so both SDKs have it and pass the same cases.

import { os } from "./builtins.js";
import { Disk, couldMatch, folderOf } from "./expansion.js";
import { Links, Platform, absolutePath, spelled, stat, type Names } from "./spelling.js";
import { escape, example, hasWildcard, isBare, matches } from "./wildcards.js";
import { home } from "./windows_paths.js";

/** What lies between these in a glob is plain text, which a matching path must hold. */
const NOT_PLAIN = /\[.*|[*?/\\~!. \r\n]/s;
/** How many names of a shell glob, from its first wildcard on, are asked what they aim at. */
const MAX_AIMS = 64;

interface Glob {
  start: "anywhere" | "project" | "project or disk" | "disk";
  names: Names;
  isNegated: boolean;
  needsFolder: boolean;
}

/** One way to write a path. */
interface Place {
  names: Names;
  /** How many of `names` lead to the project's root. Undefined outside the project. */
  rootDepth: number | undefined;
  path: string;
}

const startsWith = (names: Names, start: Names) => start.every((each, i) => names[i] === each);

export class Matcher {
  readonly #platform: Platform;
  readonly #globs: string[];
  readonly #links = new Links();
  readonly #root: string;
  readonly #roots: Names[];

  constructor(globs: readonly string[], root: string) {
    this.#platform = new Platform(root);
    this.#globs = globs.map((each) => this.#platform.fold(each));
    this.#root = spelled(root);
    this.#roots = this.#spellings(this.#root);
  }

  anyMatch(paths: readonly string[]): boolean {
    const disk = new Disk();
    const unexpanded: Place[] = [];
    const known = [...new Set(paths)].flatMap((written) => {
      const path = absolutePath(written, this.#root);
      if (!hasWildcard(path)) return this.#places(path);
      const isOnDisk = this.#platform.isHere && stat(folderOf(path))?.isDirectory();
      const files = isOnDisk ? disk.search(path) : [];
      if (!isOnDisk || !disk.isComplete) unexpanded.push(...this.#places(path));
      return (files.length ? files : [path]).flatMap((each) => this.#places(each));
    });
    return this.#matches([...known, ...unexpanded, ...this.#aimedAt(unexpanded)]);
  }

  #routes(path: string): string[] {
    return this.#platform.isHere ? this.#links.routes(path) : [path];
  }

  #spellings(folder: string): Names[] {
    return this.#routes(folder).map((each) => this.#platform.names(each));
  }

  #places(path: string): Place[] {
    let inside: Names | undefined;
    return this.#routes(path)
      .reverse()
      .map((route) => {
        const names = this.#platform.names(route);
        let rootDepth = this.#roots.find((root) => startsWith(names, root))?.length;
        if (rootDepth !== undefined) inside = names.slice(rootDepth);
        else if (inside && startsWith(names.toReversed(), inside.toReversed()))
          rootDepth = names.length - inside.length; // the project, by way of a symlink
        return { names, rootDepth, path: route };
      });
  }

  #matches(places: Place[]): boolean {
    // This test rules out most globs for far less than it costs to match them.
    const text = [...new Set(places.flatMap((each) => each.names))].join("/");
    const globs = this.#globs
      .filter((each) => each.split(NOT_PLAIN).every((plain) => text.includes(plain)))
      .flatMap((each) => this.#parse(each));
    return places.some((place) => isMatched(place, globs));
  }

  /** What a line of a gitignore file means: nothing, or one glob for each way to write it. */
  #parse(line: string): Glob[] {
    const text = line.replace(/\r?\n$|\r$/, "").replace(/(?<![ \\]) +$|(?<=\\ ) +$/, "");
    const body = text.replace(/^!/, "");
    const parts = body.replace(/\*{3,}/g, "**").split("/");
    const names = parts.filter((each) => each !== "" && each !== ".");
    if (!names.length || text.startsWith("#")) return [];
    if (names.at(-1) === "**") names.push("*"); // all in the folder, but not the folder
    const kind = { isNegated: body !== text, needsFolder: body.endsWith("/") };
    const below = (folders: Names[], rest: Names): Glob[] =>
      folders.map((each) => ({ ...kind, start: "disk", names: [...each, ...rest] }));
    if (body.startsWith("~/")) return below(this.#homes(), names.slice(1));
    if (names[0] === "..") {
      const ups = [...names, ""].findIndex((each) => each !== "..");
      const folders = this.#roots.map((root) => root.slice(0, -ups).map(escape));
      return below(folders, names.slice(ups));
    }
    if (this.#platform.isWindows && /^(?:\/\/|.:(?:\/|$))/.test(body)) return below([[]], names);
    if (body.startsWith("/")) return [{ ...kind, start: "project or disk", names }];
    if (names[0] === "**" || !/\/[^/]/.test(body))
      return [{ ...kind, start: "anywhere", names: ["**", ...names] }];
    return [{ ...kind, start: "project", names }];
  }

  #homes(): Names[] {
    const { isWindows, isHere } = this.#platform;
    const own = this.#spellings(isWindows ? home(this.#root) : os().homedir());
    // On another host, we cannot know whose call it is.
    const others = isWindows && !isHere ? [["?:", "users", "*"]] : [];
    return [...own.map((each) => each.map(escape)), ...others];
  }

  /** Paths that these shell globs could stand for, with the names that they aim at. */
  #aimedAt(places: Place[]): Place[] {
    if (!places.length) return [];
    const globs = this.#globs.flatMap((each) => this.#parse(each)).filter((g) => !g.isNegated);
    return places.flatMap((place) => {
      const first = Math.max(0, place.names.findIndex(hasWildcard));
      return [place.names, place.names.filter((each) => each !== "**")]
        .flatMap((names) => globs.flatMap((glob) => aims(names, first, glob.names)))
        .map((names) => ({ ...place, names }));
    });
  }
}

/** As in git, the last glob decides on each folder, and a matched folder takes all in it. */
function isMatched(place: Place, globs: Glob[]): boolean {
  const decided: boolean[] = [];
  for (const glob of globs) {
    for (const depth of ends(glob.names, place.names, starts(glob, place))) {
      const isLast = depth === place.names.length; // what is not on disk may be a folder
      if (!(glob.needsFolder && isLast && stat(place.path)?.isFile()))
        decided[depth] = !glob.isNegated;
    }
  }
  return decided.includes(true);
}

/** The depths in the path at which the glob may begin. */
function starts({ start, names }: Glob, { rootDepth, names: path }: Place): number[] {
  if (start === "disk") return [0];
  if (rootDepth === undefined) return start === "project" ? [] : [0];
  // In a project under /tmp, `/tmp` means the project's own folder of that name, not all.
  const spellsRoot = start === "project or disk" && startsWith(names, path.slice(0, rootDepth));
  return spellsRoot ? [0, rootDepth] : [rootDepth];
}

/** The depths in `names` at which `patterns` can end, in rising order. */
function ends(patterns: Names, names: Names, depths: number[]): number[] {
  for (const pattern of patterns) {
    if (!depths.length) break;
    depths =
      pattern === "**"
        ? [...names.keys(), names.length].slice(depths[0])
        : depths.filter((i) => i < names.length && matches(pattern, names[i]!)).map((i) => i + 1);
  }
  return depths;
}

/** `names` with its wildcards filled in from `patterns`, where it aims at the last of them. */
function aims(names: Names, first: number, patterns: Names): Names[] {
  const last = patterns.findLastIndex((each) => !isBare(each));
  return names.flatMap((written, at) => {
    const name =
      at >= first && at < first + MAX_AIMS && last >= 0 && nameAimedAt(written, patterns[last]!);
    if (!name) return [];
    const filled = names.with(at, name);
    for (let up = 1; up <= Math.min(at - first, last); up++) {
      const folder = example(patterns[last - up]!);
      if (couldMatch(names[at - up]!, folder)) filled[at - up] = folder;
    }
    return [filled];
  });
}

/** A name that both match, if the shell's glob spells out a part of `pattern`. */
function nameAimedAt(written: string, pattern: string): string | undefined {
  if (isBare(written)) return undefined;
  const names = [example(pattern)];
  if (pattern.startsWith("*.") && !written.endsWith(".*")) {
    const stem = written.slice(0, Math.max(0, written.lastIndexOf(".")));
    names.push(stem + example(pattern).slice(1)); // `server.p*` aims at `*.pem`
  }
  const found = names.find((name) => couldMatch(written, name));
  return found ?? (matches(pattern, written) ? written : undefined);
}
