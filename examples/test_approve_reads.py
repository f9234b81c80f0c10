import pytest
from approve_reads import approve_reads

from hook_bridge import shell, tool_before

CASES = {
    "allow": [
        "ls -la",
        "git status && git diff HEAD~1 | head -50",
        "cd src && grep -rn 'a.*b' . 2>/dev/null",
        "sed -n 1,20p src/*.py",
    ],
    "defer": [
        "ls; touch x",
        "cat a > b",
        "sed -i s/a/b/ f",
        "./ls",
        "sudo cat a",
        "env",
        "cat /etc/passwd",
        "cat < ../a",
        "cd && ls",
        "git -C .. log",
        'cat "$file"',
        "cat out/a",
        "cat o*/a",
        "cat [^x]ut/a",
        "cat out/../a",
        "grep -R a .",
        "grep -f/etc/passwd a",
    ],
}


@pytest.mark.parametrize(
    ("outcome", "command"), [(o, c) for o, each in CASES.items() for c in each]
)
def test_commands(outcome, command, tmp_path):
    (tmp_path / "a").write_text("outside")
    (project := tmp_path / "project").mkdir()
    (project / "out").symlink_to(tmp_path)
    assert approve_reads.dispatch(tool_before(shell(command), cwd=str(project))).outcome == outcome
