// Deny a force-push, however the command is spelt. The same hook as guard.py.

import { defer, deny, hook, isMain } from "hook-bridge-sdk";

export const guard = hook("tool.before", ({ tool }) => {
  if (tool.kind === "shell" && tool.commands.some(isForcePush)) {
    return deny("A force-push can destroy others' work. Use --force-with-lease.");
  }
  return defer();
});

/** @param {import("hook-bridge-sdk").Command} command */
function isForcePush(command) {
  if (!command.runs("git", "push")) return false;
  const refspecsForce = command.operands.some((each) => each.startsWith("+"));
  return refspecsForce || command.hasFlag("-f", "--force", "--mirror");
}

if (isMain(import.meta)) guard.run();
