"""Variables whose values the text gives. Only generated lines of `printf` are ever run."""

import random
import subprocess

import pytest

from hook_bridge import shell
from support import need


def removals(command):
    return [each for each in shell(command, cwd="/p").commands if each.program == "rm"]


@pytest.mark.parametrize(
    ("command", "paths"),
    [
        ("d=build; rm -rf $d", "/p/build"),
        ('cd a && d="b" && rm "${d}/c" $d/*.o', "/p/a/b/c /p/a/b/*.o"),
        ("d=a; e=$d/b; d=c; rm $d $e", "/p/c /p/a/b"),
        ('d=~/a e=$HOME/b; rm $d "$e"', "/h/a /h/b"),
        ("for d in a b; do rm $d; done; for d in c; do rm $d; done", "/p/a /p/b /p/c"),
        ("d=a; for e in 1 2; do rm $d/$e; done", "/p/a/1 /p/a/2"),
        ("sh -c 'd=a; rm $d'", "/p/a"),
        ("d=a; export D=$d/b E=c; rm $D $E", "/p/a/b /p/c"),
        ("c=rm; $c a", "/p/a"),
        ("f=log; rm >$f", "/p/log"),
        ("""t=$(mktemp -d); trap 'rm -r "$t"' EXIT""", "/t/tmp.XXXXXXXXXX"),
        ('cd "$(mktemp -d /tmp/a.XXXX)" && rm b', "/tmp/a.XXXX/b"),
    ],
)
def test_a_value_that_the_text_gives_is_filled_in(command, paths, monkeypatch):
    monkeypatch.setenv("HOME", "/h")
    monkeypatch.setenv("TMPDIR", "/t/")
    found = removals(command)
    assert [path for each in found for path in each.paths] == paths.split()
    assert all(each.is_literal for each in found)


def test_a_flag_in_a_variable_is_seen():
    assert shell("f=--force; git push $f").commands[0].has_flag("--force")


@pytest.mark.parametrize(
    "command",
    r"""
    rm $d; d=a
    d=a rm $d
    t && d=a; rm $d
    t || d=a && rm $d
    d=a; if t; then d=b; fi; rm $d
    d=a; while t; do rm $d; d=b; done
    d=a; while t; do rm $d; read d; done
    for d in a; do :; done; rm $d
    for d in *; do rm $d; done
    select d in a; do rm $d; done
    (d=a); rm $d
    d=a | t; rm $d
    d=a & rm $d
    { d=a; } <f; rm $d
    f() { d=b; }; d=a; f; rm $d
    d=a; f() { rm $d; }; d=b; f
    trap 'd=b' DEBUG; d=a; rm $d
    d=a; trap 'rm $d' EXIT; d=b
    d=a; sh -c 'rm $d'
    d=a; . ./f; rm $d
    d=a; eval d=b; rm $d
    d=a; $x; rm $d
    d=a; unset d; rm $d
    d=a; printf -v d b; rm $d
    d=a; print -v d b; rm $d
    d=a; c=read; $c d; rm $d
    d=1; ((d++)); rm $d
    d=a; d+=b; rm $d
    d=; : ${d:=b}; rm "$d"
    declare -u d; d=a; rm $d
    readonly d=b; d=a; rm $d
    IFS=/; d=a/b; rm $d
    d='a b'; rm $d
    d='*'; rm $d
    d=a; rm $d{x,y}
    d=a/b; rm $d:h
    d=a; d=b e=$(rm $d)
    d=a; export d=$x; rm $d
    d=a; t && export d=b; rm $d
    d=a; command export d=b; rm $d
    RANDOM=1; rm $RANDOM
    TMPDIR=/a; d=$(mktemp -d); rm $d
    mktemp() { echo /; }; d=$(mktemp -d); rm $d
    d=$(mktemp -d /missing/XXXX); rm $d/*
    """.strip().splitlines(),
)
def test_a_value_that_could_differ_is_not_filled_in(command):
    assert {each.is_literal for each in removals(command)} == {False}


def test_a_loop_that_is_too_large_to_fill_in_still_lists_its_last_command():
    found = removals("for a in {1..60}; do " + "rm $a; " * 3000 + "done; rm b")
    assert len(found) < 20_000
    assert (found[-2].is_literal, found[-1].args) == (False, ("b",))


SHAPES = [
    "@; @", "@; @; @", "@ && @", "@ || @", "@ || @ && @", "( @ )", "{ @; }", "{ @; } | cat", ": $( @ )",
    "if @; then @; else @; fi", "for a in 1 2; do @; done", "for b in $a 3; do @; done", "{ f() { @; }; }",
    "case $a in 1) @;; *) @;; esac", "{ @; } </missing",
]  # fmt: skip
STEPS = [
    "a=4",
    "a=5",
    "b=$a",
    "b=6/$b",
    "export a=8 b=$a",
    "false",
    "f",
    "read a <<<7",
    "?",
    "?",
    "?",
    "?",
]


def generated(choose, depth, marks):
    if depth and choose([True, True, False]):
        first, *rest = choose(SHAPES).split("@")
        return first + "".join(generated(choose, depth - 1, marks) + each for each in rest)
    step = choose(STEPS)
    return f"printf '%s %s\\n' {next(marks)} \"${choose('ab')}\" >&3" if step == "?" else step


@pytest.mark.parametrize("program", ["bash", "zsh"])
def test_each_filled_in_value_is_one_that_the_shell_gives(program):
    choose, checked = random.Random(0).choice, 0
    for _ in range(300):
        body = generated(choose, 3, iter(range(1000)))
        command = f"exec 3>&1; FUNCNEST=3; a=0; b=0; {body}"
        ran = subprocess.run([need(program), "-fc", command], capture_output=True, text=True)
        listed = [each for each in shell(command).commands if each.program == "printf"]
        for mark, _, value in (each.partition(" ") for each in ran.stdout.splitlines()):
            readings = [each for each in listed if each.args[1] == mark]
            if all(each.is_literal for each in readings):
                assert value in [each.args[2] for each in readings], command
                checked += 1
    assert checked > 50
