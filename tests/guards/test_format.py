"""The `format` guard, with the real Ruff and with stand-ins that note their arguments."""

import os
import shutil
import sys

import pytest

import hook_bridge_guards.format as guard
from hook_bridge import file_read, file_write, tool_after


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    (tmp_path / "project").mkdir()
    (tmp_path / "project/pyproject.toml").write_bytes(b"\xef\xbb\xbf[tool.ruff]\r\n")
    return tmp_path / "project"


def told(project, name, text="x=1", **context):
    """What the model is told after it writes the file."""
    path = project / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    ctx = tool_after(file_write(str(path), text), cwd=str(project), **context)
    return "".join(each.text for each in guard.format_changed_files.dispatch(ctx))


def install(path, script='for f; do :; done; echo "$PWD $*" > "$f"'):
    path.parent.mkdir(parents=True, exist_ok=True)
    if os.name == "nt":
        pytest.skip("a script with `#!` stands in for a program")
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


NEEDS_RUFF = pytest.mark.skipif(
    not shutil.which("ruff", path=os.path.dirname(sys.executable)), reason="Ruff is not installed"
)


@NEEDS_RUFF
@pytest.mark.parametrize("name", ["a.py", "src/-a b;$(touch x).py"])
def test_formats_only_that_file_and_says_so(project, name):
    (project / "other.py").write_text("y=1")
    assert told(project, name) == f"{name} was reformatted. Read it before you edit it again."
    assert (project / name).read_text() == "x = 1\n"
    assert (project / "other.py").read_text() == "y=1"
    assert len(list(project.iterdir())) == 3


@NEEDS_RUFF
def test_reports_a_file_that_cannot_be_formatted(project):
    assert told(project, "a.py", "x = (").startswith("ruff could not format a.py:\n")


def test_is_silent_when_there_is_nothing_to_do(project):
    assert told(project, "a.py", "x = 1\n") == ""
    assert told(project, "a.txt") == ""
    assert told(project, "b.py", failed=True) == ""
    assert told(project, "../outside.py") == ""
    assert told(project, "node_modules/a/a.py") == ""
    assert (
        guard.format_changed_files.dispatch(tool_after(file_read("b.py"), cwd=str(project))) == []
    )


def test_leaves_a_link_out_of_the_project_alone(project):
    (project / "link.py").symlink_to(project.parent / "outside.py")
    assert told(project, "link.py") == ""


@NEEDS_RUFF
def test_needs_a_project_that_is_set_up_for_the_formatter(project):
    (project / "pyproject.toml").write_text("[project]\n")
    assert told(project, "a.py") == ""
    (project / "ruff.toml").write_text('exclude = ["made.py"]\n')
    assert told(project, "made.py") == ""
    assert "reformatted" in told(project, "a.py")


def test_black_wins_where_ruff_only_lints(project):
    (project / "pyproject.toml").write_text("[tool.ruff]\n[tool.black]\n")
    install(project / ".venv/bin/black")
    told(project, "a.py")
    assert (project / "a.py").read_text() == f"{project} --quiet {project}/a.py\n"


def test_the_nearest_configuration_and_the_projects_own_program(project, monkeypatch):
    monkeypatch.setenv("PATH", os.defpath)
    (project / "biome.json").write_text("{}")
    assert told(project, "a.ts") == ""  # it is not installed, and nothing fetches it
    install(project / "node_modules/.bin/prettier")
    (project / "web").mkdir()
    (project / "web/.prettierrc").write_text("{}")
    assert told(project, "web/src/a.ts", options={"projectPrograms": False}) == ""
    assert "reformatted" in told(project, "web/src/a.ts")
    assert (project / "web/src/a.ts").read_text().startswith(f"{project}/web --write ")


def test_the_option_maps_globs_to_commands(project):
    install(project / "bin/fmt")
    options = {"commands": {"*.sql": "bin/fmt 'a b'", "old/": "", "*.x": "no-such-formatter"}}
    assert "reformatted" in told(project, "db/a.sql", options=options)
    assert (project / "db/a.sql").read_text() == f"{project} a b {project}/db/a.sql\n"
    assert told(project, "old/a.py", options=options) == ""
    assert "no-such-formatter is not installed" in told(project, "a.x", options=options)


def test_a_formatter_that_hangs_is_ended(project, monkeypatch):
    monkeypatch.setattr(guard, "SECONDS", 0.1)
    install(project / ".venv/bin/ruff", "sleep 600; :")
    assert "took more than" in told(project, "a.py")


@pytest.mark.windows_only
def test_a_batch_file_formats_but_never_reads_a_name_as_a_command(project):
    (project / ".prettierrc").write_text("{}")
    (programs := project / "node_modules/.bin").mkdir(parents=True)
    (programs / "prettier").write_text("#!/bin/sh\n")  # npm puts this beside it
    (programs / "prettier.cmd").write_text("@echo formatted> a.ts\n")
    assert told(project, "a.ts", options={"projectPrograms": False}) == ""
    assert "a.ts was reformatted" in told(project, "a.ts")
    assert "for a command" in told(project, "b&md marker&.ts")
    assert not (project / "marker").exists()
