// Where the files that can turn hooks off are, in the current environment.

import { MOVED_BY, NAMED_BY, PROTECTED_FILES } from "./_generated/protected_files.js";
import { os, path } from "./builtins.js";
import { escape } from "./wildcards.js";

/**
 * `PROTECTED_FILES` as globs for `touches`, and the places to which variables move them.
 *
 * Those are absolute, such as `hooks.json` in `CODEX_HOME`. The usual place stays in the list,
 * since the next session may start without the variable.
 */
export function protectedFiles(): string[] {
  const moved = MOVED_BY.flatMap(([variable, usual]) => {
    const below = PROTECTED_FILES.filter((each) => each.startsWith(`${usual}/`));
    return globFor(variable).flatMap((to) => below.map((each) => to + each.slice(usual.length)));
  });
  const servers = globFor("XDG_RUNTIME_DIR").map((each) => `${each}/hook-bridge`);
  return [...new Set([...PROTECTED_FILES, ...moved, ...NAMED_BY.flatMap(globFor), ...servers])];
}

/** The path in a variable, as a list of one glob. An unset variable gives an empty list. */
function globFor(variable: string): string[] {
  const value = process.env[variable]?.replace(/^~(?=\/|$)/, () => os().homedir());
  return value ? [escape(path.resolve(value).replaceAll(path.sep, "/"))] : [];
}
