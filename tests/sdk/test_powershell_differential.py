"""PowerShell lines, against what PowerShell's own parser finds in them. They are never run."""

# ruff: noqa: RUF001 (PowerShell takes typographic quotes and dashes)

import json
import os
import random
import re
from pathlib import Path

import pytest

from hook_bridge import shell
from sdk.powershell_parser import parse, silent_misses

HERE = Path(__file__).parent
ROUNDS = int(os.environ.get("DIFFERENTIAL_ROUNDS", "250"))
# In these, `§` stands for a script, `¤` for a pipeline, `¢` for one command and `¬` for a word.
PLAIN = [
    "x", "-Force", "-a:b", "-a:$v", "-a: b", "a\\b.c", ".\\", "'q r'", "'it''s'", '"s t"', '"a""b"', '"`""',
    "a` b", "$v", '"$v"', "${v}", "$env:A\\b", "$v.a", "$v[0]", "*.py", "a#b", "a$", "a,b", "a, b", "@v", "1",
    "1kb", "--format=%h", "--", "-", "/s", "a=b", "a>b", "2>&1", ">$null", "> f", "*>>f", "`\n y", "<# ; #>",
    "'$(no)'", "`$(1)", "“a;b”", "‘a;b’", "–Path", "else", "if", "[a]", "é", "@'\nit's $(no)\n'@",
    "a'b;c'd", "!", "%", "?", "$_", "$?", "@()", "@{}", "-Dx.y=1", "a@b", "..", "--% a;b",
]  # fmt: skip
WORDS = [
    "$(§)", "(¤)", "@(§)", '"$(¢)"', '"a $(¢) b"', "a$(¢)b", "{§}", "{ § }", "@{a=¤}", "@{ a = 1; 'b' = {§} }",
    "(¤).a", "$v.a((¤))", "$v[(¤)]", "-a:(¤)", "-a:{§}", '@"\n$(¢) "\n"@', "a,(¤)", ">$(¢)", "'a'.b((¤))",
]  # fmt: skip
SHAPES = [
    "§; §", "§\n§", "§\r\n§", "¤ && ¤", "¤ ||\n¤", "¢ |\n¢", "¢\n| ¢", "¤ &\n§", "& {§}", ". { § }", "$v = ¤",
    "$v += ¤", "$v, $w = ¤", "[int]$v = ¤", "$v.a = ¤", "if (¤) {§}", "if(¤){§}elseif(¤){§}else{§}",
    "if (¤)\n{\n§\n}\nelse\n{§}", "while (¤) {§}", "do {§} while (¤)", "do {§}\nuntil (¤)", "for (¤;¤;¤) {§}",
    "for ($i=0; $i -lt 2; $i++) {§}", "foreach ($v in ¤) {§}", ":a foreach($v in 1,2){§; break a}",
    "switch (¤) { a {§} {§} {§}\n default {§} }", "switch -regex ($v) {'a' {§}}", "try {§} catch {§}",
    "try {§} catch [Exception] {§} finally {§}", "trap {§}", "function f {§}", "function f($a, $b = (¤)) {§}",
    "& { param([string]$a = $(§)) § }", "& { begin {§} end {§} }", "return ¤", "throw (¤)", "-not (¤)", "!(¤)",
    "(¤) -eq (¤)", "1 + (¤)", "$v ? (¤) : (¤)", "$v ?? (¤)", "[math]::Abs((¤))", "(¤).Where{§}", "'a' | ¢",
    "1..2|¢", "¢ # it's $(no)\n§", "<# a #>§", "$v = if (¤) {§} else {§}", "[pscustomobject]@{a=¤\nb=¤}",
    "& ¢", "$v > f", "(¤) 2>&1 | ¢", "$v.\na((¤))",
]  # fmt: skip
NOISE = [*"\n\r\\'\"`$(){};&|<>#@,.-[]=: \t“‘\xa0", "`\n", "$(", "${", "<#", "#>", "''", '""', "--%", "@'\n", "\n'@"]  # fmt: skip


class Writer:
    def __init__(self, seed):
        self.random, self.count = random.Random(seed), 0

    def script(self, depth):
        if depth <= 0 or self.random.random() < 0.3:
            return self.command(depth)
        return self.filled(self.random.choice(SHAPES), depth - 1)

    def pipeline(self, depth):
        return " | ".join(self.command(depth) for _ in range(self.random.choice([1, 1, 2])))

    def command(self, depth):
        self.count += 1
        name = self.random.choice(["p{}", "p{}", "P{}.exe", ".\\p{}", "p`{}"]).format(self.count)
        return " ".join([name, *(self.word(depth) for _ in range(self.random.randrange(3)))])

    def word(self, depth):
        if depth <= 0 or self.random.random() < 0.7:
            return self.random.choice(PLAIN)
        return self.filled(self.random.choice(WORDS), depth - 1)

    def filled(self, shape, depth):
        makers = {"§": self.script, "¤": self.pipeline, "¢": self.command, "¬": self.word}
        return re.sub("[§¤¢¬]", lambda mark: makers[mark[0]](depth), shape)

    def damaged(self, text):
        for _ in range(self.random.choice([1, 1, 2])):
            at = self.random.randrange(len(text) + 1)
            noise = self.random.choice(["", self.random.choice(NOISE), self.random.choice(NOISE)])
            text = text[:at] + noise + text[at + (not noise) :]
        return text


def cases():
    for name in ("powershell", "windows-everyday"):
        for line in (HERE / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines():
            if (case := json.loads(line)).get("dialect") != "cmd":
                yield case["command"]


@pytest.fixture(scope="module")
def parsed():
    """For each set of lines: the valid ones, each with what PowerShell finds in it."""
    writer, written = Writer(0), list(cases())
    sets = {
        "written": written,
        "generated": [writer.script(3) for _ in range(ROUNDS)],
        "damaged": [writer.damaged(writer.script(2)) for _ in range(3 * ROUNDS)]
        + [writer.damaged(writer.random.choice(written)) for _ in range(ROUNDS)],
    }
    results = iter(parse([text for texts in sets.values() for text in texts]))
    return {
        name: [(text, found) for text in texts if (found := next(results))["is_valid"]]
        for name, texts in sets.items()
    }


@pytest.mark.parametrize("name", ["written", "generated", "damaged"])
def test_each_command_and_redirection_is_found_or_the_line_is_not_understood(parsed, name):
    assert len(parsed[name]) > ROUNDS / 2
    assert list(silent_misses(parsed[name])) == []


@pytest.mark.parametrize(("name", "share"), [("written", 0.98), ("generated", 0.85)])
def test_doubting_everything_is_no_answer(parsed, name, share):
    understood = [shell(text, dialect="powershell").is_understood for text, _ in parsed[name]]
    assert sum(understood) >= share * len(understood)
