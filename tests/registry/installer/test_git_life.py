"""Hooks hold, and nothing of the user's is lost, through all that people do in a repository."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry import RegistryError
from hook_bridge_registry.files import merge_conflicts
from hook_bridge_runner.harnesses import ADAPTERS
from sessions import GUARD, Session
from support import (
    cli,
    declare,
    git,
    group,
    handlers,
    read_json,
    scripts,
    tree,
    without_bridge_entries,
    write,
    write_hook,
)

CLAUDE, CODEX, GEMINI = ".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json"
LOCAL = ".claude/settings.local.json"
MINE = '{\n\t"model": "m",\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true mine"}]}]}\n}\n'
pytestmark = pytest.mark.usefixtures("project", "warm")


def tries(*arguments):
    """Whether a git command succeeds."""
    try:
        git("-c", "core.editor=true", *arguments)
    except subprocess.CalledProcessError:
        return False
    return True


def says(*arguments):
    return subprocess.check_output(["git", *arguments], text=True).split()


def commit():
    git("add", "--all"), git("commit", "--allow-empty", "-m", "work")


def add_guard(word):
    registry.add_hook(write_hook(f"hooks/{word}.py", GUARD.format(word=word)))


def conflicted():
    return says("diff", "--name-only", "--diff-filter=U")


def take_both_sides_of_the_registry():
    ours, *others = map(json.loads, merge_conflicts.sides(Path("agnos.json").read_text()))
    for event, groups in (others[0].get("hooks", {}) if others else {}).items():
        known = ours.setdefault("hooks", {}).setdefault(event, [])
        known += [each for each in groups if each not in known]
    write("agnos.json", json.dumps(ours, indent=2) + "\n")


def diverge(first, second):
    """Two branches each do one thing and install. The second is checked out."""
    registry.init(agents=list(ADAPTERS)), add_guard("shared"), registry.install(), commit()
    git("branch", "first"), git("branch", "second")
    for name, work in (("first", first), ("second", second)):
        git("switch", name), work(), registry.install(), commit()


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_two_branches_that_each_add_a_hook_conflict_in_the_registry_alone(how):
    diverge(lambda: add_guard("one"), lambda: add_guard("two"))
    assert says("diff", "--name-only", "HEAD~") == ["agnos.json", "hooks/two.py"]
    assert not tries(how, "first")
    assert conflicted() == ["agnos.json"]
    for session in map(Session, ["claude-code", "codex"]):
        assert session.call(f"git {how} --abort").objection is None
        assert session.call("two").objection == "GUARD-SPOKE"
        assert session.goes_on()
    assert "it has a merge conflict" in cli("install").stderr
    take_both_sides_of_the_registry()
    assert Session("codex").call("one").objection == "GUARD-SPOKE"
    assert registry.install().changes == []


def test_install_settles_a_conflict_between_native_scripts():
    def adding(command):
        return lambda: registry.add_hook(command=command, events=["PreToolUse"])

    before = tree(".")
    diverge(adding("true one"), adding("true two"))
    assert not tries("merge", "first")
    assert {CLAUDE, CODEX, ".agnos/installed.json"} < set(conflicted())
    take_both_sides_of_the_registry()
    assert not registry.install(dry_run=True).is_up_to_date
    assert registry.install().conflicts == []
    assert not any(b"<<<<<<<" in (text or b"") for text, _ in tree(".").values())
    for name in (CLAUDE, CODEX):
        assert sorted(each["command"].split()[-1][:3] for each in scripts(name)) == ["one", "two"]
    registry.uninstall(), shutil.rmtree("hooks"), os.unlink("agnos.json")
    assert tree(".") == before


@pytest.mark.parametrize(
    "theirs", ['"model": "b"', json.dumps({"hooks": {"Stop": [group("x")]}})[1:-1]]
)
def test_a_conflict_in_the_users_own_settings_is_left_to_them(theirs):
    declare({}), registry.install()
    write(CLAUDE, f'{{\n<<<<<<< HEAD\n"model": "a"\n=======\n{theirs}\n>>>>>>> other\n}}')
    if "hooks" in theirs:
        write(CLAUDE, Path(CLAUDE).read_text().replace('"model": "a"', '"hooks": {}'))
    before = tree(".")
    with pytest.raises(RegistryError, match=r"settings\.json: it has a merge conflict"):
        registry.install()
    assert tree(".") == before


def test_the_receipt_holds_nothing_of_the_bridge_hooks():
    registry.init(agents=list(ADAPTERS)), registry.install()
    receipt = Path(".agnos/installed.json").read_text()
    add_guard("one"), add_guard("two")
    registry.add_hook(write_hook("c.py", "return defer()", "CompactBeforeContext"))
    registry.install()
    assert Path(".agnos/installed.json").read_text() == receipt
    assert len(receipt) < 150 * len(ADAPTERS)


class TestDotfiles:
    @pytest.fixture
    def app(self, home, monkeypatch):
        git("init", "--quiet", home)
        (app := home / "code/app").mkdir(parents=True)
        monkeypatch.chdir(app)
        return app

    def test_a_repository_in_the_home_folder_is_not_the_project(self, app, home):
        registry.init(agents=["claude-code", "codex"]), add_guard("one"), registry.install()
        assert {each.name for each in home.iterdir()} - {".cache"} == {".git", ".local", "code"}
        assert Session("codex", "hooks").call("one").objection == "GUARD-SPOKE"
        git("init", "--quiet", app)
        assert registry.install().conflicts == []
        assert len(handlers(CODEX)) == 1

    def test_the_home_folder_itself_gets_no_projects_entries(self, app, home):
        for arguments in (["init", "--agents", "codex"], ["install"]):
            assert "use --user" in cli(*arguments, cwd=home).stderr
        assert not (home / ".codex").exists()


class TestTheLastCopy:
    @pytest.fixture
    def adopted(self):
        declare({}), commit()
        write(CLAUDE, MINE)
        assert len(registry.install().imported) == 1

    def test_an_adopted_hook_outlives_a_checkout_of_the_registry(self, adopted):
        git("checkout", "agnos.json")
        assert "your own `true mine` on Stop is no longer in agnos.json" in cli("install").stderr
        assert without_bridge_entries(CLAUDE).decode() == MINE
        assert [each.command for each in registry.import_hooks().hooks] == ["true mine"]

    def test_it_follows_a_removal_by_hand_once_git_has_a_copy(self, adopted):
        commit(), declare({}), registry.install()
        assert "true mine" not in Path(CLAUDE).read_text()

    def test_one_that_follows_an_edit_is_kept_as_it_was(self, adopted):
        declare({"Stop": [group("true other")]})
        copy = cli("install").stdout.partition("as they were in ")[2].splitlines()[0]
        assert [each["command"] for each in scripts(CLAUDE, "Stop")] == ["true other"]
        assert read_json(copy)["command"] == "true mine"

    @pytest.mark.parametrize(
        ("old", "new"),
        [
            ('"timeout"', '// why\n"timeout"'),
            ('"timeout":', '"timeout" /* why */:'),
            ('"hooks": [', '"hooks": [ // why\n'),
            ('"hooks": [', '"why": 1, "hooks": ['),
            ('"timeout"', '"why": 1, "timeout"'),
        ],
    )
    @pytest.mark.parametrize("hooks", [{}, {"Stop": [group("true")]}], ids=["bridge", "script"])
    def test_uninstall_keeps_what_the_user_put_in_our_entry(self, hooks, old, new):
        declare(hooks, ["gemini-cli"]), registry.install()
        write(GEMINI, new.join(Path(GEMINI).read_text().rsplit(old, 1)))
        registry.install()
        is_left_whole = bool(registry.uninstall().conflicts)
        text = Path(GEMINI).read_text()
        assert "why" in text
        assert (
            text.count("hook_bridge --harness")
            == is_left_whole
            == new.startswith('"why": 1, "timeout"')
        )
        assert registry.import_hooks() is not None  # it still parses

    @pytest.mark.parametrize("name", [CLAUDE, LOCAL, CODEX])
    @pytest.mark.parametrize("index", [0, 1])
    def test_and_a_field_that_a_script_could_have_carried(self, name, index):
        declare({"PreToolUse": [group("true", protocol="gemini-cli")]}), registry.install()
        settings = read_json(name)
        settings["hooks"]["PreToolUse"][index]["hooks"][0]["statusMessage"] = "why"
        write(name, json.dumps(settings))
        assert len(registry.install().conflicts) == 1
        assert read_json(name) == settings
        assert len(registry.uninstall().conflicts) == 1
        assert [each["statusMessage"] for each in handlers(name)] == ["why"]

    def test_a_groups_declared_fields_go_with_it(self):
        declare({"Stop": [group("true") | {"description": "mine"}]}, ["claude-code"])
        registry.install(), declare({}, ["claude-code"]), registry.install()
        assert "Stop" not in read_json(CLAUDE)["hooks"]

    @pytest.mark.parametrize(
        "name", [CLAUDE, LOCAL, ".opencode/plugins/hook-bridge.js", ".agnos/launch"]
    )
    def test_uninstall_deletes_no_file_that_a_link_leads_to(self, tmp_path, name):
        declare({}, ["claude-code", "opencode"]), registry.install()
        os.symlink(target := Path(name).rename(tmp_path / "dotfile"), name)
        registry.uninstall()
        assert target.exists()
        if name.endswith(".json"):
            assert (Path(name).is_symlink(), read_json(name)) == (True, {})


class Life:
    """A repository that goes through random steps, with a session that outlasts them all."""

    def __init__(self, seed, monkeypatch):
        self.chance, self.monkeypatch, self.count = random.Random(seed), monkeypatch, 0
        write(CLAUDE, MINE), commit(), git("branch", "before")
        registry.init(agents=["claude-code", "codex"]), self.add_hook(), self.install(), commit()
        self.long_session = Session("codex")

    def name(self):
        self.count += 1
        return f"word{self.count}x"

    def add_hook(self):
        if Path("agnos.json").exists():
            add_guard(self.name())

    def install(self):
        if Path("agnos.json").exists():
            assert registry.install().conflicts == []

    def uninstall(self):
        registry.uninstall()
        assert Path(CLAUDE).read_text() == MINE
        self.check()
        self.install()

    def commit(self):
        commit()

    def other_branch(self):
        return self.chance.choice(says("branch", "--format=%(refname:short)"))

    def switch(self):
        commit(), tries("switch", self.other_branch())

    def branch(self):
        commit(), git("switch", "--create", self.name(), self.other_branch())
        self.add_hook(), commit()

    def merge(self, how="merge"):
        commit()
        is_done = tries(how, self.other_branch())
        while not is_done:
            assert conflicted() == ["agnos.json"]
            self.check()
            if self.chance.random() < 0.3:
                return git(how, "--abort")
            take_both_sides_of_the_registry(), git("add", "--all")
            is_done = tries(how, "--continue")
        return None

    def rebase(self):
        self.merge("rebase")

    def stash(self):
        self.add_hook(), write("scratch", self.name()), git("stash", "--include-untracked")
        self.check()
        git("stash", "pop")

    def worktree(self):
        commit()
        git("worktree", "add", "-b", name := self.name(), f"../{name}", self.other_branch())
        with self.monkeypatch.context() as patch:
            patch.chdir(f"../{name}")
            self.check(is_main=False)
        git("worktree", "remove", "--force", f"../{name}")

    def check(self, *, is_main=True):
        text = Path("agnos.json").read_text() if Path("agnos.json").exists() else "{}"
        declared = [
            {
                each["hooks"][0]["command"]
                for each in json.loads(side).get("hooks", {}).get("PreToolUse", [])
            }
            for side in merge_conflicts.sides(text)
        ]
        sessions = [Session(self.chance.choice(["claude-code", "codex"]))] + [
            self.long_session
        ] * is_main
        for session in sessions:
            assert session.call("git status").objection is None
            assert session.goes_on()
            if Path(".agnos").exists() and (certain := sorted(set.intersection(*declared))):
                assert session.call(self.chance.choice(certain)).objection == "GUARD-SPOKE"
        assert without_bridge_entries(CLAUDE).decode() == MINE


STEPS = ["add_hook", "install", "uninstall", "commit", "switch", "branch", "merge", "rebase", "stash", "worktree"]  # fmt: skip


@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_SEEDS", 3))))
@pytest.mark.long
def test_a_random_life(seed, monkeypatch):
    life = Life(seed, monkeypatch)
    life.long_session.env["HOOK_BRIDGE_WARM"] = "0"  # the others are warm
    for step in life.chance.sample([*STEPS, "branch", "branch", "merge", "rebase"], len(STEPS) + 4):
        print(step)
        getattr(life, step)()
        life.check()
