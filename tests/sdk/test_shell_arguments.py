"""What a wrapper hands to the line that it starts. Only generated lines of `printf` are ever run."""

import random
import shlex
import subprocess

import pytest

from hook_bridge import shell
from support import need


@pytest.fixture(autouse=True)
def home(monkeypatch):
    monkeypatch.setenv("HOME", "/h")


def removals(command):
    return [each for each in shell(command, cwd="/p").commands if each.program == "rm"]


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("""sh -c 'rm "$1"' _ a""", ["a"]),
        ("""sh -c 'rm $0 "${2}/$1" "${1:?}"' a b ~/c""", ["a", "/h/c/b", "b"]),
        ("""bash -c 'set -eu +x; rm "$@" $* "$*"' _ -r a""", ["-r", "a", "-r", "a", "-r a"]),
        ("""sh -c '"$@"' _ rm a""", ["a"]),
        ("""sh -c 'd=$1; shift; rm "$d"' _ a b""", ["a"]),
        ("""sh -c 'for f; do rm "$f"; done' _ a b""", ["a", "b"]),
        ("""d=a; sudo sh -c 'sh -c "rm \\$1" _ "$2"' _ b $d""", ["a"]),
        ("""bash -s -- a <<< 'rm "$1"'""", ["a"]),
    ],
)
def test_plain_arguments_are_filled_in(command, args):
    found = removals(command)
    assert [word for each in found for word in each.args] == args
    assert all(each.is_literal for each in found)


@pytest.mark.parametrize(
    "command",
    r"""
    sh -c 'rm "$1"' a
    sh -c 'rm "$2"' _ $x a
    sh -c 'rm "$2"' _ * a
    sh -c 'rm "$@"' _ a $x
    sh -c 'rm $@' _ 'a b'
    sh -c 'rm "$10"' _ a
    sh -c 'rm "${1%b}"' _ ab
    sh -c 'shift; rm "$1"' _ a b
    sh -c 'command shift; rm "$1"' _ a b
    sh -c 'while t; do rm "$1"; shift; done' _ a b
    sh -c 'while t; do rm "$@"; set b; done' _ a
    sh -c 'set --; rm "$1"' _ a
    sh -c 'set -e $x; rm "$1"' _ a
    sh -c '. ./f; rm "$1"' _ a
    sh -c 'IFS=/; rm "$*"' _ a b
    sh -c 'f() { rm "$1"; }; f b' _ a
    sh -c 'trap "rm \$1" EXIT; f b' _ a
    sh -c 'sh -c "rm \$1"' _ a
    sh -c : _ a; rm "$1"
    bash -c 'BASH_ARGV0=b; rm "$0"' a
    zsh -c '1=b; rm "$1"' _ a
    zsh -c 'argv=b; rm "$1"' _ a
    xargs sh -c 'rm "$@"' _ a
    find a -exec sh -c 'rm {}' \;
    find a | parallel 'x; rm {}'
    """.strip().splitlines(),
)
def test_an_argument_that_could_differ_is_not_filled_in(command):
    assert {each.is_literal for each in removals(command)} == {False}


@pytest.mark.parametrize(
    ("command", "deletes"),
    [
        ("""sh -c 'rm "$@"' _ -r 'a b' *.o ~""", "a b,*.o,/h"),
        ("""sh -c 'shift 2; rm "$1"' _ a b c""", "c"),
        ("""sh -c '$x; rm "$1"_b' _ a""", "a_b"),
        ("""sh -c 'set -- b; rm "$1"' _ a""", ""),
        ("""sh -c 'f() { rm "$1"; shift; }; rm "$2"' _ a b""", "b"),
        ("""sh -c 'f=$1' _ *.o; rm "$f" "$1" """, ""),
        ("""find a -name '*.o' -exec sh -c 'rm "$1"' _ {} \\;""", "a/**/*.o"),
        ("""find a -exec sh -c 'f=$0; rm "$f/b"' {} \\;""", "a/b"),
        ("""find a -exec sh -c 'shift; for f do rm "$f"; done' _ b {} +""", "a"),
        ("""find a -exec sh -c 'rm "$2"' _ {} b \\;""", "b"),
        ("""echo a b | xargs sh -c 'rm "$@"' _""", "a,b"),
        ("""cat list | xargs -I{} sh -c 'rm "$1"' _ {}""", ""),
        ("""echo a b | xargs -I % sh -c 'rm "%"'""", "a b"),
        ("parallel 'cd {} && rm c' ::: a ~/b", "a/c,/h/b/c"),
        ("parallel 'x; rm' ::: 'a; b'", "a; b"),
        ("parallel 'x; rm {.} {/} {//} {/.}' ::: a/b.c", "a/b,b.c,a,b"),
        ("parallel 'x; rm {1}/{2}' ::: a b ::: c d", "a/c,a/d,b/c,b/d"),
        ("parallel 'x; rm {1}/{2}' ::: a b :::+ c d", "a/c,b/d"),
        ("find a -type f | parallel -I % 'x; rm %'", "a/**"),
        ("echo a | parallel --pipe 'x; rm b'", "b"),
        ("parallel 'x; rm {}' ::: $y :::: list", ""),
    ],
)
def test_the_files_that_a_script_is_given_are_its_paths(command, deletes):
    found = shell(command, cwd="/p").deletes
    assert ",".join(each.removeprefix("/p/") for each in found) == deletes


def test_more_jobs_than_fit_still_leave_the_rest_of_the_line():
    found = removals("parallel 'x; rm {1}' " + "::: {1..200} " * 9 + "; rm b")
    assert [each.args for each in found[-2:]] == [("{1}",), ("b",)]


SHAPES = [
    "@; @", "@; @; @", "@ && @", "@ || @", "( @ )", "{ @; } | cat", "if @; then @; else @; fi",
    "for a in 1 2; do @; done", "for a; do @; done", "{ f() { @; }; }",
]  # fmt: skip
STEPS = ["shift", "set -- x y z", "set -f", "false", "f m n", "a=$2", *"???????"]


def generated(choose, depth, marks):
    if depth and choose([True, True, False]):
        first, *rest = choose(SHAPES).split("@")
        return first + "".join(generated(choose, depth - 1, marks) + each for each in rest)
    step = choose(STEPS)
    return f"printf '%s %s\\n' {next(marks)} \"${choose('012*a')}\" >&3" if step == "?" else step


@pytest.mark.parametrize("program", ["bash", "zsh"])
def test_each_filled_in_argument_is_one_that_the_shell_gives(program):
    choose, checked = random.Random(0).choice, 0
    for _ in range(200):
        script = f"exec 3>&1; FUNCNEST=3; {generated(choose, 3, iter(range(1000)))}"
        words = ["-fc", script, "o", "p", "q", "r"]
        ran = subprocess.run([need(program), *words], capture_output=True, text=True)
        commands = shell(shlex.join([program, *words])).commands
        listed = [each for each in commands if each.program == "printf"]
        for mark, _, value in (each.partition(" ") for each in ran.stdout.splitlines()):
            readings = [each for each in listed if each.args[1] == mark]
            if all(each.is_literal for each in readings):
                assert value in [each.args[2] for each in readings], script
                checked += 1
    assert checked > 50


@pytest.mark.parametrize(
    ("command", "programs"),
    [
        ("watchexec -r -e py -w src -- rm a", "rm"),
        ("watchexec -c 'x && rm a'", "x rm"),
        ("watchexec -n sh -c 'x; rm a'", "sh x rm"),
        ("watchexec --shell=none sh -c 'x; rm a'", "sh x rm"),
        ("entr -rc rm a", "rm"),
        ("entr -s 'x; rm a'", "x rm"),
        ("hyperfine -P n 1 8 -L c a,b 'cd b; x' --prepare y 'rm a'", "y cd x rm"),
        ("concurrently -k -n b,c x 'rm a'", "x rm"),
        ("runuser -u b -- rm -r a", "rm"),
        ("runuser -u b rm a", "rm"),
        ("runuser -l b -c 'rm a'", "rm"),
        ("unshare -rn rm a", "rm"),
    ],
)
def test_a_partly_known_wrapper_shows_what_it_starts_and_stays_in_doubt(command, programs):
    tool = shell(command, cwd="/p")
    assert [each.program for each in tool.commands[1:]] == programs.split()
    assert list(tool.deletes) == ["/p/a"]
    assert not tool.is_understood


def test_pkexec_runs_its_command_in_another_folder_and_never_only_reads():
    assert removals("pkexec --user b rm a")[0].folder is None
    assert removals("pkexec --keep-cwd rm a")[0].folder == "/p"
    assert not shell("pkexec cat a").is_read_only
    assert not shell("pkexec").is_understood


@pytest.mark.parametrize(
    ("flags", "programs", "is_understood"),
    [
        (r"""/create /tn a /tr "cmd /c rd /s /q 'C:\a b'" """, "cmd rd", True),
        (r"""/Change /TN a /TR "'C:\a b\c.exe' d" """, "c", True),
        ("/create /tn a /tr $b", "?", False),
        ("/create /s host /tn a /tr b", "", True),
        ("/run /tn a", "", True),
    ],
)
def test_schtasks_shows_the_task_that_will_run_here(flags, programs, is_understood):
    tool = shell(f"schtasks {flags}", cwd="C:\\p", dialect="powershell")
    assert [each.program or "?" for each in tool.commands[1:]] == programs.split()
    assert (tool.is_understood, tool.is_read_only) == (is_understood, False)
