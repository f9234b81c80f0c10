"""The guards on Windows, where a harness may run a line in any of several shells."""

import os

import pytest

import hook_bridge as hb
from guards.guard_cases import WINDOWS_PROJECT, cases_of, stopped_by
from hook_bridge_guards import DEFAULT
from hook_bridge_guards.reads import approve_reads
from hook_bridge_runner.harnesses import ADAPTERS

LISTS = sorted({tuple(sorted(a.windows_shells)) for a in ADAPTERS.values() if a.windows_shells[1:]})
WINDOWS_CASES = [case for guard in DEFAULT for case in cases_of(f"windows/{guard}")]
POSIX_CASES = [case for guard in DEFAULT for case in cases_of(guard) if "expect" in case]
STEP = int(os.environ.get("DIALECT_CASES_STEP", "12"))  # 1 takes every case, and half a minute
each_list = pytest.mark.parametrize("dialects", LISTS, ids="+".join)


def call(line, dialects=("powershell", "posix", "cmd")):
    return hb.ShellTool(command=line, dialect=dialects[0], other_dialects=list(dialects[1:]))


def stopped(*given):
    return stopped_by(call(*given), cwd=WINDOWS_PROJECT)


@each_list
@pytest.mark.long
def test_other_dialects_hide_no_harm_and_raise_few_false_alarms(dialects):
    passes, alarms, misses = 0, [], []
    for case in WINDOWS_CASES[:: (STEP + 3) // 4] + POSIX_CASES[::STEP]:
        line, own = case["command"], case.get("dialect", "posix")
        if own not in dialects:
            continue
        is_harmful = case["expect"] == "stop"
        guards = [case["rule"].partition(".")[0]] if is_harmful else []
        found = stopped_by(call(line, dialects), *guards, cwd=WINDOWS_PROJECT)
        passes += not is_harmful
        if found and not is_harmful:
            alarms.append(line)
        elif is_harmful and case["rule"] not in found:  # some POSIX harm is none on Windows
            alone = stopped_by(hb.shell(line, dialect=own), *guards, cwd=WINDOWS_PROJECT)
            misses += [line] * (case["rule"] in alone)
    print(f"{len(alarms)} false alarms in {passes}")
    assert misses == []
    assert len(alarms) < 0.06 * passes, "\n".join(alarms)


@each_list
def test_everyday_lines_pass(dialects):
    lines = [
        "rd /s /q build",
        "rmdir /s /q build",
        "rd /s/q build",
        "del /q a.txt",
        "del /f /s /q *.pyc",
        r"rd /s /q %TEMP%\a",
        "move /y a b",
        "copy /y a b",
        "gci .agnos",
        "certutil; bitsadmin",
        "gci ~/Documents",
        "Remove-Item * -Include *.tmp -Recurse",
        "(Get-Content .env).Count",
        "@'\ngit push --force origin main\n'@ | Set-Content a.md",
        "git commit -m 'Forbid\ngit push --force origin main\n'",
    ]
    if "posix" in dialects:
        lines += [
            "cat > a.md <<'EOF'\ngit push --force origin main\nEOF",
            "git commit -m \"$(cat <<'EOF'\nForbid it\n\ngit push --force origin main\nEOF\n)\"",
        ]
    assert {line: found for line in lines if (found := stopped(line, dialects))} == {}


@pytest.mark.parametrize(
    "line",
    [
        r"rd /s /q C:\Users\dev\Music",
        "rd /s",
        r"del /q, C:\Users\dev\Music\a",
        "cat <<EOF\na\nEOF\ngit push --force origin main",
        "echo 'a & git push --force origin main & rem <<EOF\n'",
        "(echo 'a\ngit push --force origin main\necho ')",
        "echo a # <<EOF\nRemove-Item ~/Music -Recurse",
        "echo '<<EOF'\nRemove-Item ~/Music -Recurse",
        "echo 'exit 0' > .husky/pre-commit",
        "export TEST_MODE=1; dropdb shop",
        "cat > x.sql <<'EOF'\nDROP TABLE orders;\nEOF\npsql shop -f x.sql",
        "Get-Date; git push --force origin main",
        "Write-Output 'a & git push --force origin main & Get-Date '",
        "Write-Output `git push --force origin main`",
        "Write-Output 'a > agnos.json '",
    ],
)
def test_what_any_one_shell_would_run_is_stopped(line):
    assert stopped(line)
    assert stopped_by(hb.mcp("pc", "run", {"command": line}), cwd=WINDOWS_PROJECT)


@pytest.mark.parametrize(
    ("line", "is_approved"),
    [
        ("Get-Content a.txt | Select-Object -First 3", True),
        ("git status", True),
        ("cat 'a & del agnos.json & rem '", False),
        ("Get-Content 'a & del b & rem '", False),
        ("cat 'a\ndel b\n'", False),
    ],
)
def test_a_read_is_approved_only_if_it_is_one_in_each(line, is_approved):
    ctx = hb.tool_before(call(line, ADAPTERS["opencode"].windows_shells), cwd=WINDOWS_PROJECT)
    assert any(each.outcome == "allow" for each in approve_reads.verdicts(ctx)) == is_approved
