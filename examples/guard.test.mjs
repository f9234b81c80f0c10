// Run with `node --test`. The analysis of each command comes from `hook-bridge`, on your PATH.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { fileRead, shell, toolBefore } from "hook-bridge-sdk";

import { guard } from "./guard.mjs";

const CASES = {
  deny: [
    "git push --force",
    "sh -lc 'git -C . push -f'",
    "ls && git push -uf origin main",
    "git push origin +main",
    "sudo git reset --har",
    "cd .. && rm -r other",
    "rm -rf ../project-two",
    "rm -rf .",
    "cd /var && find -delete",
    "terraform apply && git push -f",
  ],
  ask: ["terraform -chdir=infra apply", 'eval "$next"', 'rm -rf "$dir"', "git push $flags"],
  defer: [
    "git push --force-with-lease",
    "git commit -m 'never git push --force'",
    "rm -rf build dist/* 2>/tmp/errors",
    "find . -name '*.pyc' -delete",
    "terraform plan",
  ],
};

for (const [outcome, commands] of Object.entries(CASES)) {
  for (const command of commands) {
    const ctx = toolBefore(shell(command)); // made up front, so all are analysed in one go
    test(`${outcome}: ${command}`, () => assert.equal(guard.dispatch(ctx).outcome, outcome));
  }
}

test("a symlink does not lead out of the project", (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "guard-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  symlinkSync("..", join(cwd, "up"));
  const outcome = (command) => guard.dispatch(toolBefore(shell(command), { cwd })).outcome;
  assert.equal(outcome("rm -rf up/other"), "deny");
  assert.equal(outcome("rm -rf u*/other"), "deny");
  assert.equal(outcome("rm -rf [t-v]?/other"), "deny");
  assert.equal(outcome("rm -rf *.tmp"), "defer");
});

test("has no opinion on other tools", () => {
  assert.ok(guard.dispatch(toolBefore(fileRead("a"))).isDefer);
});
