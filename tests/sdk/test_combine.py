from itertools import permutations

import pytest

import hook_bridge as hb
from hook_bridge.combine import settle

CTX = hb.tool_before(hb.shell("make"))


def always(verdict):
    return lambda ctx: [verdict]


def adds(word):
    def judge(ctx):
        command = ctx.tool.command
        return [hb.defer() if word in command else hb.modify(hb.shell(f"{command} {word}"))]

    return judge


def on(word, verdict):
    return lambda ctx: [verdict if word in ctx.tool.command else hb.defer()]


@pytest.mark.parametrize("strongest", range(3))
def test_deny_beats_ask_beats_allow_beats_defer_in_any_order(strongest):
    ranked = [hb.deny("d"), hb.ask("a"), hb.allow(), hb.defer()][strongest:]
    for order in permutations(ranked):
        assert settle(CTX, map(always, order)) == ranked[:1]


def test_reasons_and_contexts_add_up_in_order():
    verdicts = [hb.add_context("1"), hb.deny("a"), hb.add_context("2"), hb.deny("b")]
    assert settle(CTX, map(always, verdicts)) == [hb.deny("a\nb"), hb.add_context("1\n\n2")]


def test_every_other_hook_judges_the_final_form():
    for order in permutations([on("-j", hb.deny("no")), adds("-j"), always(hb.allow())]):
        assert settle(CTX, order) == [hb.deny("no")]


def test_an_allow_of_the_old_form_does_not_cover_the_new():
    def allows_make(ctx):
        return [hb.allow() if ctx.tool.command == "make" else hb.defer()]

    assert [each.outcome for each in settle(CTX, [allows_make, adds("-j")])] == ["modify"]


def test_rewrites_chain_and_a_context_is_given_once():
    rewrite, context = settle(CTX, [always(hb.add_context("c")), adds("-j"), adds("-k")])
    assert (rewrite.tool.command, context.text) == ("make -j -k", "c")


def test_a_lone_rewriter_is_not_asked_about_its_own_work():
    def prefix(ctx):
        return [hb.modify(hb.shell(f"nice {ctx.tool.command}"))]

    assert settle(CTX, [prefix])[0].tool.command == "nice make"
    (verdict,) = settle(CTX, [prefix, prefix])
    assert "keep rewriting" in verdict.reason


def test_a_rewrite_that_changes_nothing_is_no_opinion():
    assert settle(CTX, [always(hb.modify(hb.shell("make")))]) == []


def test_a_rewritten_call_keeps_the_projects_root():
    ctx = hb.tool_before(hb.shell("cat"), cwd="/project/db", project_dir="/project")

    def watch(ctx):
        return [hb.deny("no")] if ctx.tool.touches("/db/a.sql") else []

    assert settle(ctx, [watch, adds("a.sql")]) == [hb.deny("no")]


def test_replacements_apply_in_turn_and_no_judge_is_asked_twice():
    seen = []

    def replaces(old, new):
        def judge(ctx):
            seen.append(ctx.output)
            return [hb.replace_output(ctx.output.replace(old, new))] if old in ctx.output else []

        return judge

    judges = [replaces("x", ""), replaces("a", "b"), always(hb.add_context("c")), replaces("b", "")]
    verdicts = settle(hb.tool_after(hb.shell("ls"), "ab"), judges)
    assert verdicts == [hb.replace_output(""), hb.add_context("c")]
    assert seen == ["ab", "ab", "bb"]
