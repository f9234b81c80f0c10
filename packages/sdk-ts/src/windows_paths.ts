// Reads a path by Windows' rules, on any host, and spells it one way: `C:/Users/me/.env`.
// The Python SDK has the same rules, and both pass the same cases.

import { fs } from "./builtins.js";

const WINDOWS = /^(?:[\\/]?[a-z]:[\\/]|\/[a-z]:$|\\\\|\/\/[^/]+\/[^/])/i;
const GIT_BASH_DRIVE = /^\/[a-z](\/|$)/i;
const LONG_FORM = /^(?:\/\/[?.]|\/\?\?)\/(?:(unc\/)|(?=[a-z]:))/i;
const DRIVE =
  /^(?:(?:\/|\/mnt\/|\/cygdrive\/)([a-z]):?(?=\/|$)|([a-z]):(?=\/)|\/\/(?:localhost|127\.0\.0\.1)\/([a-z])\$(?=\/|$))/i;
const SHARE = /^\/\/[^/]+\/*[^/]*/;
const STREAM_TYPE = /:[^:]*:\$(data|index_allocation)$/i;
const VARIABLE = /^(?:%([\w()]+)%|\$\{env:([\w()]+)\}|\$\(\$env:(\w+)\)|\$env:(\w+))(?=[\\/%$]|$)/i;
const PLAIN_VARIABLE = /^\$\{?([A-Z]+|[Hh]ome)\}?(?=[\\/%$]|$)/;
const USUAL_FOLDERS: Record<string, string> = {
  USERPROFILE: "~",
  HOME: "~",
  APPDATA: "~/AppData/Roaming",
  LOCALAPPDATA: "~/AppData/Local",
  TEMP: "~/AppData/Local/Temp",
  TMP: "~/AppData/Local/Temp",
  ONEDRIVE: "~/OneDrive",
  PUBLIC: "C:/Users/Public",
  PROGRAMDATA: "C:/ProgramData",
  ALLUSERSPROFILE: "C:/ProgramData",
  PROGRAMFILES: "C:/Program Files",
  PROGRAMW6432: "C:/Program Files",
  "PROGRAMFILES(X86)": "C:/Program Files (x86)",
  SYSTEMROOT: "C:/Windows",
  WINDIR: "C:/Windows",
};

/** A drive or a share, which is empty if the path names neither, and the names after it. */
type Parts = [root: string, names: string[]];

/** Whether the paths of a call made from `folder` are read by Windows' rules. */
export const isWindows = (folder: string): boolean =>
  process.platform === "win32"
    ? WINDOWS.test(folder) || folder[0] !== "/" || isOnADrive(folder)
    : WINDOWS.test(folder) && !(folder.startsWith("//") && startsOnThisDisk(folder));

/** Elsewhere `//tmp/a` is `/tmp/a`. A share has that form too, once we have spelled it. */
const startsOnThisDisk = (folder: string) =>
  fs.existsSync(`/${folder.split("/")[2]}/`) || folder.includes("/../");

/** A call comes from a drive that exists. A test's `/p` means the same on every host. */
const isOnADrive = (folder: string) =>
  GIT_BASH_DRIVE.test(folder) && fs.existsSync(`${folder[1]}:/`);

/** The path from `folder`. A leading `~`, or a variable such as `%TEMP%`, is filled in. */
export function absolute(path: string, folder: string): string {
  const start: Parts = split(folder)[0] ? ["", []] : joined(process.cwd(), ["", []]);
  const from = joined(folder, start);
  return spelled(joined(filledIn(path, folder), from));
}

/** The user's home. On another host, that is the one that holds `folder`, if any does. */
export const home = (folder: string): string =>
  given("USERPROFILE") ?? /^[a-z]:\/users\/[^/]+/i.exec(clean(folder))?.[0] ?? "C:/Users/user";

function given(name: string): string | undefined {
  const value = process.env[name] ?? "";
  return WINDOWS.test(value) ? clean(value) : undefined;
}

function variable(name: string, folder: string): string | undefined {
  if (name === "SYSTEMDRIVE") return process.env[name] ?? "C:";
  if (name === "HOMEDRIVE") return home(folder).slice(0, 2);
  if (name === "HOMEPATH") return home(folder).slice(2);
  const usual = USUAL_FOLDERS[name];
  if (usual === undefined) return undefined;
  return (usual === "~" ? undefined : given(name)) ?? usual.replace(/^~/, () => home(folder));
}

function filledIn(path: string, folder: string): string {
  if (/^~([\\/]|$)/.test(path)) return home(folder) + path.slice(1);
  let start = "";
  // `%HOMEDRIVE%%HOMEPATH%` takes two rounds.
  for (let found; (found = VARIABLE.exec(path) ?? PLAIN_VARIABLE.exec(path));) {
    const value = variable(found.slice(1).join("").toUpperCase(), folder);
    if (value === undefined) break;
    start += value;
    path = path.slice(found[0].length);
  }
  return start + path;
}

function split(written: string): Parts {
  let path = written.replaceAll("\\", "/");
  const long = LONG_FORM.exec(path);
  if (long) path = (long[1] ? "//" : "/") + path.slice(long[0].length);
  // `\c` is a folder, though Git Bash's `/c` is a drive.
  else if (/^\\(?!\\|.:)/.test(written)) return ["", path.split("/")];
  const drive = DRIVE.exec(path);
  const start = (drive ?? SHARE.exec(path))?.[0] ?? "";
  const share = start && `//${start.split("/").filter(Boolean).join("/")}`;
  const root = drive ? `${drive.slice(1).join("").toUpperCase()}:` : share;
  return [root, path.slice(start.length).split("/")];
}

/** Follow `path` from a folder. */
function joined(path: string, [root, above]: Parts): Parts {
  let [ownRoot, steps] = split(path);
  let names = ownRoot || /^[\\/]/.test(path) ? [] : [...above];
  if (!ownRoot && /^[a-z]:/i.test(path)) {
    // `D:a` starts at that drive's current folder.
    ownRoot = path.slice(0, 2).toUpperCase();
    steps = steps.with(0, steps[0]!.slice(2));
    if (ownRoot !== root) names = [];
  }
  for (const step of steps) {
    // Windows opens `.env` when asked for `.env.` or for its stream `.env::$DATA`.
    const name = step.replace(STREAM_TYPE, "").replace(/(?<![. ])[. ]+$/, "");
    if (step === "..") names.pop();
    else if (name) names.push(name);
  }
  if (ownRoot && ownRoot.toLowerCase() !== root.toLowerCase()) return [ownRoot, names];
  // What it shares with the folder takes the folder's letter case, so that the two compare.
  for (let at = 0; names[at] && names[at]!.toLowerCase() === above[at]?.toLowerCase(); at++)
    names[at] = above[at]!;
  return [root, names];
}

const clean = (path: string) => spelled(joined(path, ["", []]));

const spelled = ([root, names]: Parts) =>
  !names.length && root[0] === "/" ? root : `${root}/${names.join("/")}`;
