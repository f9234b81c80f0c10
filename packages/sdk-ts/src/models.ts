// Makes the objects that hooks hold: each has validated fields, and the methods of its kind.

import { CONTRACT_VERSION, DEFINITIONS, FLAGS } from "./_generated/contract.js";
import type { Command } from "./_generated/types.js";
import { analyseLater } from "./analysis.js";
import { commandMethods, linkPipes, shellMethods } from "./command.js";
import { BoundaryError } from "./errors.js";
import { changeMethods, toolMethods } from "./files.js";
import { absolutePath, spelled } from "./spelling.js";
import { isObject, validate, type Json } from "./validate.js";
import { isWindows } from "./windows_paths.js";

const METHODS: Record<string, object> = {
  Command: commandMethods,
  FileChange: changeMethods,
  ShellTool: shellMethods,
};

/** Build the definition `name`. Derived fields in `fields` are kept only if `derived`. */
export function make<T>(name: string, fields: unknown, what: string, derived = false): T {
  // A call is located from its Context's folder, which is validated after the call is.
  const { cwd, project_dir } = isObject(fields) && "event" in fields ? fields : ({} as Json);
  const finish = (made: Json, name: string) => {
    if ("kind" in made) {
      if (typeof cwd === "string") locate(made, cwd);
      const root = (project_dir || cwd || absolutePath("", made.cwd as string)) as string;
      addMethods(made, toolMethods(root));
      for (const list of [made.commands, made.remote_commands])
        linkPipes((list ?? []) as Command[]);
      derive(made, name);
    } else if ("event" in made) {
      made.cwd = spelled(made.cwd as string);
      made.project_dir = spelled((made.project_dir ?? "") as string) || made.cwd;
      if ("succeeded" in made) {
        made.failed ||= Boolean(made.exit_code);
        const isKnown = "exit_code" in made || (made.tool as Json).kind !== "shell";
        made.succeeded = isKnown && !made.failed;
      }
    } else if ("outcome" in made) {
      for (const [outcome, flag] of Object.entries(FLAGS))
        hide(made, flag, made.outcome === outcome);
    }
    addMethods(made, METHODS[name] ?? {});
  };
  return validate<T>(name, fields, { what, derived, finish });
}

/** Refuse a message of another major version. */
export function requireContract(message: Json, speaker: string): void {
  const version = String(message.contract_version || CONTRACT_VERSION);
  if (version.split(".")[0] !== CONTRACT_VERSION.split(".")[0]) {
    throw new BoundaryError(
      `${speaker} speaks Contract ${version.slice(0, 40)}, but hook-bridge-sdk speaks ` +
        `${CONTRACT_VERSION}. Install one version of all hook-bridge packages.`,
    );
  }
}

/** Add a property that neither `JSON.stringify` nor a deep comparison sees. */
function hide(holder: Json, key: string, value: unknown): void {
  Object.defineProperty(holder, key, { value });
}

/** Add methods and getters, hidden in the same way. */
function addMethods(holder: Json, methods: object): Json {
  for (const [key, method] of Object.entries(Object.getOwnPropertyDescriptors(methods)))
    Object.defineProperty(holder, key, { ...method, enumerable: false });
  return holder;
}

/** Make the folder and the paths of a call absolute. */
function locate(tool: Json, from: string): void {
  let cwd = absolutePath(tool.cwd as string, from);
  // An agent that names the folder `/c:` must not get Windows' rules.
  if (isWindows(cwd) && !isWindows(from)) cwd = `/.${cwd}`;
  tool.cwd = cwd;
  const located = (holder: Json, ...keys: string[]) => {
    for (const key of keys)
      if (key in holder) holder[key] = absolutePath(holder[key] as string, cwd);
    return holder;
  };
  if (tool.kind === "search" && !tool.path) delete tool.path;
  located(tool, "path");
  if (Array.isArray(tool.changes)) {
    const changes = tool.changes.map((each) => located({ ...each }, "path", "move_to"));
    tool.changes = Object.freeze(
      changes.map((each) => Object.freeze(addMethods(each, changeMethods))),
    );
  }
}

/** Compute unsent derived fields on first use. If they were empty, a guard would pass the call. */
function derive(tool: Json, name: string): void {
  const fields = Object.entries(DEFINITIONS[name]?.properties ?? {});
  const missing = fields.filter(([key, field]) => field.readOnly && !(key in tool));
  if (!missing.length) return;
  const analysis = analyseLater(tool);
  let analysed: Json | undefined;
  const get = (key: string) => {
    if (!analysed) {
      const context = analysis();
      requireContract(context, "`hook-bridge context`");
      analysed = make<Json>(name, context.tool, "the analysis", true);
    }
    if (!Object.keys(analysed).includes(key)) {
      throw new BoundaryError(`\`hook-bridge context\` gives no \`${key}\`: upgrade hook-bridge.`);
    }
    return analysed[key];
  };
  for (const [key] of missing) Object.defineProperty(tool, key, { get: () => get(key) });
}
