// Deny what cannot be undone, and ask before infrastructure changes. The same policy as guard.py.

import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";

import { ask, defer, deny, hook, isMain } from "hook-bridge-sdk";

/** @import { Command } from "hook-bridge-sdk" */

const TERRAFORM = ["terraform", "tofu", "terragrunt"];
// How `paths` shows a folder that the line makes with `mktemp -d`.
const SCRATCH = "/tmp.XXXXXXXXXX";

export const guard = hook("tool.before", ({ tool, project_dir }) => {
  if (tool.kind !== "shell") return defer();
  for (const command of tool.commands) {
    if (command.runs("git", "push") && forces(command)) {
      return deny("A force-push can destroy others' work. Use --force-with-lease.");
    }
    if (command.runs("git", "reset") && command.hasFlag("--hard")) {
      return deny("A hard reset throws away uncommitted work. Use git stash.");
    }
    if (deletesATree(command) && reachesOutside(command, resolved(project_dir))) {
      return deny("A recursive delete must stay inside the project.");
    }
  }
  if (TERRAFORM.some((name) => tool.runs(name, "apply") || tool.runs(name, "destroy"))) {
    return ask("This changes real infrastructure.");
  }
  if (!tool.is_understood || tool.commands.some(isUnclear)) {
    return ask("The guard cannot tell what this will do. Spelling it out would help.");
  }
  return defer();
});

/** @param {Command} push */
function forces(push) {
  const refspecsForce = push.operands.some((each) => each.startsWith("+"));
  return refspecsForce || push.hasFlag("-f", "--force", "--mirror");
}

/** @param {Command} command */
function deletesATree(command) {
  if (command.runs("find")) return command.hasFlag("-delete");
  return command.runs("rm") && command.hasFlag("-r", "-R", "--recursive");
}

/** @param {Command} command @param {string} project */
function reachesOutside(command, project) {
  const logs = command.redirections.filter((each) => each.writes).map((each) => each.path);
  const named = command.paths.filter((path) => !logs.includes(path) && !path.includes(SCRATCH));
  let targets = named.flatMap(expanded).map(resolved);
  if (command.runs("find")) {
    // `find . -name '*.pyc' -delete` spares its starting point.
    const starts = targets.length ? targets : [resolved(command.folder ?? project)];
    targets = starts.map((each) => join(each, "*"));
  }
  return targets.some((each) => each === project || !each.startsWith(join(project, sep)));
}

/**
 * Whether a variable could hold the flag or the path that this guard looks for.
 * @param {Command} command
 */
function isUnclear(command) {
  if (deletesATree(command)) return !command.is_literal || command.folder === null;
  return (command.runs("git", "push") || command.runs("git", "reset")) && !command.is_literal;
}

/**
 * `path`, and the files that it could match as a glob.
 * @param {string} path
 * @returns {string[]}
 */
function expanded(path) {
  if (!/[*?[]/.test(path)) return [path];
  const name = basename(path);
  const escaped = name.replace(/\[.+\]/, "*").replace(/[^\w*?]/g, "\\$&");
  const pattern = new RegExp(`^${escaped.replace(/[*?]+/g, ".*")}$`, "s");
  return expanded(dirname(path)).flatMap((folder) => {
    const entries = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
    const seen = entries.filter((each) => name.startsWith(".") || !each.startsWith("."));
    return [name, ...seen.filter((each) => pattern.test(each))].map((each) => join(folder, each));
  });
}

/**
 * `path` with symlinks followed, as far as it exists.
 * @param {string} path
 * @returns {string}
 */
function resolved(path) {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(resolved(dirname(path)), basename(path));
}

if (isMain(import.meta)) guard.run();
