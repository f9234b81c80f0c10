"""`hook-bridge work audit`."""

import json
from pathlib import Path

import pytest

from hook_bridge_work.audit import audit
from support import bridge, cli, declare, group, write

pytestmark = pytest.mark.usefixtures("project")
RUN = "hook-bridge work run --role QA --"
TOOL = """
    import shutil
    from hook_bridge_work import step
    {}
    def main():
        shutil.rmtree("out")
"""


def listed(*entry_points, **rest):
    declare({}, hookBridge={"work": {"entryPoints": entry_points, **rest}})


def statuses():
    return {each.id: each.status for each in audit().rows}


def test_it_fails_an_unwrapped_entry_point_and_passes_it_once_wrapped(project):
    write("pyproject.toml", '[project.scripts]\nclean = "app.tool:main"')
    write("src/app/__init__.py", "")
    write("src/app/tool.py", TOOL.format(""))
    listed({"match": "pyproject.toml:clean", "class": "work_producing"})
    done = cli("work", "audit", cwd="src/app")
    assert done.returncode == 1
    assert "error: pyproject.toml:clean registers no work." in done.stdout
    assert "`@step`" in done.stdout
    write("src/app/tool.py", TOOL.format("@step"))
    done = cli("work", "audit")
    assert done.returncode == 0
    assert (
        " ".join(done.stdout.splitlines()[1].split())
        == "ok console_script work_producing wrapper pyproject.toml:clean"
    )
    report = json.loads(cli("work", "audit", "--json").stdout)
    assert (report["passed"], report["findings"]) == (True, [])
    assert [(e["line"], e["covered_by"]) for e in report["entry_points"]] == [(2, ["wrapper"])]


def test_it_finds_each_kind_and_runs_nothing():
    write("setup.cfg", "[options.entry_points]\nconsole_scripts =\n  old = app.cli:cli")
    write("setup.py", "setup(entry_points={'console_scripts': ['older=app.cli:cli']})")
    write("app/__init__.py", "from ._core import publish\nopen('ran', 'w')")
    write("app/_core.py", "def publish(): ...\ndef inner(): ...")
    write("app/files.py", "def save(p): p.write_text('')\ndef add(a, b): return a + b")
    write("app/__main__.py", "print()")
    code = """
        import click, typer
        app = typer.Typer()
        @click.group()
        def cli(): ...
        @cli.command()
        def by_click(): ...
        @app.command("x")
        def by_typer(): ...
        def build(sub):
            sub.add_parser("by-argparse").set_defaults(func=build)
    """
    write("app/cli.py", code)
    code = """
        @api.post("/orders")
        async def order(): ...
        @mock.patch("a.b")
        def no_route(): ...
        def page(request): ...
        routes = [Route("/", page)]
        class Server(BaseHTTPRequestHandler):
            def do_POST(self): ...
        def ping(): ...
        METHODS = {"ping": ping}
    """
    write("app/web.py", code)
    write("noxfile.py", "from nox import session as s\n@s\ndef lint(session): ...")
    write("web/package.json", '{"scripts": {"build": "tsc"}}')
    write("bin/deploy", "#!/usr/bin/env bash\ntouch ran")
    write("tool.py", "if __name__ == '__main__':\n    open('ran', 'w')")
    assert {e.id: (e.kind, e.status) for e in audit().rows} == {
        "setup.cfg:old": ("console_script", "ok"),
        "setup.py:older": ("console_script", "ok"),
        "app/_core.py:publish": ("exported_function", "warning"),
        "app/files.py:save": ("exported_function", "warning"),
        "app/__main__.py": ("main", "error"),
        "app/cli.py:by_click": ("subcommand", "error"),
        "app/cli.py:by_typer": ("subcommand", "error"),
        "app/cli.py:by-argparse": ("subcommand", "error"),
        "app/web.py:order": ("route", "error"),
        "app/web.py:page": ("route", "error"),
        "app/web.py:Server.do_POST": ("method_handler", "error"),
        "app/web.py:ping": ("method_handler", "warning"),
        "noxfile.py:lint": ("nox_session", "error"),
        "web/package.json:build": ("package_script", "error"),
        "bin/deploy": ("shell_script", "error"),
        "tool.py": ("main", "error"),
    }
    assert not Path("ran").exists()


HELPERS = """
    import contextlib, functools, shutil
    from hook_bridge_work import step as renamed
    tracked = renamed(role="QA")
    def own(function):
        @functools.wraps(function)
        def wrapper():
            with renamed():
                return function()
        return wrapper
    @contextlib.contextmanager
    def working():
        with renamed():
            yield
    @renamed
    def wrapped(): shutil.rmtree("a")
    def bare(): shutil.rmtree("a")
    def opened():
        with renamed():
            pass
        return open("a")
    class App:
        def run(self): self.go()
        @tracked
        def go(self): ...
"""


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("import hook_bridge_work as w\ndef main():\n with w.session(): pass", "ok"),
        ("from hook_bridge_work import *\n@preflight('QA')\ndef main(): pass", "ok"),
        ("def main():\n from hook_bridge_work import start_step\n start_step('a')", "ok"),
        ("try: from hook_bridge_work import step\nexcept ImportError: step = id\n@step\ndef main(): pass", "ok"),
        ("@renamed\ndef main(): pass", "ok"),
        ("@tracked\ndef main(): pass", "ok"),
        ("@own\ndef main(): pass", "ok"),
        ("def main():\n with working(): bare()", "ok"),
        ("import helpers\ndef main(): return helpers.wrapped()", "ok"),
        ("def main(): App().run()", "ok"),
        ("main = wrapped", "ok"),
        ("def main():\n if a: wrapped()\n else: sys.exit('usage')", "ok"),
        ("def main():\n if a: wrapped()\n else: other()", "warning"),
        ("def main():\n bare()\n wrapped()", "warning"),
        ("def main():\n with opened(): bare()", "warning"),
        ("def main():\n '''with renamed():'''\n # with renamed():\n print('@renamed')", "error"),
        ("from other import step\n@step\ndef main(): pass", "error"),
        ("def main(renamed=None):\n with renamed(): pass", "error"),
        ("def main():\n renamed('a')\n bare()", "error"),
        ("def main():\n def unused():\n  with renamed(): pass", "error"),
        ("def main(): main()", "error"),
        ("import click\n@click.command()\n@renamed\ndef main(): pass", "ok"),
    ],
)  # fmt: skip
def test_what_wraps_python(code, status):
    write("helpers.py", HELPERS)
    write("tool.py", f"from helpers import *\n{code}\nif __name__ == '__main__':\n main()")
    assert statuses()["tool.py"] == status


def test_a_decorator_above_the_one_that_registers_comes_too_late():
    write("web.py", "from hook_bridge_work import step\n@step\n@app.get('/')\ndef page(): ...")
    [finding] = audit().findings
    assert (finding.level, finding.message[-18:]) == ("error", "must go below @get")


def test_subcommands_are_covered_one_by_one_or_by_their_program():
    code = """
        import argparse
        from hook_bridge_work import session, step
        @step
        def good(args): ...
        def bad(args): ...
        {}
        def main():
            parser = argparse.ArgumentParser()
            commands = parser.add_subparsers(dest="command")
            one = commands.add_parser("a")
            one.set_defaults(func=good)
            one = commands.add_parser("b")
            one.set_defaults(func=bad)
            commands.add_parser("c")
            commands.add_parser("d")
            args = parser.parse_args()
            if args.command == "c":
                good(args)
        if __name__ == "__main__":
            main()
    """
    write("t.py", code.format(""))
    assert list(statuses().values()) == ["ok", "error", "ok", "warning", "ok"]
    write("t.py", code.format("@session"))
    assert list(statuses().values()) == ["ok"] * 5


@pytest.mark.parametrize(
    ("script", "status"),
    [
        (f"{RUN} tsc", "ok"),
        (f"cd web && uv run {RUN} sh -c 'tsc && vite build'", "ok"),
        (f'{RUN} "$CC" "$(pwd)"', "ok"),
        ("npm run wrapped", "ok"),
        ("python tool.py", "ok"),
        ("./again.sh", "ok"),
        ("git status | head", "ok"),
        ("pytest -p hook_bridge_work.pytest_plugin", "ok"),
        (f"{RUN} tsc && mystery", "warning"),
        (f"{RUN} tsc && rm -r out", "error"),
        (f"echo '{RUN} tsc'; tsc # {RUN} tsc", "error"),
        ("echo 1 > version", "error"),
        ("npm run it", "error"),
        ("pytest", "error"),
    ],
)
def test_what_wraps_a_command_line(script, status):
    write("tool.py", TOOL.format("@step") + "    if __name__ == '__main__': main()")
    again = f'[ "$WRAPPED" ] || WRAPPED=1 exec {RUN} "$0" "$@"'
    write("again.sh", f"#!/bin/sh\nset -eu\n{again}\nrm -r out")
    write("package.json", json.dumps({"scripts": {"it": script, "wrapped": f"{RUN} tsc"}}))
    assert statuses()["package.json:it"] == status


@pytest.mark.parametrize(("start", "covered_by"), [("", ["test_runner"]), ("# ", [])])
def test_the_pytest_plugin_is_a_contract(start, covered_by):
    write("pytest.ini", f"[pytest]\n{start}addopts = -p hook_bridge_work.pytest_plugin")
    write("noxfile.py", "import nox\n@nox.session\ndef tests(s): s.run('pytest', *s.posargs)")
    assert [each.covered_by for each in audit().rows] == [covered_by]


def test_declarations():
    code = """
        from hook_bridge_work import preflight, step
        @step
        def wrapped(): ...
        def checked():
            with preflight("Admin"): ...
        def named(): ...
    """
    write("api.py", code)
    scripts = {"show": "x", "old": "x", "ship": f"{RUN} x", "drop": RUN[:-2] + "--preflight -- x"}
    write("package.json", json.dumps({"scripts": scripts}))
    sensitive = {"class": "authority_sensitive", "exemption": "It does not count here."}
    listed(
        {"match": "package.json:*", **sensitive},
        {"match": "package.json:show", "class": "pure_inspection"},
        {"match": "package.json:old", "class": "work_producing", "exemption": "CI runs it."},
        {"match": "api.py:wrapped", **sensitive},
        {"match": "api.py:checked", **sensitive},
        {"match": "api.py:named", "class": "work_producing"},
        {"match": "*", "kind": "route", "class": "pure_inspection"},
    )
    assert [(each.level, each.subject) for each in audit().findings] == [
        ("error", "api.py:wrapped"),
        ("error", "api.py:named"),
        ("error", "package.json:ship"),
        ("warning", "*"),
    ]


@pytest.mark.parametrize("wrong", [{"class": "other"}, {"exemption": " "}])
def test_a_wrong_declaration_is_named(wrong):
    listed({"match": "a", "class": "work_producing"} | wrong)
    done = cli("work", "audit")
    assert done.returncode == 1
    assert f"entryPoints.0.{next(iter(wrong))}" in done.stderr


@pytest.mark.parametrize("is_flat", [True, False])
@pytest.mark.parametrize("has_git", [True, False])
def test_others_files_and_hooks_are_skipped(has_git, is_flat, project):
    hooks = {"Stop": [bridge("hook.py"), group('"$CLAUDE_PROJECT_DIR"/hook.sh')]}
    if is_flat:
        hooks = [each["hooks"][0] | {"event": "Stop"} for each in hooks["Stop"]]
    declare(hooks, hookBridge={"work": {"notAudited": ["samples"]}})
    write("agnos.json", "// A comment.\n" + (project / "agnos.json").read_text())
    write(".gitignore", "build/")
    write("env/pyvenv.cfg", "")
    for folder in ("build", "a/node_modules/b", "vendor", "env/bin", "samples/deep", "own"):
        write(f"{folder}/run.sh", "#!/bin/sh\nmake")
    write("hook.sh", "#!/bin/sh\nmake")
    write("hook.py", "if __name__ == '__main__': go()")
    if not has_git:
        (project / ".git").rename(project.parent / "aside")
    assert statuses() == {"own/run.sh": "error"}


def test_odd_files():
    files = {
        "a.py": "from hook_bridge_work import step\nif __name__ == '__main__':\n with step(): '\\d'\n",
        "b.sh": f"#!/bin/sh\n{RUN} \\\n  make\n",
        "package.json": json.dumps({"scripts": {"a": f"{RUN} x", "b": None}}),
    }
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    write("broken.py", "def (")
    write("deep.py", "x = " + "a." * 5000 + "b()")
    write("sub/package.json", "{")
    write("pyproject.toml", '[project.scripts]\nx = "broken:main"')
    Path("binary.py").write_bytes(b"\xff\x00")
    report = audit()
    assert report.passed
    assert [e.id for e in report.rows if e.status == "ok"] == ["a.py", "b.sh", "package.json:a"]
    subjects = {each.subject for each in report.findings} - {"deep.py"}
    assert subjects == {"pyproject.toml:x", "binary.py", "broken.py", "sub/package.json"}
