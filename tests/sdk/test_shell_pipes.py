"""A command's names, variables and input, and a shell tool's dialect."""

import copy
import json

import pytest

from hook_bridge import decode_context, shell, tool_before, wire


def last(line):
    return shell(line).commands[-1]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("pip3.12 list", ("pip3.12", "pip3", "pip")),
        ("python3 -m pip list", ("python3", "python", "pip")),
        ("docker-compose up", ("docker-compose", "docker")),
        ("/bin/grm a", ("grm", "rm")),
        ("$x", ()),
    ],
)
def test_names_are_those_that_runs_knows(line, names):
    assert last(line).names == names
    assert all(map(last(line).runs, names))


@pytest.mark.parametrize(
    ("line", "env"),
    [
        ("A=1 B='x y' make", {"A": "1", "B": "x y"}),
        ("A=1 sudo B=2 env A=3 make", {"A": "3", "B": "2"}),
        ("A=$x bash -c 'ls; make'", {"A": "$x"}),
        ("A=1 ls; B=2; make C=3", {}),
    ],
)
def test_env(line, env):
    assert last(line).env == env


def test_a_command_can_be_hashed_and_copied_but_not_changed():
    command = last("ls | A=1 make")
    assert copy.deepcopy(command) in {command}
    with pytest.raises(TypeError):
        command.env["A"] = "2"


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("psql <<E\na $b\nE", "a $b\n"),
        ("psql <<< a", "a\n"),
        pytest.param("psql <<< " + "a" * 9999, "a" * 9999 + "\n", id="long"),
        ("cat <<'E' | sudo psql\na\nE", "a\n"),
        ("echo a b | tee log | psql", "a b\n"),
        (r"echo -ne 'a\tb' | psql", "a\tb"),
        (r"printf '%s=%d%%\n' a 1 b 2 | psql", "a=1%\nb=2%\n"),
        ("q=a; echo $q | bash -c psql", "a\n"),
        ("echo a | psql <<< b", "b\n"),
        ("echo a | psql < file", None),
        ("echo a | tr a b | psql", None),
        ("cat file | psql", None),
        ("echo a | xargs psql", None),
        ("bash <<< psql", None),
        ("echo a; psql", None),
    ],
)
def test_stdin(line, text):
    assert last(line).stdin == text


@pytest.mark.parametrize(
    ("line", "before"),
    [
        ("a | b | c", "b"),
        ("a |& c", "a"),
        ("a |\n c", "a"),
        ("sudo a $(b) | sudo c", "a"),
        ("(a; b) | c", "b"),
        ("a | (b && c)", "a"),
        ("a | while read x; do c; done", "a"),
        ("a | (b); c", None),
        ("a | b || c", None),
        ("a | c < file", None),
    ],
)
def test_piped_from(line, before):
    source = last(line).piped_from
    assert (source and source.program) == before


@pytest.mark.parametrize(
    "line", ["echo 'git push' | sh", "echo 'os.system(\"git push\")' | python"]
)
def test_a_piped_program_is_listed_but_still_in_doubt(line):
    assert shell(line).runs("git", "push")
    assert not shell(line).is_understood


def test_a_long_pipe_stays_flat():
    def sent(length):
        return json.dumps(wire.encode_context(tool_before(shell("echo a" + " | cat" * length))))

    assert len(sent(5000)) < 11 * len(sent(500))
    assert wire.parse(sent(5000).encode(), "it")["tool"]["commands"][-1]["piped_from_index"] == 4999
    command = last("a" + " | b" * 5000)
    assert command in {command}
    assert len(repr(command)) < 500


@pytest.mark.parametrize(
    ("fields", "dialect"),
    [
        ({}, "posix"),
        ({"dialect": "powershell"}, "powershell"),
        ({"name": "PowerShell"}, "powershell"),
        ({"dialect": "cmd"}, "cmd"),
    ],
)
def test_a_dialect_lasts_over_the_wire(fields, dialect):
    tool = {"kind": "shell", "command": "ls", **fields}
    ctx = decode_context({"event": "tool.before", "session_id": "s", "cwd": "/p", "tool": tool})
    assert ctx.tool.dialect == wire.encode_context(ctx)["tool"]["dialect"] == dialect
    assert decode_context(wire.dump(ctx)).tool.dialect == dialect
    assert ctx.tool.commands == shell("ls", cwd="/p", dialect=dialect).commands
