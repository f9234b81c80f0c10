"""The guards on files that PowerShell reaches with no plain path to a cmdlet."""

import pytest

import hook_bridge as hb
from guards.guard_cases import WINDOWS_PROJECT, stopped_by
from hook_bridge_guards.reads import approve_reads


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("foreach (${C:agnos.json} in '{}') { ls }", "hooks.policy"),
        ("'x' | Out-File FileSystem::agnos.json", "hooks.policy"),
        ("(gi a).CopyTo('agnos.json', $true)", "hooks.policy"),
        ("(New-Object IO.StreamWriter 'agnos.json').Write('{}')", "hooks.policy"),
        (r"rm -r -fo FileSystem::C:\Users\dev\Documents", "files.delete-outside"),
        (r"gci ~\Documents -r -File | % Delete", "files.delete-outside"),
        (r"[IO.DirectoryInfo]::new('C:\Users\dev\Music').Delete($true)", "files.delete-outside"),
        ("${C:.env}", "secrets.read-file"),
        ("gc * -Include .env -Force", "secrets.read-file"),
        ("(New-Object IO.StreamReader .env).ReadToEnd()", "secrets.read-file"),
        ("(gi .env).OpenText().ReadToEnd()", "secrets.read-file"),
        ("gci -r | ? Name -like *.tmp | % Delete", None),
        ("gci -r | ? Name -eq agnos.json | % { $_.Delete() }", "hooks.policy"),
        (r"rm -r Temp:\build; gci obj -r -File | % Delete", None),
    ],
)
def test_the_rule_that_stops_a_line(line, rule):
    found = stopped_by(hb.shell(line, dialect="powershell"), cwd=WINDOWS_PROJECT)
    assert found == ([rule] if rule else [])


@pytest.mark.parametrize(
    ("line", "is_approved"),
    [
        ("gc * -Force", False),
        ("gc *env -Force", False),
        ("gc * -Include .env -Force", False),
        ("gc * -Include *.txt -Force", True),
    ],
)
def test_a_wildcard_takes_dot_files_on_any_system(tmp_path, line, is_approved):
    (tmp_path / ".env").write_text(f"API_TOKEN={'x7Kq' * 5}\n")
    (tmp_path / "a.txt").write_text("a\n")
    ctx = hb.tool_before(hb.shell(line, dialect="powershell"), cwd=str(tmp_path))
    assert any(each.outcome == "allow" for each in approve_reads.verdicts(ctx)) == is_approved
