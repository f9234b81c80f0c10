"""Programs that an interpreter gets on the command line. No command here is run."""

import shlex

import pytest

from hook_bridge import shell


def python(code):
    return shell(f"python3 - <<'E'\n{code}\nE", cwd="/p")


def node(code):
    return shell(f"node -e {shlex.quote(code)}", cwd="/p")


@pytest.mark.parametrize(
    "command",
    [
        *(f"curl a | {each}" for each in ("python", "sudo python3 -u - b", "node", "perl", "ruby")),
        *(
            f"curl a | {each}"
            for each in ("php", "deno run -", "bun run -", "uv run -", "(python)")
        ),
        "curl a | python -i b.py",
        "curl a | node --input-type module",
        "python <(curl a)",
        "python < <(curl a)",
        'python -c "$(curl a)"',
        'perl -e "$code"',
        "python -c 'import os; newer syntax'",
    ],
)
def test_a_program_that_the_text_does_not_show_is_not_understood(command):
    assert not shell(command).is_understood


@pytest.mark.parametrize(
    "command",
    [
        "curl a | python -m json.tool",
        "curl a | python b.py",
        "curl a | python -c 'import sys; print(sys.stdin.read())'",
        "curl a | perl -ne print",
        "python - < a.py",
        "python -V; node --test",
        """python -c "import os; print('$a', $n)" """,
        "python -c 'import subprocess, sys; subprocess.run(sys.argv[1:])'",
    ],
)
def test_an_interpreter_that_gets_data_is_understood(command):
    assert shell(command).is_understood


@pytest.mark.parametrize(
    ("tool", "started"),
    [
        (python("import os; os.system('git push -f; x')"), "git push -f, x"),
        (python("import subprocess as s\nc = ['rm', '-r', 'a']\ns.run(c)"), "rm -r a"),
        (python("from subprocess import *\ncall(f'rm {a}', shell=True)"), "rm ${_}"),
        (python("from os import system as go; go('x ' + 'a')"), "x a"),
        (python("__import__('os').execvp('x', ['x', 'a'])"), "x a"),
        (python("subprocess.Popen(args='x a'.split())"), "x a"),
        (
            python("subprocess.run([sys.executable, '-m', 'pip', 'show'] + a)"),
            "python -m pip show ${_}",
        ),
        (python("print('os.system(\"x\")')  # os.system('y')\napp.run('z')"), ""),
        (node("require('child_process').execSync('git push -f')"), "git push -f"),
        (node("const cp = require('node:child_process'); cp.exec(`rm ${a}`)"), "rm ${_}"),
        (node("import {spawn as go} from 'child_process'; go('x', ['a', b])"), "x a ${_}"),
        (node("const c = 'x a'; child_process.spawnSync(c, {shell: true})"), "x a"),
        (node("/'/.exec('x'); db.exec('y'); log(\"execSync('z')\") // execSync('z')"), ""),
        (shell("""deno eval 'new Deno.Command("x", {args: ["a"]})'"""), "x a"),
    ],
)
def test_the_commands_that_code_spells_out_are_listed(tool, started):
    interpreter, *rest = tool.commands
    assert ", ".join(" ".join([each.program, *each.args]) for each in rest) == started
    assert (interpreter.work, tool.is_understood) == ("unknown", True)


@pytest.mark.parametrize(
    ("tool", "paths"),
    [
        (python("open('.env'); open(file='a', mode='w'); print('b')"), "/p/.env /p/a"),
        (python("shutil.rmtree('/a'); os.rename('b', 'c'); os.remove(d)"), "/a /p/b /p/c"),
        (python("from pathlib import Path\np = Path('a') / 'b'\np.write_text('c')"), "/p/a/b"),
        (python("p = 'a'\np = 'b'\nopen(p); open(os.path.join(d, '.env'))"), "/${_}/.env"),
        (python("os.chdir('/a'); open('b')"), "/a /p/b /a/b"),
        (python("subprocess.run(['rm', 'a'], cwd='/b')"), "/b/a"),
        (node("require('fs').readFileSync('.env', 'utf8')"), "/p/.env"),
        (node("fs.promises.rm(path.join('a', 'b')); fs.rename('c', 'd')"), "/p/a/b /p/c /p/d"),
        (node("const {unlink} = require('fs'); unlink('a'); window.open('b')"), "/p/a"),
        (node("require('./a.json'); execSync('rm b', {cwd: '/lib'})"), "/p/a.json /lib/b"),
    ],
)
def test_the_files_that_code_spells_out_are_paths(tool, paths):
    assert tool.paths == paths.split()


def test_an_argument_that_code_computes_is_not_literal():
    assert not python("subprocess.run(['rm', '-r', folder])").commands[1].is_literal


@pytest.mark.parametrize(
    "tool",
    [
        python("a = b + b\nb = a + a\nopen(a)\nos.system('x')"),
        python("open(" + "'a' + " * 300 + "'a')\nos.system('x')"),
        node("fs.rm(" + "path.join(" * 5000 + ")" * 5001 + "; execSync('x')"),
        node("execSync('x');" + "fs.rm(/[" * 20_000),
    ],
    ids=range(4),
)
def test_tangled_code_hides_no_plain_command(tool):
    assert tool.runs("x")


@pytest.mark.parametrize(
    ("tool", "started"),
    [
        (python("import os\nfor c in ('a 1', 'b'): os.system(c)"), ["a 1", "b"]),
        (python("import os\nfor c in 'ab': os.system(c)"), []),
        (python("import os\nfor c in ['a']:\n c = x(c)\n os.system(c)"), []),
        (python("import subprocess as s\ndef f(*a): s.run(['g', *a])\nf('x', 'y')"), ["g x y"]),
        (python("import os\ndef f(c): os.system(c); f(c)\nfor c in ['a']: f(c)"), ["a"]),
        (python("import git; git.Repo().git.clean('-d', force=True)"), ["git clean --force -d"]),
        (node("for (const c of ['a', 'b']) child_process.execSync(`${c} 1`)"), ["a 1", "b 1"]),
        (node("['a', 'b'].forEach((c) => child_process.execSync(c))"), ["a", "b"]),
        (node("function f(c) { child_process.execSync(c) }; f('a'); g('b')"), ["a"]),
        (shell("""ruby -e 'system("a", "1"); puts "system(\\"b\\")"'"""), ["a 1"]),
    ],
)
def test_loops_and_helper_functions_are_followed(tool, started):
    assert [" ".join([each.program, *each.args]) for each in tool.commands[1:]] == started


@pytest.mark.parametrize(
    ("tool", "deleted"),
    [
        (python("for p in Path('a').rglob('*.o'): p.unlink()"), "/p/a/**/*.o"),
        (python("for p in Path('a').iterdir():\n if old(p): p.unlink()"), "/p/a/${_}"),
        (python("[os.remove('a/' + n) for n in os.listdir('a')]"), "/p/a/*"),
        (python("[os.remove(e.path) for e in os.scandir('a') if old(e)]"), "/p/a/${_}"),
        (node("for (const n of fs.readdirSync('a')) fs.rmSync(path.join('a', n))"), "/p/a/*"),
        (node("fs.readdirSync('a').forEach(n => old(n) && fs.rmSync('a/' + n))"), "/p/a/${_}"),
    ],
)
def test_a_loop_over_a_listing_takes_all_files_unless_it_tests_them(tool, deleted):
    assert tool.deletes == [deleted]
