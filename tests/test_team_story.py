"""A team rolls out a policy, as docs/teams.md tells it, with the real commands and entries."""

import json
import os
from pathlib import Path

import pytest

from pack_rig import Pack
from policies import USE_UV
from sessions import BARE_PATH, Session
from support import BIN, cli, eventually, git, read_json, write

PIP, FORCE = "pip install requests", "git push --force origin main"


@pytest.mark.long
def test_a_pack_and_three_repositories(tmp_path, monkeypatch):
    def run(folder, *arguments):
        done = cli(*arguments, cwd=folder)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def commit(folder):
        git("add", "--all", cwd=folder)
        git("commit", "--message", "Change the policy", cwd=folder)

    def session(harness, folder, **env):
        monkeypatch.chdir(folder)
        return Session(harness, **env)

    # The lead publishes a pack, and three repositories extend it.
    pack = Pack(tmp_path / "policy")
    url = "https://example.invalid/policy"
    mirror = {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{pack.folder}.insteadOf",
        "GIT_CONFIG_VALUE_0": url,
    }
    for name, value in mirror.items():
        monkeypatch.setenv(name, value)
    pack.publish("Guard git", guards=["git"])
    harnesses = {"api": "claude-code", "web": "codex", "legacy": "gemini-cli"}
    api, web, legacy = repositories = [tmp_path / each for each in harnesses]
    for each in repositories:
        git("init", "--quiet", each)
        run(each, "init", "--agents", harnesses[each.name])
        assert "Run `hook-bridge install`" in run(each, "extend", f"{url}@main")
        run(each, "install")
        commit(each)
    sessions = [session(harnesses[each.name], each) for each in repositories]

    def stopped(command):
        return [bool(each.call(command).objection) for each in sessions]

    assert (stopped(FORCE), stopped(PIP)) == ([True] * 3, [False] * 3)

    # A new rule is observed first: the call passes, and the ledger has what would have happened.
    pack.publish("Observe pip", guards=["git"], rules=[USE_UV], modes={"use-uv": "observe"})
    for each in repositories:
        assert "added    mode use-uv: observe" in run(each, "update")
    assert [each.call(PIP) for each in sessions] == [(None, "")] * 3
    [tried] = json.loads(run(api, "try", "--shell", PIP, "--json"))
    assert [each["rule"] for each in tried["observed"]] == ["use-uv"]
    assert eventually(lambda: "use-uv" in run(api, "work", "list", "--json"))

    # It is enforced in each repository when that updates, and no sooner.
    pack.publish("Enforce uv", guards=["git"], rules=[USE_UV])
    assert stopped(PIP) == [False] * 3
    shown = run(api, "update")
    assert "Enforce uv" in shown
    assert "removed  mode use-uv: observe" in shown
    assert stopped(PIP) == [True, False, False]
    for each in (web, legacy):
        assert "install" not in run(each, "update")
    assert stopped(PIP) == [True] * 3

    # One repository makes an exception, and keeps the rest of the pack.
    values = read_json(legacy / "agnos.json")
    values["hookBridge"]["modes"] = {"use-uv": "off"}
    write(legacy / "agnos.json", json.dumps(values))
    assert (stopped(PIP), stopped(FORCE)) == ([True, True, False], [True] * 3)

    # A teammate clones, and runs no command. Their first event fetches the pin, and not the branch.
    commit(web)
    pack.publish("Drop everything")
    git("clone", "--quiet", web, clone := tmp_path / "clone")
    (home := tmp_path / "teammate").mkdir()
    teammate = session(
        "codex", clone, HOME=str(home), PATH=f"{BIN}{os.pathsep}{BARE_PATH}", **mirror
    )
    assert "Use uv add. (rule: use-uv)" in teammate.call(PIP).objection
    assert teammate.call("ls").objection is None
    assert teammate.goes_on()
    assert list(Path(home).glob(".cache/hook-bridge/packs/*/*/files/agnos.json"))
