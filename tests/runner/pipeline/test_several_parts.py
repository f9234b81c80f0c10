"""A call that names several URLs or paths is judged for each of them."""

import pytest

from support import run_runner, write, write_hook

GOOD, BAD = "https://example.com/good", "https://example.com/secret"


def gemini(name, **arguments):
    call = {"hook_event_name": "BeforeTool", "tool_name": name, "tool_input": arguments}
    return {"harness": "gemini-cli", "data": call | {"session_id": "s", "cwd": "/p"}}


def copilot(name, **arguments):
    call = {"toolName": name, "toolArgs": arguments, "sessionId": "s", "cwd": "/p"}
    return {"harness": "copilot-cli", "data": call}


def reply(*arguments, harness, data):
    event = data.get("hook_event_name", "preToolUse")
    return run_runner("--event", event, *arguments, harness=harness, data=data).reply


CALLS = {
    "urls": lambda *names: gemini(
        "web_fetch", prompt=" and ".join(f"https://example.com/{name}" for name in names)
    ),
    "files": lambda *names: gemini("read_many_files", include=list(names)),
    "folders": lambda *names: copilot("grep", pattern="x", paths=list(names)),
}


@pytest.mark.parametrize("make", CALLS.values(), ids=CALLS)
def test_one_bad_part_denies_the_call(project, make):
    body = """
    names = [getattr(ctx.tool, "url", ""), *ctx.tool.paths]
    return deny("REFUSED") if any(name.endswith("/secret") for name in names) else defer()
    """
    hook = write_hook("guard.py", body)
    assert reply(hook, **make("a", "b")) == {}
    for names in (["secret", "a"], ["a", "b", "secret"], ["secret"]):
        assert "REFUSED" in reply(hook, **make(*names)).values()


@pytest.mark.parametrize("make", CALLS.values(), ids=CALLS)
def test_a_claude_style_script_sees_each_part(project, make):
    write("guard.sh", "if grep -q secret; then echo REFUSED >&2; exit 2; fi")
    script = ["--script=claude-code:PreToolUse", "--matcher=WebFetch|Read|Grep", "sh guard.sh"]
    assert reply(*script, **make("a", "b")) == {}
    assert "REFUSED" in reply(*script, **make("a", "secret")).values()


def test_a_rewrite_of_one_part_denies_and_does_not_drop_the_rest(project):
    body = f"return modify(web_fetch({GOOD!r})) if ctx.tool.url == {BAD!r} else defer()"
    answer = reply(write_hook("guard.py", body), **CALLS["urls"]("secret", "other"))
    assert answer["decision"] == "deny"
    assert "hookSpecificOutput" not in answer


def test_an_empty_list_is_still_judged(project):
    hook = write_hook("guard.py", "return deny('REFUSED')")
    assert "REFUSED" in reply(hook, **CALLS["folders"]()).values()
