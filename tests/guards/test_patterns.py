"""The plumbing that the guards share: which commands count, and how patterns match them."""

import pytest

from hook_bridge import file_read, mcp, other, shell
from hook_bridge_guards import Rule
from hook_bridge_guards.calls.commands import runs_of, shell_tools
from hook_bridge_guards.calls.patterns import Pattern, Patterns
from hook_bridge_guards.guard import objections

ONE = Rule("a.one", "deny", "One", "Do not.")
TWO = Rule("a.two", "ask", "Two", "Think.")
PATTERNS = Patterns(
    {
        ONE: [Pattern("git push", flags="-f --force", unless="-n"), "pip install", "tool * wipe-*"],
        TWO: [
            "cloud|sky ... delete",
            "docker compose down",
            Pattern("git push", when=lambda run: "main" in run.command.operands),
        ],
    }
)


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("git -C x push -uf; git push --force", ["a.one"]),
        ("git push -f origin main", ["a.one", "a.two"]),
        ("git push -nf", []),
        ("git log push -f", []),
        ("python3 -m pip install x", ["a.one"]),
        ("pip3 install x", ["a.one"]),
        ("tool --region eu disks wipe-all", ["a.one"]),
        ("tool disks list wipe-all", []),
        ("sudo sky a b delete c", ["a.two"]),
        ("docker-compose -f x.yml down", ["a.two"]),
        ("echo cloud delete", []),
    ],
)
def test_each_matching_rule_objects_once(line, rules):
    assert [each.rule for each in objections(PATTERNS.findings(runs_of(shell(line))))] == rules


def test_a_finding_quotes_the_plain_words_that_matched():
    found = objections(
        PATTERNS.findings(runs_of(shell("tool db://me:pw@host wipe-all x; sky vm delete y")))
    )
    assert [each.reason for each in found] == [
        "This runs `tool ... wipe-all`. Do not.",
        "This runs `sky delete`. Think.",
    ]


@pytest.mark.parametrize(
    ("line", "acts"),
    [
        ("tool wipe --help", False),
        ("tool wipe -h", False),
        ("terraform destroy -help", False),
        ("tool wipe --dry-run", False),
        ("kubectl delete ns a --dry-run=client", False),
        ("rm --help", False),
        ("tool wipe -h host", True),
        ("tool wipe --dry-run=false", True),
        ("tool wipe --dry-run false", True),
        ("tool wipe --dry-run=$DRY", True),
        ("kubectl delete ns a --dry-run=none", True),
        ("tool wipe --dry-run --no-dry-run", True),
        ("tool wipe -- --help", True),
        ("git commit -m --help", True),
        ("rm -r a --help", True),
        ("grep a b -h", True),
        ("shutdown -h", True),
    ],
)
def test_help_and_dry_runs_are_left_out(line, acts):
    assert bool(runs_of(shell(line))) is acts


@pytest.mark.parametrize(
    "tool",
    [
        mcp("box", "run", {"command": "rm 'a b'", "cwd": "/app"}),
        mcp("box", "run", {"command": "rm", "args": ["a b"], "cwd": "/app"}),
        other("run", {"cmd": ["rm", "a b"], "workdir": "/app"}),
    ],
)
def test_a_command_in_the_arguments_of_a_tool_counts(tool):
    assert [each.paths for each in shell_tools(tool.within("/project"))] == [["/app/a b"]]
    assert [run.command.program for run in runs_of(tool)] == ["rm"]


def test_other_calls_run_nothing():
    assert runs_of(file_read("a")) == runs_of(mcp("a", "b", {"command": 3})) == ()
