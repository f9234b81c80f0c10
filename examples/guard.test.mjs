// Run with `node --test`. The analysis of each command comes from `hook-bridge`, on your PATH.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fileRead, shell, toolBefore } from "hook-bridge-sdk";

import { guard } from "./guard.mjs";

const CASES = {
  deny: ["git push --force", "sh -lc 'git -C . push -f'", "git push origin +main"],
  defer: ["git push --force-with-lease", "git commit -m 'never git push --force'"],
};

for (const [outcome, commands] of Object.entries(CASES)) {
  for (const command of commands) {
    const ctx = toolBefore(shell(command)); // made up front, so all are analysed in one go
    test(`${outcome}: ${command}`, () => assert.equal(guard.dispatch(ctx).outcome, outcome));
  }
}

test("has no opinion on other tools", () => {
  assert.ok(guard.dispatch(toolBefore(fileRead("a"))).isDefer);
});
