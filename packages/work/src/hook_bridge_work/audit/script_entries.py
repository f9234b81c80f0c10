"""Finds console scripts, package.json scripts and shell scripts."""

import ast
import configparser
import json
import posixpath
import re
import tomllib
from collections.abc import Iterator
from functools import partial
from typing import Any

from hook_bridge_work.audit import python_cover
from hook_bridge_work.audit.modules import Function, Namespace, Target, text_of
from hook_bridge_work.audit.project import Cover, FoundEntryPoint, Project
from hook_bridge_work.audit.shell_cover import of_command_line

_SHELL = re.compile(rb"(?:\xef\xbb\xbf)?#![^\n]*\b(?:ba|da|k|z)?sh\b")
_SCRIPT = re.compile(r"(?m)^\s*([\w.-]+)\s*=\s*([\w.]+:[\w.]+)")
_GROUPS = ("console_scripts", "gui_scripts")


def find(project: Project) -> None:
    for path in project.paths:
        name = posixpath.basename(path)
        try:
            if name == "package.json":
                _package_scripts(project, path)
            elif name in ("pyproject.toml", "setup.cfg", "setup.py"):
                for script, reference in _console_scripts(project, path):
                    cover = partial(_of_reference, project, reference, path)
                    line = _line_of(project, path, rf"{re.escape(script)}[\"']?\s*=.*:")
                    project.add(
                        FoundEntryPoint(f"{path}:{script}", "console_script", path, line, cover)
                    )
                    project.programs[script] = f"{path}:{script}"
            elif name.endswith((".sh", ".bash", ".zsh")) or "." not in name:
                _shell_script(project, path)
        except (ValueError, RecursionError, configparser.Error) as error:
            project.unreadable[path] = str(error).partition("\n")[0]


def _shell_script(project: Project, path: str) -> None:
    is_program = bool(_SHELL.match(project.read(path, 200)))
    if is_program or "." in posixpath.basename(path):  # with no `#!` it may only be sourced
        cover = partial(of_command_line, project, project.text(path), posixpath.dirname(path))
        project.add(
            FoundEntryPoint(path, "shell_script", path, 1, cover, is_program, is_shell=True)
        )


def _package_scripts(project: Project, path: str) -> None:
    for name, command in _table(json.loads(project.text(path)), "scripts").items():
        if isinstance(command, str):
            cover = partial(of_command_line, project, command, posixpath.dirname(path))
            line = _line_of(project, path, rf'"{re.escape(name)}"\s*:\s*"')
            project.add(
                FoundEntryPoint(
                    f"{path}:{name}", "package_script", path, line, cover, is_shell=True
                )
            )


def _console_scripts(project: Project, path: str) -> Iterator[tuple[str, str]]:
    if path.endswith(".toml"):
        whole = tomllib.loads(project.text(path))
        for keys in ("project.scripts", "project.gui-scripts", "tool.poetry.scripts"):
            for name, value in _table(whole, *keys.split(".")).items():
                reference = value.get("reference") if isinstance(value, dict) else value
                if isinstance(reference, str) and ":" in reference:
                    yield name, reference
    elif path.endswith(".cfg"):
        parser = configparser.ConfigParser(interpolation=None, strict=False)
        parser.read_string(project.text(path))
        for group in _GROUPS:
            yield from _SCRIPT.findall(parser.get("options.entry_points", group, fallback=""))
    elif module := project.modules.parse(path):
        for node in ast.walk(module.node):
            pairs = zip(node.keys, node.values, strict=True) if isinstance(node, ast.Dict) else ()
            for value in (value for key, value in pairs if text_of(key) in _GROUPS):
                for each in ast.walk(value):
                    if isinstance(each, ast.Constant):
                        yield from _SCRIPT.findall(text_of(each) or "")


def _of_reference(project: Project, reference: str, near: str) -> Cover:
    module, _, names = "".join(reference.partition("[")[0].split()).partition(":")
    path = project.modules.find(module, near)
    target: Target = project.modules.parse(path) if path else None
    for name in names.split("."):
        target = project.modules.member(target, name)
    cover = python_cover.of_target(project, target)
    if cover.dispatches or (isinstance(target, Namespace) and isinstance(target.node, Function)):
        return cover
    return Cover(doubt=f"{reference} is not a function that can be found in the project")


def _table(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def _line_of(project: Project, path: str, pattern: str) -> int:
    found = re.search(pattern, text := project.text(path))
    return text.count("\n", 0, found.start()) + 1 if found else 1
