"""The tarball, as npm installs it: its files, its types, and the page that documents it."""

import json
import re
import shutil
import subprocess

import pytest

from hook_bridge import CONTRACT_VERSION
from hook_bridge_codegen import node_tools
from support import ROOT, node, read_json, run_runner, write

pytestmark = pytest.mark.usefixtures("node_project")
TOOLS = node_tools.FOLDER / "node_modules"
SOUND = """
import { addContext, defer, deny, hook, isMain, keepGoing, modify, replaceOutput, run, shell, stop, toolBefore } from "hook-bridge-sdk";
import type { StopContext, StopVerdict, ToolBeforeVerdict } from "hook-bridge-sdk";

const narrows = hook("tool.before", (ctx) => {
  if (ctx.tool.kind === "shell" && ctx.tool.commands.some((each) => each.runs("ls"))) {
    return deny(ctx.tool.command.toUpperCase() + ctx.cwd);
  }
  if (ctx.tool.kind === "file_write") return deny(`${ctx.tool.changes[0]?.path} ${ctx.tool.paths}`);
  if (ctx.tool.kind === "web_fetch") return modify({ ...ctx.tool, url: "about:blank" });
  if (ctx.tool.kind === "file_read") return modify({ kind: "file_read", path: "a" });
  return defer();
});
const waits = hook("stop", async (ctx: StopContext): Promise<StopVerdict> => keepGoing(ctx.cwd));
const mixed = hook("stop", async (ctx) => (ctx.continued ? defer() : keepGoing("more")));
const both = hook(["session.start", "prompt.submit"], (ctx) =>
  addContext(ctx.event === "prompt.submit" ? ctx.prompt : ctx.source),
);
const several = hook("tool.before", ({ tool }) =>
  tool.touches("a", ["b"], { among: tool.writes }) ? [deny("a", { rule: "b" }), addContext("c")] : [],
);
const either = hook("tool.before", async ({ tool }) => {
  if (tool.kind === "shell") return [addContext(tool.commands[0]?.piped_from?.env.A ?? tool.dialect)];
  return tool.kind === "file_write" ? deny(tool.changes[0]?.newText() ?? "gone") : defer();
});
const hides = hook("tool.after", (ctx) => replaceOutput(ctx.model ?? String(ctx.options.text)));

export async function lists(ctx = toolBefore(shell("ls"))): Promise<ToolBeforeVerdict[]> {
  return [...several.dispatch(ctx), ...narrows.verdicts(ctx), ...(await either.verdicts(ctx))];
}
export async function uses(): Promise<(string | undefined)[]> {
  const verdict: ToolBeforeVerdict = narrows.dispatch(toolBefore(shell("ls")));
  return [verdict.isDeny ? verdict.reason.trim() : verdict.reason, (await waits.dispatch(stop())).reason];
}
if (isMain(import.meta)) run(narrows, waits, mixed, both, several, either, hides);
"""
WRONG = [
    'hook("stop", () => deny("x"));',
    'hook("stop", async () => deny("x"));',
    'hook("tool.before", () => keepGoing("x"));',
    'hook("tool.before", (ctx) => deny(ctx.tool.command));',
    'hook("tool.before", (ctx) => { if (ctx.cwd) return defer(); });',
    'hook("tool.before", (ctx: StopContext) => defer());',
    'hook("PreToolUse", () => defer());',
    'hook(["session.start", "stop"], () => deny("x"));',
    "narrows.dispatch(stop());",
    "waits.dispatch(stop()).isDefer;",
    'shell("ls").paths.push("a");',
    'modify({ kind: "shell" });',
    "deny();",
    'deny("x", "id");',
    'hook("stop", () => [defer(), deny("x")]);',
    'hook("tool.before", () => replaceOutput("x"));',
    'several.dispatch(toolBefore(shell("ls"))).isDeny;',
]


def tsc(*arguments):
    command = [TOOLS / ".bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022"]
    return subprocess.run([*command, *arguments], capture_output=True, text=True)


def test_it_is_one_module_with_its_types_and_no_dependency(node_project):
    [folder] = node_project.glob("node_modules/[!.]*")
    manifest = read_json(folder / "package.json")
    assert (manifest["name"], manifest["version"]) == ("hook-bridge-sdk", CONTRACT_VERSION)
    assert [key for key in manifest if "ependencies" in key] == ["devDependencies"]
    assert [each.name for each in folder.rglob("*.js")] == ["index.js"]


def test_a_typescript_hook_compiles_with_no_other_types_and_runs():
    done = tsc(write("guard.mts", SOUND))
    assert done.returncode == 0, done.stdout
    assert run_runner("node guard.mjs").denial == "LS/p"


def test_each_mistake_fails_in_the_type_checker():
    done = tsc("--noEmit", write("guard.mts", SOUND + "\n".join(WRONG)))
    lines = (SOUND.lstrip() + "\n".join(WRONG)).splitlines()
    faulted = {int(number) for number in re.findall(r"(?m)^guard.mts\((\d+),", done.stdout)}
    assert [lines[number - 1] for number in sorted(faulted)] == WRONG


def test_the_example_passes_the_type_checker():
    shutil.copy(ROOT / "examples/guard.mjs", ".")
    types = ["--typeRoots", TOOLS / "@types", "--types", "node"]
    done = tsc("--noEmit", "--allowJs", "--checkJs", *types, "guard.mjs")
    assert done.returncode == 0, done.stdout


def test_the_code_in_the_manual_passes_its_test():
    page = (ROOT / "docs/typescript.md").read_text()
    blocks = re.findall(r"```js\n(// (\S+)\n.*?)```", page, re.DOTALL)
    assert [write(name, code) for code, name in blocks] == ["guard.mjs", "guard.test.mjs"]
    done = node("--test", "guard.test.mjs")
    assert done.returncode == 0, done.stdout
    assert json.loads(node("guard.mjs", "--events").stdout) == ["tool.before"]
