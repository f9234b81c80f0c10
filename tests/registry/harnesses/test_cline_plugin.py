"""Our Cline plugin in Node, with a stand-in for the runner, where a live run cannot steer it."""

import json
import subprocess
from pathlib import Path

import pytest

from hook_bridge_registry.harnesses.formats import plugin_file
from support import need_node

PARTS = Path(plugin_file.__file__).with_name("plugins")
# Each entry answers only when the story says so, and the plugin waits for none.
STAGE = """
const asked = [];
ENTRIES.push(...["beforeTool", "afterTool"].map((event) => ({ event })));
run = (_, payload) => new Promise((answer) => asked.push({ payload, answer }));
plugin.setup({ registerMessageBuilder() {} }, { cwd: ".", onDispose() {} });
const call = (id, iteration, input = { commands: ["ls"] }) => ({
  toolCall: { toolName: "run_commands", toolCallId: id },
  snapshot: { runId: "run", iteration, messages: [] },
  input,
});
const before = (...each) => plugin.hooks.beforeTool(call(...each));
const after = (id, output) => plugin.hooks.afterTool({ ...call(id), result: { output } });
const told = async (id, content) =>
  (await build([{ role: "user", content: [{ tool_use_id: id, content }] }]))[0].content[0].content;
const latePass = async (id) => {
  await after(id, { error: (await before(id, 1)).reason });
  asked[0].answer({});
};
"""


def tell(story):
    need_node()
    program = "\n".join((PARTS / f"{name}.js").read_text() for name in ("core", "cline"))
    program = program.replace("export default", "const plugin =")
    program = program.replace("1_500", "10").replace("55_000", "10")
    ending = f"console.log(JSON.stringify(await (async () => {{ {story} }})()));"
    command = ["node", "--input-type=module", "-e", program + STAGE + ending]
    return json.loads(subprocess.check_output(command, timeout=60))


@pytest.mark.parametrize(("step", "is_judged_again"), [(2, False), (3, True), (1, True)])
def test_a_late_pass_is_only_for_the_next_step(step, is_judged_again):
    story = f"await latePass('a'); return [!!(await before('b', {step})).skip, asked.length];"
    assert tell(story) == [is_judged_again, 1 + is_judged_again]


def test_a_late_pass_lets_one_call_run():
    story = """
    await latePass("a");
    const twins = [await before("b", 2), await before("c", 2)];
    return twins.map((each) => !!each.skip);
    """
    assert tell(story) == [False, True]


def test_a_hook_that_outlasts_the_builder_too_is_not_started_again():
    story = """
    const { reason } = await before("a", 1);
    await after("a", { error: reason });
    const first = await told("a", reason);
    const { skip } = await before("b", 2);
    asked[0].answer({ refuse: "NO" });
    return [first, skip, await told("b", reason), asked.length];
    """
    first, *rest = tell(story)
    assert "same call again" in first
    assert rest == [True, '{"error":"NO"}', 1]


def test_output_is_withheld_until_the_hooks_have_seen_it():
    story = """
    await latePass("a");
    await before("b", 2);
    const { output } = (await after("b", [{ query: "ls", result: "ORIGINAL", success: true }])).result;
    const early = await told("b", output);
    asked[1].answer({ replace: "MASKED" });
    return [output, early, await told("b", output)];
    """
    stored, early, late = tell(story)
    assert stored == early
    assert "withheld" in early
    assert late == [{"query": "ls", "result": "MASKED", "success": True}]


@pytest.mark.parametrize(
    "story",
    [
        "return plugin.hooks.beforeTool({});",
        "run = () => { throw new Error(); }; return before('a', 1);",
    ],
)
def test_a_fault_of_its_own_refuses_the_call(story):
    verdict = tell(story)
    assert (verdict["skip"], "hook-bridge doctor" in verdict["reason"]) == (True, True)
