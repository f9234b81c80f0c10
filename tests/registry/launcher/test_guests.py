"""Copilot and Cursor also run Claude Code's settings. Each hook must still run once."""

import json
import os
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from runner.harnesses.test_cursor import SHELL
from support import (
    bridge,
    call,
    declare,
    group,
    payload,
    read_json,
    recording,
    without_bridge_entries,
    write,
    write_hook,
)

CLAUDE = ".claude/settings.json"
# By guest: its own file, its payload there, and its payload through Claude Code's settings.
GUESTS = {
    "copilot-cli": (
        ".github/hooks/hook-bridge.json",
        recording("copilot-cli", "preToolUse.bash"),
        recording("copilot-cli", "PreToolUse.claude-settings-bash"),
    ),
    "cursor": (".cursor/hooks.json", SHELL, SHELL),
}
guests = pytest.mark.parametrize("guest", GUESTS)
pytestmark = pytest.mark.usefixtures("project")


def install(*agents, hook=None):
    write_hook("guard.py", "open('fired', 'a').write(ctx.harness + ' '); return deny('REFUSED')")
    declare({"PreToolUse": [hook or bridge("guard.py")]}, ["claude-code", *agents])
    registry.install()


def fire(file, data, **variables):
    """Run the last entry for a tool call: that of the script, if one is declared."""
    entry = read_json(file)["hooks"]["PreToolUse" if file == CLAUDE else "preToolUse"][-1]
    (handler,) = entry.get("hooks", [entry])
    env = os.environ | {"CLAUDE_PROJECT_DIR": os.getcwd()} | variables
    return call(["/bin/sh", "-c", handler.get("bash") or handler["command"]], data, env=env).reply


def fired():
    return Path("fired").read_text().split() if Path("fired").exists() else []


def is_denied(reply):
    """In the guest's own form, which has no `hookSpecificOutput`."""
    return reply.get("permission", reply.get("permissionDecision")) == "deny"


@guests
def test_only_the_guests_own_entry_runs_the_hook(guest):
    install(guest)
    file, own, borrowed = GUESTS[guest]
    assert fire(CLAUDE, borrowed) == {}
    assert is_denied(fire(file, own))
    assert fired() == [guest]


@guests
def test_without_an_entry_of_its_own_the_call_is_judged_as_the_guests(guest):
    install()
    assert is_denied(fire(CLAUDE, GUESTS[guest][2]))
    assert fired() == [guest]


def edit(change):
    return lambda path: write(path, json.dumps(change(read_json(path))))


def link(path):
    path.rename("elsewhere.json")
    path.symlink_to(Path("elsewhere.json").resolve())


SPOILED = {
    "deleted": Path.unlink,
    "cut off": lambda path: path.write_text(path.read_text()[:-5]),
    "bom": lambda path: path.write_text("\ufeff" + path.read_text()),
    "symlink": link,
    "emptied": edit(lambda settings: settings | {"hooks": {}}),
    "no version": edit(lambda settings: {"hooks": settings["hooks"]}),
    "bad handler": edit(
        lambda s: s | {"hooks": s["hooks"] | {"stop": [{"command": "x", "matcher": {}}]}}
    ),
}


@guests
@pytest.mark.parametrize("spoil", SPOILED.values(), ids=SPOILED)
def test_a_file_that_the_guest_may_not_read_does_not_count(guest, spoil):
    install(guest)
    spoil(Path(GUESTS[guest][0]))
    assert is_denied(fire(CLAUDE, GUESTS[guest][2]))


@guests
def test_an_entry_for_a_script_does_not_stand_in_for_the_bridge_hooks(guest):
    install(guest, hook=group("true"))
    text = without_bridge_entries(GUESTS[guest][0]).decode()
    install()
    write(GUESTS[guest][0], text)
    assert is_denied(fire(CLAUDE, GUESTS[guest][2]))


@guests
def test_a_wrapped_script_runs_once_too(guest):
    install(guest, hook=group("echo once >>fired; exit 2", protocol="codex"))
    file, own, borrowed = GUESTS[guest]
    assert fire(CLAUDE, borrowed) == {}
    assert is_denied(fire(file, own))
    assert fired() == ["once"]


@guests
def test_the_guests_own_script_runs_once_too(guest):
    install(guest, hook=group("echo once >>fired; exit 2", protocol=guest))
    file, _, borrowed = GUESTS[guest]
    assert (fire(CLAUDE, borrowed), fired()) == ({}, [])
    Path(file).unlink()
    assert (is_denied(fire(CLAUDE, borrowed)), fired()) == (True, ["once"])


@guests
def test_a_failure_is_answered_in_the_guests_form(guest):
    install()
    Path(".agnos/launch").unlink()
    assert is_denied(fire(CLAUDE, GUESTS[guest][2]))


def test_a_variable_that_leaked_from_a_guest_does_not_silence_claude_code():
    install(*GUESTS)
    leaked = {"COPILOT_PROJECT_DIR": os.getcwd(), "CURSOR_PROJECT_DIR": os.getcwd()}
    reply = fire(CLAUDE, payload(transcript_path="/t"), **leaked)
    assert reply["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert fired() == ["claude-code"]
