"""The files that PowerShell reaches with no plain path to a cmdlet. The lines are never run."""

import pytest

from hook_bridge import shell

HOME = "C:/Users/dev"
PROJECT = f"{HOME}/project"
TEMP = "~/AppData/Local/Temp"


@pytest.fixture(autouse=True)
def _usual_folders(monkeypatch):
    for name in ("USERPROFILE", "TEMP"):
        monkeypatch.delenv(name, raising=False)


def read(text):
    return shell(text, cwd=PROJECT, dialect="powershell")


def short(paths):
    return " ".join(each.replace(f"{PROJECT}/", "").replace(HOME, "~") for each in paths)


@pytest.mark.parametrize(
    ("line", "reads", "writes", "deletes"),
    [
        # A variable that is a file
        ("foreach (${C:a} in '{}') { ls }", "", "a", ""),
        (r"${C:\x\A.txt} = 'x'", "", "C:/x/A.txt", ""),
        ("${C:a} += 'x'; $b, ${C:b} = 1, 2", "a", "a b", ""),
        ("function f(${C:a}) { ls }", "a", "a", ""),
        ("function f($a = ${C:a}) { ls }", "a", "", ""),
        ('${C:.env}; echo "x ${C:A}" $C:b', ".env A b", "", ""),
        ("${Temp:a} = ${env:b}", "", f"{TEMP}/a", ""),
        # Providers
        (r"rm -r FileSystem::C:\Users\dev", "", "", "~"),
        (r"rm Microsoft.PowerShell.Core\FileSystem::~\a", "", "", "~/a"),
        (r'rm "filesystem::$HOME\a", "FileSystem::$env:TEMP\b"', "", "", f"~/a {TEMP}/b"),
        ("'x' | Out-File FileSystem::a; 'x' > FileSystem::b", "", "a b", ""),
        (r"cp FileSystem::x\a FileSystem::.", "x/a", "a", ""),
        (r"cd FileSystem::C:\x; rm a", "", "", "C:/x/a"),
        ("ren Temp:a b", "", f"{TEMP}/b", f"{TEMP}/a"),
        (r"cd Temp:\; rm a", "", "", f"{TEMP}/a"),
        (r"rm Environment::A, Microsoft.PowerShell.Core\Registry::HKCU\a", "", "", ""),
        # Methods and constructors
        ("gci a -r -File | % Delete", "", "", "a/**"),
        ("gi a | % -ArgumentList $true -MemberName Delete", "", "", "a"),
        ("% -InputObject (gi a) Delete; (gci b).ForEach('Delete')", "", "", "a b/*"),
        ("gi a | % CopyTo b $true", "a", "b", ""),
        ("(gi a).CopyTo('b', $true)", "a", "b", ""),
        ("(gi a).Replace('b', $null)", "", "b", "a"),
        ("(gi a).CreateText(); (gi b).OpenText()", "b", "a", ""),
        (r"[IO.DirectoryInfo]::new('C:\x').Delete($true)", "", "", "C:/x"),
        (r'$d = [IO.DirectoryInfo]::new("$HOME\a"); $d.Delete($true)', "", "", "~/a"),
        ("([IO.FileInfo]'a').Delete(); ('b' -as [IO.FileInfo]).Delete()", "", "", "a b"),
        ("(New-Object IO.FileInfo a).MoveTo('b')", "", "b", "a"),
        ("[IO.FileInfo]::new('a') | % Delete", "", "", "a"),
        ("(New-Object IO.StreamWriter 'a').Close()", "", "a", ""),
        ("New-Object -TypeName System.IO.StreamWriter('a', $false)", "", "a", ""),
        ("[IO.StreamWriter]'a'; New-Object IO.StreamReader b", "b", "a", ""),
        # Filters
        ("gc * -Include .env, a -Force", ".env a", "", ""),
        (r"gc src\* -Filter *.cs -Include *", "src/*.cs", "", ""),
        ("sls KEY * -Include .env", ".env", "", ""),
        ("gc Makefile -Filter a; gc * -Include $b", "Makefile *", "", ""),
        ("gci | gc -Filter a", "*", "", ""),
    ],
)
def test_the_files_of_a_line(line, reads, writes, deletes):
    tool = read(line)
    assert (short(tool.reads), short(tool.writes), short(tool.deletes)) == (reads, writes, deletes)
    assert tool.is_read_only <= (not writes and not deletes)


@pytest.mark.parametrize(
    "line",
    [
        "foreach (${C:a} in 1) { ls }",
        "foreach ($function:ls in 'x') { ls }",
        "foreach ($PSDefaultParameterValues in $a) { ls }",
        "& { param($alias:ls) ls } x",
        "ls -OutVariable C:a",
        "$a | tee -Variable PSDefaultParameterValues",
        "gci | % Del*",
        "gci | % -MemberName $name",
        "$blocks | % Invoke",
    ],
)
def test_what_may_do_more_than_is_listed_is_not_understood(line):
    assert not read(line).is_understood


@pytest.mark.parametrize(
    ("line", "is_read_only"),
    [
        ("[IO.FileInfo]::new('a').Length; (New-Object IO.FileInfo a).Length", True),
        ("gci | % FullName; foreach ($a in ${C:a}) { $a }", True),
        ("function f($env:PATH) { git status }; f x", False),
        ("[IO.FileInfo]::new('a.name').Replace('b', $null)", False),
    ],
)
def test_read_only(line, is_read_only):
    assert read(line).is_read_only == is_read_only
