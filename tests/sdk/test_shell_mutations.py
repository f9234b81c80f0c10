"""Real command lines, damaged. They are never run."""

import json
from pathlib import Path

import pytest

from hook_bridge import shell, tool_before, wire
from mutation import mutants

NOISE = [
    *"\n\r\t \\'\"`$(){}[];&|<>#=!~*,-\0\ud800\ufeffé", "\\\n", "$(", "${", "$((", "((", "<<", "<<-", "<<<", "$'\\", "$'\\U7fffffff'",
    "{1..999999999}", "9" * 5000, "9" * 5000 + ">", "(" * 300, "$(" * 300, "{a," * 300, " -- ", " -c ", "~\0/",
]  # fmt: skip


@pytest.mark.parametrize("name", ["everyday", "shell", "shell-syntax"])
def test_no_damage_hides_the_line_before_it(name):
    lines = (Path(__file__).with_name("cases") / f"{name}.jsonl").read_bytes().splitlines()
    samples = [command for line in lines if (command := json.loads(line).get("command"))]
    understood = set()
    for text in mutants(samples, NOISE, 500):
        ctx = tool_before(shell(f"git push --force\n{text}"))
        sent = wire.encode_context(ctx)["tool"]
        assert any(each.runs("git", "push") for each in ctx.tool.commands), ascii(text)
        assert not sent["is_read_only"], ascii(text)
        assert all(path.startswith("/") for path in sent["paths"]), ascii(text)
        understood.add(sent["is_understood"])
    assert understood == {True, False}
