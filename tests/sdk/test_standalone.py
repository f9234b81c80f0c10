"""What a file of several hooks prints, when it is run as a program."""

import io
import json
import sys

import pytest

import hook_bridge as hb
from hook_bridge import wire


@pytest.fixture
def printed(monkeypatch, capsys):
    def printed(ctx, *judges):
        def as_hook(judge):
            def function(ctx: hb.Context):
                return judge(ctx)

            return hb.hook(function)

        monkeypatch.setattr(sys, "stdin", io.StringIO(json.dumps(wire.dump(ctx))))
        hb.run(*map(as_hook, judges))
        return json.loads(capsys.readouterr().out)

    return printed


LS = hb.tool_before(hb.shell("ls"), options={"word": "no"})


def test_an_empty_list_is_no_opinion(printed):
    assert printed(LS, lambda ctx: []) == {"outcome": "defer"}


def test_a_list_adds_up_with_the_other_hooks_verdicts(printed):
    judges = lambda ctx: [hb.ask("a"), hb.deny("b")], lambda ctx: hb.deny(ctx.options["word"])
    assert printed(LS, *judges) == {"outcome": "deny", "reason": "b\nno"}


def test_named_rules_stay_apart_so_that_one_which_is_off_hides_no_other(printed):
    verdicts = [hb.deny("a", rule="one"), hb.deny("b"), hb.ask("c", rule="two")]
    found = printed(LS, lambda ctx: verdicts, lambda ctx: hb.defer())
    assert found == [hb.encode_verdict(each) for each in verdicts]


def test_replacements_apply_in_turn(printed):
    judges = [lambda ctx, end=end: hb.replace_output(ctx.output + end) for end in "bc"]
    found = printed(hb.tool_after(hb.shell("ls"), "a"), *judges)
    assert found == {"outcome": "replace_output", "text": "abc"}
