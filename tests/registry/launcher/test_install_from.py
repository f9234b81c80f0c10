"""With no runner, the launcher names where the team installs from, and that stays text."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from sessions import IN_PROJECTS, Session
from support import declare, need

URL = "git+https://example.com/tools/hook-bridge.git@v1"
ODD = [
    'dist/it\'s "here"/a\\b\\\\n/$(touch ran)/`touch ran`/$HOME;%s&*.whl',
    "/'; touch ran; '/x.whl\\",
    "git+ssh://git@example.com/a//b/*c*/{d}.git",
]
REFUSED = [
    "git+https://name:" + "pw" * 4 + "@example.com/a.git",
    "https://" + "tok" * 4 + "@example.com/a.whl",
    "https://example.com/a.whl?key=" + "k" * 8,
    "--with=x/y",
    "a/\n\x1b[2J.whl",
    "\u00e9/a.whl",
    "a/" * 501,
]


@pytest.fixture
def bare(project, home):
    """Installs, and then leaves the machine with no runner."""

    def bare(harness="claude-code", **settings):
        declare({}, [harness], hookBridge={"guards": ["git"], **settings})
        registry.install()
        shutil.rmtree(home / ".local")

    return bare


def advised(session):
    reason = session.call("ls").objection
    assert "hook-bridge-runner is missing" in reason
    found = re.search(r"`(uv tool install .*)` in the folder", reason)
    return found and shlex.split(found[1])[3:]


@pytest.mark.parametrize("harness", IN_PROJECTS)
@pytest.mark.parametrize("source", [URL, ODD[0]])
def test_every_harness_is_given_the_command(bare, harness, source):
    bare(harness, installFrom=source)
    assert advised(Session(harness)) == [source]
    assert Session(harness).goes_on()


@pytest.mark.parametrize("shell", ["dash", "bash", "busybox"])
@pytest.mark.parametrize("source", ODD)
def test_it_stays_text(bare, tmp_path, shell, source):
    bare(installFrom=source)
    (tools := tmp_path / "tools").mkdir()
    for name in ("sh", "awk", "grep") if shell == "busybox" else ("sh",):
        (tools / name).symlink_to(need(shell))
    session = Session("claude-code", shell=str(tools / "sh"), PATH=f"{tools}:/usr/bin:/bin")
    assert advised(session) == [source]
    assert not Path("ran").exists()


def test_a_plain_git_url_gets_the_prefix_that_installers_need(bare):
    bare(installFrom=URL.removeprefix("git+"))
    assert advised(Session("claude-code")) == [URL]


def test_only_the_real_key_counts_however_the_file_is_laid_out(bare):
    bare()
    text = """\ufeff{"installFrom": "top/level", "note": "a \\" and a { and a //",
        /* "hookBridge": {"installFrom": "in/comment"} see https://example.com */
        "hookBridge": { /* several lines:
          "installFrom": "in/comment", https://example.com */
          // "installFrom": "in/comment",
          "options": {"x": {"installFrom": "too/deep"}}, "guards": ["git"],
          "installFrom" :\t// here
            "dist\\/real.whl"}}"""
    Path("agnos.json").write_bytes(text.replace("\n", "\r\n").encode())
    assert advised(Session("claude-code")) == ["dist/real.whl"]


@pytest.mark.parametrize("source", REFUSED, ids=range(len(REFUSED)))
def test_what_is_unsafe_to_show_is_refused_and_never_shown(bare, source):
    bare()
    settings = {"guards": ["git"], "installFrom": source}
    Path("agnos.json").write_text(json.dumps({"hookBridge": settings}))
    assert advised(Session("claude-code")) is None
    with pytest.raises(registry.RegistryError, match="installFrom") as refusal:
        registry.install()
    assert source not in str(refusal.value)


def test_a_name_is_refused_since_the_public_index_has_anothers_package(bare):
    with pytest.raises(registry.RegistryError, match="a git URL or a wheel"):
        bare(installFrom="hook-bridge-runner")
    assert registry.doctor()[0].code == "policy"


def test_no_committed_file_but_the_registry_varies_with_it(bare):
    bare()
    declare({}, ["claude-code"], hookBridge={"guards": ["git"], "installFrom": URL})
    assert registry.install(dry_run=True).changes == []
