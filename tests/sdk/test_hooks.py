import asyncio

import pytest

import hook_bridge as hb
from hook_bridge import BoundaryError, hook


@hook
def guard(ctx: hb.ToolBeforeContext) -> hb.ToolBeforeVerdict:
    return hb.deny("no") if ctx.tool.kind == "shell" else hb.defer()


def test_dispatch_gives_the_verdict():
    verdict = guard.dispatch(hb.tool_before(hb.shell("ls")))
    assert (verdict.is_deny, verdict.reason) == (True, "no")
    assert (guard.name, guard.events) == ("guard", ("tool.before",))


@pytest.mark.parametrize(
    ("verdict", "flag", "reason"),
    [
        (hb.allow(), "is_allow", None),
        (hb.defer(), "is_defer", None),
        (hb.deny("r"), "is_deny", "r"),
        (hb.ask("r"), "is_ask", "r"),
        (hb.keep_going("r"), "is_keep_going", "r"),
        (hb.add_context("t"), "is_add_context", None),
        (hb.modify(hb.shell("ls")), "is_modify", None),
        (hb.replace_output(""), "is_replace_output", None),
    ],
)
def test_each_verdict_has_one_flag(verdict, flag, reason):
    flags = [name for name in dir(type(verdict)) if name.startswith("is_")]
    assert [name for name in flags if getattr(verdict, name)] == [flag]
    assert verdict.reason == reason


@pytest.mark.parametrize("helper", [hb.deny, hb.ask, hb.keep_going, hb.add_context])
@pytest.mark.parametrize("text", ["", " \n", None, 5])
def test_a_blank_reason_fails_where_it_is_written(helper, text):
    with pytest.raises(BoundaryError, match=helper.__name__):
        helper(text)


def test_a_reason_may_quote_a_lone_surrogate():
    assert hb.deny("no \udc80").reason == "no ?"


@pytest.mark.parametrize("answer", [None, "deny", {"outcome": "deny"}, hb.deny, hb.allow()])
def test_what_is_no_answer_to_the_event_is_refused(answer):
    @hook
    def wrong(ctx: hb.StopContext):
        return answer

    with pytest.raises(BoundaryError, match=r"no answer to stop, which takes keep_going\(\)"):
        wrong.dispatch(hb.stop())


def test_a_rewrite_keeps_the_kind():
    @hook
    def rewrite(ctx: hb.ToolBeforeContext):
        return hb.modify(hb.file_read("a"))

    with pytest.raises(BoundaryError, match="shell call into a file_read"):
        rewrite.dispatch(hb.tool_before(hb.shell("ls")))


def test_a_context_of_another_event_is_refused():
    with pytest.raises(BoundaryError, match=r"guard handles tool\.before, not stop"):
        guard.dispatch(hb.stop())


def test_an_async_hook_works_outside_and_inside_a_loop():
    @hook
    async def slow(ctx: hb.StopContext):
        await asyncio.sleep(0)
        return hb.keep_going("more")

    async def inside():
        return slow.dispatch(hb.stop())

    assert slow.dispatch(hb.stop()) == asyncio.run(inside()) == hb.keep_going("more")


def test_the_event_is_read_from_text_annotations_and_unions():
    @hook
    def both(ctx: "StopContext | hb.SubagentStopContext") -> "NotImported":  # noqa: F821
        return hb.defer()

    @hook
    def every(ctx: hb.Context):
        return hb.defer()

    assert both.events == ("stop", "subagent.stop")
    assert every.events == tuple(hb.EVENTS)


@pytest.mark.parametrize("function", [lambda ctx: None, lambda: None])
def test_a_hook_must_say_its_event(function):
    with pytest.raises(TypeError, match="annotate its parameter"):
        hook(function)


def test_only_a_hook_of_one_event_has_an_event():
    @hook
    def both(ctx: hb.StopContext | hb.SubagentStopContext):
        return hb.defer()

    assert guard.event == "tool.before"
    with pytest.raises(AttributeError, match=r"both handles stop, subagent\.stop: use `events`"):
        _ = both.event


def test_there_is_a_factory_for_each_event_and_kind():
    tools = [
        hb.shell("ls"),
        hb.file_read("a"),
        hb.file_write("a", "text"),
        hb.search("x"),
        hb.web_fetch("https://example.com"),
        hb.web_search("x"),
        hb.mcp("server", "tool"),
        hb.agent("x"),
        hb.other("plan"),
    ]
    assert all(callable(getattr(hb, tool.kind)) for tool in tools)
    assert len({tool.kind for tool in tools}) == 9
    for name, event in hb.EVENTS.items():
        assert event.context.event == name
        fields = event.context.model_fields
        needed = tools[:1] if "tool" in fields else ["hi"] if "prompt" in fields else []
        ctx = getattr(hb, name.replace(".", "_"))(*needed, cwd="/here")
        assert (ctx.event, ctx.cwd, ctx.project_dir, ctx.native) == (name, "/here", "/here", {})


@pytest.mark.parametrize(
    ("tool", "paths"),
    [
        (hb.shell("cat .env"), ["/p/.env"]),
        (hb.shell("cat .env", cwd="sub"), ["/p/sub/.env"]),
        (hb.file_read("sub/../.env"), ["/p/.env"]),
        (hb.file_write(".env", move_to="/tmp/x"), ["/p/.env", "/tmp/x"]),
        (hb.file_write(".env", delete=True), ["/p/.env"]),
        (hb.search("KEY"), ["/p"]),
        (hb.search("KEY", path="sub", glob=".env*"), ["/p/sub", "/p/sub/.env*"]),
        (hb.web_fetch("https://example.com/.env"), []),
        (hb.web_fetch("file://[/p/%2Eenv"), ["/p/.env"]),
        (
            hb.mcp("fs", "read", {"paths": [".env"], "text": "a", "to": {"filePath": "/b"}}),
            ["/p/.env", "/b"],
        ),
        (hb.other("open", {"uri": "file:///p/.env"}), ["/p/.env"]),
        (hb.agent("read .env"), []),
        (hb.web_search(".env"), []),
    ],
)
def test_every_kind_names_its_absolute_paths(tool, paths):
    assert hb.tool_before(tool, cwd="/p").tool.paths == paths


@pytest.mark.parametrize("helper", [hb.deny, hb.ask, hb.replace_output])
def test_a_verdict_may_name_its_rule(helper):
    assert hb.encode_verdict(helper("text", rule="a.b"))["rule"] == "a.b"
    assert "rule" not in hb.encode_verdict(helper("text"))
    with pytest.raises(BoundaryError, match="`rule`: must not be blank"):
        helper("text", rule=" ")


LS = hb.tool_before(hb.shell("ls"))
TWO = [hb.ask("a", rule="one"), hb.add_context("b")]


def answering(answer):
    @hook
    def answers(ctx: hb.ToolBeforeContext):
        return answer

    return answers


@pytest.mark.parametrize("answer", [TWO, tuple(TWO), [], [hb.defer()]])
def test_a_hook_may_return_a_list(answer):
    assert answering(answer).dispatch(LS) == answering(answer).verdicts(LS) == list(answer)


def test_verdicts_is_a_list_for_one_verdict_and_for_an_async_hook():
    @hook
    async def waits(ctx: hb.ToolBeforeContext):
        return TWO

    assert (guard.verdicts(LS), waits.verdicts(LS)) == ([hb.deny("no")], TWO)


@pytest.mark.parametrize("item", [None, [hb.defer()], hb.keep_going("r"), hb.replace_output("t")])
def test_each_verdict_in_a_list_is_checked(item):
    with pytest.raises(BoundaryError, match=r"is no answer to tool\.before"):
        answering([hb.deny("no"), item]).dispatch(LS)


@pytest.mark.parametrize(
    ("name", "value", "default"),
    [
        ("options", {"level": 2}, {}),
        ("permission_mode", "plan", None),
        ("model", "m", None),
    ],
)
def test_the_factories_take_a_setting(name, value, default):
    for ctx in (hb.tool_before(hb.shell("ls"), **{name: value}), hb.stop(**{name: value})):
        assert getattr(ctx, name) == value
    assert getattr(LS, name) == default
