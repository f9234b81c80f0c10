"""Generated command lines, against what shfmt's parser finds in them. They are never run."""

import json
import os
import random
import re
import subprocess
from collections import Counter

import pytest

from hook_bridge import shell
from support import need

ROUNDS = int(os.environ.get("DIFFERENTIAL_ROUNDS", "250"))
PLAIN = [
    "x", "-rf", "a/b.c", "'q r'", '"s t"', "a\\ b", "$v", '"$v"', "${v%.*}", "*.py", "a#b", "a$", "==",
    "=~", "]", "{}", "{", "}", "'$(no)'", "\\$v", "$'a\\'b'", "\"it's\"", "fi", "done", "esac", "in", "é",
    "\\\n y", "2>&1", ">/dev/null", "<f", "3<>f", "<<<w", "$((1<<2))", "\\;", "')'", "k=v", "!", "$#",
]  # fmt: skip
WORDS = [
    "$( @ )", '"$( @ )"', '"a $( @ ) b"', "`%`", '"`%`"', "<( @ )", ">( @ )", "${v:-$( @ )}",
    '"${v:+"$( @ )"}"', "${v:-`%`}", "${v/a/$( @ )}", "a$(%)b", ">$( @ )", '<<<"$( @ )"', "`%` `%`",
]  # fmt: skip
SHAPES = [
    "@; @", "@\n@", "@ && @", "@ ||\n@", "@ | %", "@ |& %", "% | % | %\n% >f", "% & @", "( @ )", "{ @; }",
    "{ @\n} >f", "{ ! %; }", "{ time %; }", "{ time { @; }; }", "if @; then @; fi", "until @\ndo @\ndone",
    "if @\nthen @\nelif @; then @; else @; fi 2>&1", "while @; do @; done <f", "for i in a ^; do @; done",
    "for i\ndo @; done", "for ((i=0;i<2;i++)); do @; done", "case ^ in a|b) @;; (c) @;& *) @\nesac",
    "case x in\n# it's )\n^) @ ;;\nesac", "{ f() { @; }; }", "{ function f { @; }; }", "[[ -n ^ && a < b ]] && @",
    "[[ a =~ (b|c)$ ]] || @", "(( 1 > 2 )) || @", "v=^ %", "v=(a ^)", "export v=^", "[ ^ = a ]",
    "{ % # it's $(no)\n@; }", "{ % <<E\ntext $(%)\n  `%` \\$(no)\nE\n}", "{ % <<'E' | %\n$(no) it's\n E\nEE\nE\n}",
    "{ % <<-E; %\n\t$(%)\n\tE\n}", '{ % <<A <<"B" && %\n$(%)\nA\n`no`\nB\n}', "{ if %; then { %; } fi; }", ">f %",
]  # fmt: skip
NOISE = [*"\n\\'\"`$(){};&|<># \t", "\\\n", "$(", "${", "((", "<<", "''"]


class Writer:
    def __init__(self, seed):
        self.random, self.count = random.Random(seed), 0

    def fill(self, template, depth):
        parts = {"@": self.script, "%": lambda _: self.simple(0), "^": self.word}
        return re.sub(r"[@^]|%(?!\.)", lambda mark: parts[mark[0]](depth - 1), template)

    def script(self, depth):
        if depth <= 0 or self.random.random() < 0.25:
            return self.simple(depth)
        return self.fill(self.random.choice(SHAPES), depth)

    def word(self, depth):
        return self.fill(self.random.choice(WORDS[:5]), depth)

    def simple(self, depth):
        self.count += 1
        name = self.random.choice(["p{}"] * 4 + ["\\p{}", "'p'{}", '"p{}"', "/bin/p{}"])
        words = [name.format(self.count)]
        for _ in range(self.random.randrange(3)):
            nests = depth > 0 and self.random.random() < 0.4
            choice = self.random.choice(WORDS if nests else PLAIN)
            words.append(self.fill(choice, depth) if nests else choice)
        return " ".join(words)

    def damage(self, text):
        for _ in range(self.random.randint(1, 2)):
            at = self.random.randrange(len(text))
            text = (
                text[:at] + self.random.choice([*NOISE, ""]) + text[at + self.random.randrange(2) :]
            )
        return text


def programs_in(node):
    """The marked programs of every simple command in shfmt's tree."""
    if isinstance(node, dict):
        if node.get("Type") == "CallExpr" and node.get("Args"):
            name = re.sub(r"\\(.)", r"\1", literal(node["Args"][0])).rpartition("/")[2]
            yield from re.findall(r"\Ap\d+\Z", name)
        node = list(node.values())
    for each in node if isinstance(node, list) else ():
        yield from programs_in(each)


def literal(node):
    if node.get("Type") == "SglQuoted":
        return node.get("Value", "").replace("\\", "?")
    if node.get("Type") == "DblQuoted":
        return "".join(map(literal, node.get("Parts", []))).replace("\\", "?")
    if node.get("Type") is None:
        return "".join(map(literal, node["Parts"]))
    return node["Value"] if node["Type"] == "Lit" else "?"


def compared(texts):
    """For each text that bash and shfmt both accept: its analysis, and what shfmt finds."""
    shfmt, bash = need("shfmt"), need("bash")
    for text in texts:
        if re.search(r"""\d['"]#""", text):  # shfmt sees a comment in `"p1"#a`; bash sees one word
            continue
        options = {"input": text.encode(), "capture_output": True}
        tree = subprocess.run([shfmt, "--to-json", "-ln", "bash"], **options)
        if tree.returncode == 0 and subprocess.run([bash, "-n"], **options).returncode == 0:
            yield shell(text), Counter(programs_in(json.loads(tree.stdout)))


@pytest.mark.parametrize("seed", range(2))
def test_understood_commands_are_exactly_those_that_shfmt_finds(seed):
    writer = Writer(seed)
    results = list(compared(writer.script(3) for _ in range(ROUNDS)))
    understood = [(tool, expected) for tool, expected in results if tool.is_understood]
    for tool, expected in understood:
        found = Counter(
            each.program for each in tool.commands if each.program not in ("export", "[")
        )
        assert found == expected, tool.command
    assert len(understood) > 0.8 * len(results) > 0.6 * ROUNDS  # doubting everything is no answer


@pytest.mark.parametrize("seed", range(2, 4))
@pytest.mark.long
def test_a_damaged_command_line_has_no_silent_miss(seed):
    writer = Writer(seed)
    results = list(compared(writer.damage(writer.script(2)) for _ in range(2 * ROUNDS)))
    for tool, expected in results:
        missed = expected - Counter(each.program for each in tool.commands)
        assert not (missed and tool.is_understood), tool.command
    assert len(results) > ROUNDS / 2
