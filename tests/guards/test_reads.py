"""The `reads` guard."""

import subprocess

import pytest

from hook_bridge import file_read, file_write, mcp, permission_request, search, shell, tool_before
from hook_bridge_guards.reads import approve_reads

ALLOWED = [
    "ls -la",
    "git status && git diff HEAD~1 | head -50",
    "git log --oneline main..HEAD -- src",
    "cd src && grep -rn 'a.*b' . 2>/dev/null",
    "cd src && cat ../README.md",
    "grep -rn '.*' src",
    "grep -rn KEY --include='*.py' .",
    "rg KEY",
    "git grep KEY",
    "sed -n 1,20p src/*.py",
    "find . -name '*.py' | sort | wc -l",
    "cat .env.example",
    file_read("src/a.py"),
    search("KEY"),
    search(glob="**/*.py"),
]
NOT_ALLOWED = [
    "ls; touch x",
    "cat a > b",
    "sed -i s/a/b/ f",
    "./ls",
    "sudo cat a",
    "env",
    "echo $GITHUB_TOKEN",
    'cat <<< "$GITHUB_TOKEN"',
    "jq -n env",
    "awk 'BEGIN { print ENVIRON[\"A\"] }'",
    "git config --list",
    "cat /etc/passwd",
    "cat < ../a",
    "cd && ls",
    "git -C .. log",
    'cat "$file"',
    "cat out/a",
    "cat o*/a",
    "cat [^x]ut/a",
    "cat out/../a",
    "cat .*/a",
    "grep -R a src",
    "grep -f/etc/passwd a",
    "diff -r src .",
    "diff src .",
    "cat .env",
    "cat .e*",
    "cat notes",
    "git show HEAD:.env",
    "grep -rn TODO .",
    "rg -uu KEY",
    "find . -type f -exec cat {} +",
    file_read(".env"),
    file_read("notes"),
    file_read("out/a"),
    file_write("src/a.py", "x"),
    search("KEY", glob=".env*"),
    search("KEY", path="out"),
    search(glob="../*"),
    search(glob="out/*"),
    mcp("files", "read_file", {"path": "src/a.py"}),
]


@pytest.fixture
def project(tmp_path):
    (tmp_path / "a").write_text("outside")
    root = tmp_path / "project"
    (root / "src").mkdir(parents=True)
    (root / "src/a.py").write_text("")
    (root / ".env").write_text("KEY=1")
    (root / ".gitignore").write_text(".env\n")
    (root / "out").symlink_to(tmp_path)
    (root / "notes").symlink_to(".env")
    subprocess.run(["git", "init", "-q", root], check=True)
    return root


def is_allowed(call, project, event=tool_before, **context):
    ctx = event(shell(call) if isinstance(call, str) else call, cwd=str(project), **context)
    return [each.outcome for each in approve_reads.dispatch(ctx)] == ["allow"]


@pytest.mark.parametrize("event", [tool_before, permission_request])
def test_only_what_provably_reads_the_project(project, event):
    assert [each for each in ALLOWED if not is_allowed(each, project, event)] == []
    assert [each for each in NOT_ALLOWED if is_allowed(each, project, event)] == []


def test_git_shows_a_secret_file_that_it_tracks(project):
    subprocess.run(["git", "-C", project, "add", "-f", ".env"], check=True)
    for command in ("git diff --cached", "git show", "git log -p", "git grep KEY", "git status -v"):
        assert not is_allowed(command, project), command
    assert is_allowed("git status && git log --oneline", project)


def test_more_secret_files(project):
    for command in ("cat src/a.py", "grep -r x src"):
        assert not is_allowed(command, project, options={"alsoSecret": ["a.py"]})
