"""What a shell tool lists. Only the `printf` of the test of words is ever run."""

import json
import pickle
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from hook_bridge import ShellTool, shell, shell_analysis, tool_before, wire
from support import ROOT, need


def tool(command):
    return shell(command, cwd="/p")


def last(command):
    return tool(command).commands[-1]


@pytest.mark.parametrize(
    ("command", "programs"),
    [
        ("sudo -u me A=1 env -u B nice -n 5 timeout -s KILL 9 x", "sudo env nice timeout x"),
        ("xargs -n 1 -P4 -I % x %", "xargs x"),
        ("find . -name -exec -exec x {} + -o -execdir y \\;", "find x y"),
        ("fd -e py -x x {}", "fd x"),
        ("bash -eo pipefail -c 'x | y' z", "bash x y"),
        ("sudo sh <<'E'\nx\nE", "sudo sh x"),
        ("bash <<< 'x; y'", "bash x y"),
        ("eval 'x;' y", "eval x y"),
        ("trap 'x' EXIT", "trap x"),
        ("su me -c x", "su x"),
        ("flock /l -c x", "flock x"),
        ("watch -n1 x a", "watch x"),
        ("uv --directory d run --with a x", "uv x"),
        ("npx -y @scope/x@1.2 a", "npx x"),
        ("npm exec -- x", "npm x"),
        ("aws-vault exec prod -- doppler run -- x", "aws-vault doppler x"),
        ("hook-bridge work run --role QA -- x", "hook-bridge x"),
        ("command -v x", "command"),
        ("bash -n -c x", "bash"),
        ("{x,a}", "x"),
        ("$'\\x78' a", "x"),
        ("echo a == b; x", "echo x"),
        ("ls\n\\x", "ls x"),
        (">&-x", "x"),
        ("echo $((x) | y)", "x y echo"),
        ("!(x)", "x"),
        ("time -v x", "time x"),
        ("v" * 2000 + "=1 x", "x"),
        ("cat <<E\na\\\nE\n$(x)\nE", "x cat"),
        ("cat <<E\nE\\\n\nx", "cat x"),
        ("echo `echo \\`x\\``", "x echo echo"),
        ("echo 'x' \"x\" \\$\\(x\\) # $(x)", "echo"),
        ("", ""),
    ],
)
def test_programs(command, programs):
    assert [each.program for each in tool(command).commands] == programs.split()
    assert tool(command).is_understood


@pytest.mark.parametrize(
    "words",
    [
        r"""a\ b 'c "d' "e \"f\" \g \$" '' a''b""",
        r"$'a\tb\x41\101\'\cA\q' $'a\0b'c",
        "a{b,c{d,e}}f{1..3} {a} {} {a,} x{,}y {3..1} {08..10} {a..e..2} '{a,b}' {a\\,b,c} {{a,b}",
        'a$ "$" $"b" a#b "a\\\nb"',
    ],
)
def test_words_are_those_that_bash_makes(words):
    command = rf"printf '%s\0' {words}"
    printed = subprocess.check_output([need("bash"), "-c", command], text=True)
    assert list(last(command).args[1:]) == printed.split("\0")[:-1]


@pytest.mark.parametrize(
    ("command", "wanted", "expected"),
    [
        ("git -C push -c color.ui=no --no-pager push", "git push", True),
        ("git --new-flag value push", "git push", True),
        ("git 2>/dev/null push", "git push", True),
        ("GIT.exe push", "git push", True),
        ("git -C push status", "git push", False),
        ("git --no-pager log push", "git push", False),
        ("git stash push", "git push", False),
        ("git commit -m push", "git push", False),
        ("docker compose -f a.yml up", "docker compose up", True),
        ("kubectl -n delete get pods", "kubectl delete", False),
        ("newtool --env prod deploy now", "newtool deploy", True),
        ("newtool show deploy", "newtool deploy", False),
        ("npm run build", "npm run build", True),
        ("echo git push", "git", False),
    ],
)
def test_runs(command, wanted, expected):
    assert tool(command).runs(*wanted.split()) is expected


@pytest.mark.parametrize(
    ("command", "flag", "expected"),
    [
        ("rm -rf a", "-f", True),
        ("rm a --rec", "--recursive", True),
        ("rm -- -f", "-f", False),
        ("git push --force-with-lease=a", "--force-with-lease", True),
        ("git push --force-with-lease", "--force", False),
        ("git push --force", "--force-with-lease", False),
        ("git commit -m -n", "-n", False),
        ("git commit -mnew", "-n", False),
        ("find . -delete", "-e", False),
        ("find . -print -delete", "-delete", True),
        ("tar xf a", "-x", True),
        ("newtool -long=1", "-long", True),
        ("sudo rm -f a", "-f", True),
    ],
)
def test_has_flag(command, flag, expected):
    assert last(command).has_flag(flag) is expected


def test_flag_values_and_operands():
    command = last("git commit -am one --message=two -mthree file")
    assert command.flag_values("-m", "--message") == ["one", "two", "three"]
    assert command.operands == ("commit", "file")


@pytest.mark.parametrize(
    ("command", "folder"),
    [
        ("cd a && cd ../b && x", "/p/b"),
        ("make && cd a && x", "/p/a"),
        ("cd a || exit; x", "/p/a"),
        ("a | b | c && cd a && x", "/p/a"),
        ("a | b | c && cd a; x", None),
        ("(cd a); cd b | cat; echo $(cd c); cd d & sh -c 'cd e'; x", "/p"),
        ("{ cd a; }; eval cd b; builtin cd c; x", "/p/a/b/c"),
        ("pushd a; pushd b; popd; x", "/p/a"),
        ("cd a; cd /b; cd -; x", "/p/a"),
        ("cd a && git -C b -C c push", "/p/a/b/c"),
        ("env -C a x", "/p/a"),
        ("cd $d; cd /a; x", "/a"),
        ("cd $d; cd a; x", None),
        ("cd a*; x", None),
        ("cd -; x", None),
        ("test -d a && cd a; x", None),
        ("if t; then cd a; fi; x", None),
        ("while t; do cd ..; x; done", None),
        ("f() { cd a; }; x", None),
        ("find . -execdir x \\;", None),
        ("CDPATH=/etc; cd a; x", None),
    ],
)
def test_folder(command, folder):
    assert last(command).folder == folder


@pytest.mark.parametrize(
    ("command", "paths"),
    [
        ("cd a && cat b ../c >d 2>/dev/null </e", "/p/a /p/a/d /e /p/a/b /p/c"),
        ("t && cd a; cat b", "/p/a /p/a/b /p/b"),
        ("{ cd a; } >b", "/p/b /p/a"),
        ("> a", "/p/a"),
        ("cat ~/a \"$HOME\"/b '~'/c $PWD/d", "/h/a /h/b /p/~/c /p/d"),
        ('cat "$d/.env" *.py', "/$d/.env /p/*.py"),
        ("for f in a; do echo b; done", "/p/a"),
        ("grep -A 3 a b; grep -e a c -f d", "/p/b /p/c /p/d"),
        ("sed -n 1p a; git commit -m b c", "/p/a /p/c"),
        ("newtool --env-file=.env --mode=fast", "/p/.env"),
        ("dd if=a of=/b", "/p/a /b"),
        ("curl https://example.com/a file:///b", "/b"),
        ("sudo -u me bash a b", "/p/a /p/b"),
        ("diff <(ls) a <<E\nb\nE", "/p/a"),
    ],
)
def test_paths(command, paths, monkeypatch):
    monkeypatch.setenv("HOME", "/h")
    assert tool(command).paths == paths.split()


def test_a_command_has_the_redirections_of_what_is_around_it():
    found = tool("{ sudo x 2>&1; } >>log; y").commands
    assert found[1].redirections == ((">>", "log", "/p/log", True), ("2>&", "1", None, False))
    assert found[2].redirections == ()


@pytest.mark.parametrize(
    ("command", "expected"),
    [("x a* ~ '$v' $HOME/a", True), ("x $v", False), ("x >$(y)", False), ("xargs x", False)],
)
def test_is_literal(command, expected):
    assert last(command).is_literal is expected


def test_copies_never_show_a_stale_or_changed_analysis(monkeypatch):
    first = tool("cat ~/a")
    first.commands.clear()
    first.paths.clear()
    assert first == tool("cat ~/a") == pickle.loads(pickle.dumps(first))
    assert first.commands[0] is tool("cat ~/a").commands[0]  # computed once
    assert hash(first.commands[0])  # and so made of nothing that can change
    assert first.model_copy(update={"command": "rm b"}).runs("rm")
    assert first.model_copy(update={"cwd": "/q"}).commands[0].folder == "/q"
    monkeypatch.setenv("HOME", "/other")
    assert first.paths == ["/other/a"]


@pytest.mark.parametrize("name", ["PowerShell", "powershell"])
def test_a_tool_that_is_named_for_powershell_is_read_as_that(name):
    call = ShellTool(command=r"ls .\; git push", name=name)
    assert (call.is_understood, call.is_read_only, call.runs("git", "push")) == (True, False, True)
    assert ShellTool(command="gci | % { $_.Name }", name=name).is_read_only


def test_the_wire_has_the_analysis_as_the_schema_describes_it():
    message = wire.encode_context(tool_before(shell("sudo $x -f --a=b >c"), cwd="/p"))
    assert json.loads(json.dumps(message)) == message
    schema = json.loads((ROOT / "contract/tool.schema.json").read_bytes())
    Draft202012Validator(schema | {"$ref": "#/$defs/Tool"}).validate(message["tool"])
    fields = schema["$defs"]["ShellTool"]["properties"]
    assert {name for name in fields if fields[name].get("readOnly")} < message["tool"].keys()
    assert message["tool"]["commands"][1]["flags"][1] == {"name": "--a", "value": "b"}
    message["tool"]["is_understood"] = True
    assert not wire.decode_context(message).tool.is_understood  # it is never read back


def test_the_parser_loads_on_first_use_and_all_at_once():
    code = """if True:
        import sys, hook_bridge
        assert "tree_sitter" not in sys.modules
        hook_bridge.shell("ls", cwd="/").commands
        print(*sys.modules)
    """
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    folder = ROOT / "packages/sdk/src/hook_bridge/shell_analysis"
    ours = [each for each in loaded if each.startswith(shell_analysis.__name__)]
    readers = ("python", "python_scopes", "javascript", "others")
    on_use = {f"{shell_analysis.__name__}.inline.{each}" for each in readers}
    on_use |= {f"{shell_analysis.__name__}.{each}" for each in ("table.credentials", "reach")}
    for_windows = [*folder.glob("powershell/*.py"), *folder.glob("cmd/*.py"), folder / "union.py"]
    assert on_use.isdisjoint(ours)
    assert "tree_sitter_powershell" not in loaded
    assert len(ours) + len(on_use) + len(for_windows) == len(list(folder.rglob("*.py")))


def test_the_manuals_guard_tells_a_force_push_from_a_mention_of_one():
    names = {}
    exec((ROOT / "docs/shell.md").read_text().split("```python")[1].split("```")[0], names)
    commands = ["sh -lc 'git -C . push -f'", "git commit -m 'git push --force'", 'eval "$x"']
    verdicts = [names["no_force"].dispatch(tool_before(shell(each))) for each in commands]
    assert [each.outcome for each in verdicts] == ["deny", "defer", "ask"]
