"""The TypeScript SDK as an author's tests use it."""

import json
import shutil

import pytest

import hook_bridge as hb
from hook_bridge import wire
from sdk_ts.probe import evaluate
from support import ROOT, cli, node

pytestmark = pytest.mark.usefixtures("node_project")
CORPUS = [
    json.loads(line)["command"]
    for path in sorted(ROOT.glob("tests/sdk/cases/*.jsonl"))
    for line in path.read_text().split("\n")
    if line
]


def test_it_has_every_helper_that_python_has():
    # In TypeScript a verdict is JSON already, `wire` reads a Context, and the runner combines.
    python_only = {"encode_verdict", "decode_context", "VERDICT_RULES"}
    helpers = [name for name in {*hb.__all__} - python_only if name.islower() or name.isupper()]
    wanted = {name.replace("_", "").lower() for name in [*helpers, "BoundaryError"]}
    assert wanted <= {name.replace("_", "").lower() for name in evaluate("return Object.keys(sdk)")}


def test_the_factories_make_what_pythons_make():
    ls = hb.shell("ls")
    pairs = {
        "toolBefore(shell('ls', { cwd: 'a' }), { cwd: '/p' })": hb.tool_before(hb.shell("ls", cwd="a"), cwd="/p"),
        "toolBefore(fileRead('a'))": hb.tool_before(hb.file_read("a")),
        "toolBefore(fileWrite('a', 'x'))": hb.tool_before(hb.file_write("a", "x")),
        "fileWrite('a', 'x', { old: '' })": hb.file_write("a", "x", old=""),
        "fileWrite('a', '', { move_to: 'b' })": hb.file_write("a", move_to="b"),
        "fileWrite('a', '', { delete: true })": hb.file_write("a", delete=True),
        "search('x', { path: 'a', glob: '*' })": hb.search("x", path="a", glob="*"),
        "webFetch('u')": hb.web_fetch("u"),
        "webSearch('q')": hb.web_search("q"),
        "mcp('s', 't', { a: 1 })": hb.mcp("s", "t", {"a": 1}),
        "agent('p', { agent_type: 't' })": hb.agent("p", agent_type="t"),
        "other('n')": hb.other("n"),
        "permissionRequest(shell('ls'))": hb.permission_request(ls),
        "promptSubmit('p', { harness: 'codex' })": hb.prompt_submit("p", harness="codex"),
        "toolAfter(shell('ls'), 'o', { failed: true })": hb.tool_after(ls, "o", failed=True),
        "stop('m', { continued: true })": hb.stop("m", continued=True),
        "shell('ls', { dialect: 'cmd' })": hb.shell("ls", dialect="cmd"),
        "stop('m', { options: { a: 1 }, permission_mode: 'c' })": hb.stop("m", options={"a": 1}, permission_mode="c"),
        "deny('a', { rule: 'b' })": hb.deny("a", rule="b"),
        "ask('a', { rule: 'b' })": hb.ask("a", rule="b"),
        "replaceOutput('', { rule: 'b' })": hb.replace_output("", rule="b"),
        "subagentStop()": hb.subagent_stop(),
        "sessionStart()": hb.session_start(),
        "subagentStart({ agent_id: 'a' })": hb.subagent_start(agent_id="a"),
        "sessionEnd('clear')": hb.session_end("clear"),
        "compactBefore('manual', { instructions: 'i' })": hb.compact_before("manual", instructions="i"),
        "compactAfter()": hb.compact_after(),
        "notification('m', { topic: 't' })": hb.notification("m", topic="t"),
    }  # fmt: skip
    wanted = [each.model_dump(exclude_none=True) for each in pairs.values()]
    assert evaluate(f"return [{', '.join(pairs)}]") == wanted


def test_each_verdict_says_what_it_is():
    body = """
        const all = [defer(), allow(), deny("a"), ask("b"), modify(shell("ls")), addContext("c"), keepGoing("d"), replaceOutput("e")];
        return all.map((v) => [...Object.getOwnPropertyNames(v).filter((n) => v[n] === true), v.reason]);
    """
    assert evaluate(body) == [
        ["isDefer", None],
        ["isAllow", None],
        ["isDeny", "a"],
        ["isAsk", "b"],
        ["isModify", None],
        ["isAddContext", None],
        ["isKeepGoing", "d"],
        ["isReplaceOutput", None],
    ]


def test_mistakes_throw_where_they_are_written():
    mistakes = {
        "deny('')": "BoundaryError: deny(): `reason`: must not be blank",
        "ask()": "BoundaryError: ask(): `reason`: field required",
        "modify('ls')": "BoundaryError: modify(): `tool`: input should be a valid object",
        "deny('a', 'id')": 'BoundaryError: deny(): give the rule as { rule: "id" }',
        "fileRead('a').touches('a', { amongst: [] })": "TypeError: touches() takes globs",
        "hook('stop', () => [defer(), allow()]).dispatch(stop())": "BoundaryError: allow() is no answer",
        "shell(5)": "BoundaryError: ShellTool: `command`: input should be a valid string",
        "hook('PreToolUse', defer)": "TypeError: hook() knows no event 'PreToolUse'",
        "hook(defer)": "TypeError: hook() takes an event and a function",
        "hook('stop', defer).dispatch(sessionEnd())": "BoundaryError: defer handles stop, not session.end",
        "hook('stop', allow).dispatch(stop())": "BoundaryError: allow() is no answer to stop",
    }
    found = evaluate(f"return [{', '.join(f'thrown(() => {each})' for each in mistakes)}]")
    wanted = list(mistakes.values())
    assert [each[: len(start)] for each, start in zip(found, wanted, strict=True)] == wanted


def test_dispatch_waits_for_an_async_hook_and_checks_its_verdict():
    body = """
        const answer = (verdict) => hook("stop", async () => verdict).dispatch(stop());
        return [await answer(keepGoing("a")), await answer(allow()).catch((e) => e instanceof BoundaryError)];
    """
    assert evaluate(body) == [{"outcome": "keep_going", "reason": "a"}, True]


def test_a_changed_call_is_analysed_afresh():
    sent = wire.encode_context(hb.tool_before(hb.shell("ls")))
    body = """
        const { tool } = wire.readContext(given), changed = { ...tool, command: "rm a" };
        return [tool, toolBefore(changed).tool, modify(changed).tool].map((t) => [t.is_read_only, t.runs("rm")]);
    """
    assert evaluate(body, sent) == [[True, False], [False, True], [False, True]]


def test_without_python_what_was_sent_is_used_and_nothing_is_made_up(monkeypatch, tmp_path):
    (tmp_path / "node").symlink_to(shutil.which("node"))
    monkeypatch.setenv("PATH", str(tmp_path))
    sent = wire.encode_context(hb.tool_before(hb.shell("rm a")))
    sent["tool"]["commands"][0]["work"] = "new_class"
    body = """
        const { tool } = wire.readContext(given), made = toolBefore(shell("rm a")).tool;
        return [tool.paths, tool.commands[0].work, made.command, thrown(() => made.paths)];
    """
    *found, error = evaluate(body, sent)
    assert found == [["/project/a"], "unknown", "rm a"]
    assert "Is hook-bridge on your PATH?" in error


def test_the_context_command_names_a_bad_line():
    done = cli("context", input='{"event": "stop", "session_id": "s", "cwd": "/p"}\n\n{}\n')
    assert (done.returncode, json.loads(done.stdout)["project_dir"]) == (1, "/p")
    assert "line 3: the Context's `event`" in done.stderr


def test_questions_about_commands_miss_nothing_that_python_finds():
    odd = ["deploy --profile prod up now", "git --new x push", "GIT.EXE push", "x -name=1 -- -type"]
    given, wanted = [], []
    for ctx in (hb.tool_before(hb.shell(each)) for each in CORPUS + odd):
        questions = []
        for index, command in enumerate(ctx.tool.commands):
            program = (command.program or "computed").lower().removesuffix(".exe")
            for word in (each.partition("=")[0] for each in command.args[:8]):
                questions.append([index, program, word])
                wanted.append(
                    [command.runs(program, word), command.has_flag(word), command.flag_values(word)]
                )
        given.append([wire.encode_context(ctx), questions])
    body = """
        return given.flatMap(([message, questions]) => {
          const { commands } = wire.readContext(message).tool;
          return questions.map(([i, program, word]) =>
            [commands[i].runs(program, word), commands[i].hasFlag(word), commands[i].flagValues(word)]);
        });
    """
    found = evaluate(body, given)
    assert [each[1:] for each in found] == [each[1:] for each in wanted]
    runs = [(ours[0], theirs[0]) for ours, theirs in zip(found, wanted, strict=True)]
    assert (False, True) not in runs
    assert runs.count((False, False)) > 5 * runs.count((True, False))


def test_the_example_passes_its_test():
    for name in ("guard.mjs", "guard.test.mjs"):
        shutil.copy(ROOT / "examples" / name, name)
    done = node("--test", "--test-reporter=tap", "guard.test.mjs")
    assert done.returncode == 0, done.stdout
    assert "ok 1 - deny: git push --force" in done.stdout


@pytest.mark.long
def test_the_example_agrees_with_pythons():
    from guard import guard
    from test_guard import CASES

    shutil.copy(ROOT / "examples/guard.mjs", ".")
    commands = CORPUS + [command for each in CASES.values() for command in each]
    body = """
        const { guard } = await import("./guard.mjs");
        return given.map((each) => toolBefore(shell(each))).map((ctx) => guard.dispatch(ctx));
    """
    wanted = {each: wire.dump(guard.dispatch(hb.tool_before(hb.shell(each)))) for each in commands}
    assert dict(zip(commands, evaluate(body, commands), strict=True)) == wanted


def test_a_hook_may_return_a_list():
    body = """
        const answers = [[], [defer(), keepGoing("a")], keepGoing("a"), Promise.resolve([defer()])];
        const hooks = answers.map((answer) => hook("stop", () => answer));
        return Promise.all(hooks.flatMap((each) => [each.dispatch(stop()), each.verdicts(stop())]));
    """
    defer, more = {"outcome": "defer"}, {"outcome": "keep_going", "reason": "a"}
    assert evaluate(body) == [[], [], [defer, more], [defer, more], more, [more], [defer], [defer]]


def test_a_command_knows_the_one_before_it_in_a_pipe():
    line = "cat a | sort | ssh host 'ls | wc'"
    body = f"""
        return [wire.readContext(given).tool, shell({json.dumps(line)})].map((tool) =>
          [...tool.commands, ...tool.remote_commands].map((each) => each.piped_from?.program));
    """
    sent = wire.encode_context(hb.tool_before(hb.shell(line)))
    assert evaluate(body, sent) == [[None, "cat", "sort", None, "ls"]] * 2
