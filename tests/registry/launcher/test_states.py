"""What an entry does when the registry, the launcher or the runner is missing or broken."""

import os
import shutil
from pathlib import Path

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry._generated.configs import CONFIGS
from sessions import BARE_PATH, GUARD, IN_PROJECTS, Session, commands_in
from support import (
    BIN,
    bridge,
    declare,
    git,
    group,
    need,
    read_json,
    served,
    start_server,
    write,
    write_hook,
)

pytestmark = pytest.mark.usefixtures("warm")

both = pytest.mark.parametrize("harness", ["claude-code", "codex"])
every = pytest.mark.parametrize("harness", IN_PROJECTS)
HOOKS = {"PreToolUse": [bridge("hooks/guard.py")], "Stop": [bridge("hooks/stop.py")]}
ON_PROMPTS = {"UserPromptSubmit": [bridge("hooks/prompt.py")]}
CONFLICT = "<<<<<<< HEAD\n{0}=======\n{0}>>>>>>> other\n"
LAUNCHER = Path(".agnos/launch")


@pytest.fixture
def install(project, harness):
    write_hook("hooks/guard.py", GUARD.format(word="guarded"))
    write_hook("hooks/stop.py", "return defer()", "StopContext")
    body = "return deny('PROMPT-SPOKE') if 'secret' in ctx.prompt else defer()"
    write_hook("hooks/prompt.py", body, "PromptSubmitContext")

    def install(hooks=HOOKS):
        declare(hooks, [harness])
        registry.install()
        return Session(harness)

    return install


def holds(session):
    return (session.call("guarded").objection, session.call("ls").objection) == (
        "GUARD-SPOKE",
        None,
    )


def forget(home):
    """As on the machine of a teammate who has never run hook-bridge."""
    shutil.rmtree(home / ".local")


def break_runner(home):
    """Only a path that leads nowhere is left of it."""
    for name in ("launch", "runner"):
        path = home / ".local/state/hook-bridge" / name
        path.write_text(path.read_text().replace(str(BIN), "/gone"))


class TestNoRegistry:
    @every
    @pytest.mark.parametrize("has_state", [True, False])
    def test_on_a_branch_from_before_the_hooks(self, install, home, has_state):
        session = install(HOOKS | ON_PROMPTS)
        shutil.rmtree(".agnos"), os.unlink("agnos.json")
        has_state or forget(home)
        assert session.call("guarded") == session.prompt("secret") == (None, "")
        assert session.goes_on()

    @both
    def test_with_the_launcher_left(self, install, home):
        session = install()
        os.unlink("agnos.json")
        assert session.call("guarded") == (None, "")
        break_runner(home)
        assert session.call("guarded") == (None, "")

    @both
    def test_after_uninstall_in_a_session(self, install):
        session = install(HOOKS | ON_PROMPTS)
        assert holds(session)
        registry.uninstall()
        assert session.call("guarded") == session.prompt("secret") == (None, "")
        assert session.goes_on()
        registry.install()
        LAUNCHER.unlink()
        assert "hook-bridge install" in session.call("ls").objection

    @both
    def test_a_users_entry_with_another_home_and_after_uninstall(self, install, harness, home):
        registry.init(agents=[harness], user=True)
        registry.add_hook("hooks/guard.py", user=True), registry.install(user=True)
        file = (
            home / {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}[harness]
        )
        session = Session(harness, file=file)
        assert holds(session)
        elsewhere = Session(harness, file=file, HOME=str(home / "other"))
        assert (elsewhere.call("guarded").objection, elsewhere.goes_on()) == (None, True)
        (home / ".config/hook-bridge" / LAUNCHER).unlink()
        assert "`hook-bridge install --user`" in session.call("ls").objection
        registry.uninstall(user=True)
        assert (session.call("guarded").objection, session.goes_on()) == (None, True)


class TestARegistryThatVanishes:
    @both
    def test_it_goes_on_judging_that_session_alone(self, install, harness):
        git("commit", "--allow-empty", "-m", "start")
        session, unused = install(), Session(harness)
        assert holds(session)
        git("stash", "--include-untracked")
        assert not any(map(os.path.exists, ["agnos.json", "hooks", LAUNCHER]))
        assert "agnos.json is gone" in session.call("ls").notice
        assert session.call("ls").notice == ""
        assert "agnos.json is gone" in session.prompt().notice
        assert holds(session)
        assert session.goes_on()
        assert unused.call("guarded") == (None, "")
        registry.uninstall()
        assert session.call("guarded") == (None, "")

    @both
    def test_a_hook_that_lost_its_neighbours_locks_nobody_out(self, install):
        write("hooks/near.py", "")
        write_hook("hooks/guard.py", "import near; return defer()")
        session = install({"PreToolUse": [bridge("hooks/guard.py"), bridge("sh hooks/x.sh")]})
        write("hooks/x.sh", """echo '{"outcome": "defer"}'""")
        assert session.call("ls") == (None, "")
        shutil.rmtree("hooks"), os.unlink("agnos.json")
        heard = session.call("git stash pop")
        assert heard.objection is None
        assert heard.notice.count("It was skipped") == 2

    @pytest.mark.parametrize("harness", ["codex"])
    def test_after_a_start_in_a_subfolder(self, install, harness):
        install()
        session = Session(harness, "hooks")
        assert holds(session)
        shutil.rmtree(".agnos"), os.unlink("agnos.json")
        assert holds(session)


BROKEN = {
    "conflict": CONFLICT.format,
    "typo": lambda text: text.replace(":", "", 1),
    "wrong type": lambda text: text.replace('"bridge"', '"bridge", "timeout": "5"'),
    "key twice": lambda text: text.rstrip()[:-1] + ', "hooks": {}}',
    "empty": lambda text: "",
    "zeros": lambda text: "\0" * len(text),
}


def spoil_registry(how):
    Path("agnos.json").write_text(how(Path("agnos.json").read_text() + "\n"))


class TestARegistryThatDoesNotParse:
    @both
    @pytest.mark.parametrize("how", BROKEN.values(), ids=BROKEN)
    def test_its_last_version_judges(self, install, how):
        session = install(HOOKS | ON_PROMPTS)
        spoil_registry(how)
        assert "agnos.json cannot be read" in session.call("git rebase --abort").notice
        assert holds(session)
        assert session.prompt("secret").objection == "PROMPT-SPOKE"
        assert session.goes_on()

    @both
    @pytest.mark.parametrize("how", BROKEN.values(), ids=BROKEN)
    def test_with_no_such_version_tool_calls_are_denied(self, install, home, how):
        session = install()
        shutil.rmtree(home / ".local/state/hook-bridge/registries")
        spoil_registry(how)
        assert "agnos.json cannot be read" in session.call("ls").objection
        assert "agnos.json cannot be read" in session.prompt().notice
        assert session.goes_on()

    @both
    def test_unless_its_text_names_no_hook_for_them(self, install, home):
        session = install(ON_PROMPTS)
        shutil.rmtree(home / ".local/state/hook-bridge/registries")
        spoil_registry(CONFLICT.format)
        assert (session.call("ls").objection, session.goes_on()) == (None, True)

    @both
    @pytest.mark.parametrize("reader", ["event", "list", "add"])
    def test_each_reader_saves_it(self, install, reader):
        session = install({})
        if reader == "add":
            registry.add_hook("hooks/guard.py")
        else:
            declare(HOOKS)
            session.prompt() if reader == "event" else registry.list_hooks()
        spoil_registry(CONFLICT.format)
        assert holds(session)

    @both
    def test_a_warm_event_saves_it_for_a_cold_one(self, install, harness, monkeypatch):
        monkeypatch.delenv("XDG_RUNTIME_DIR")  # a shared server that declines an event counts it
        install({})
        cold, warm = Session(harness, HOOK_BRIDGE_WARM="0"), Session(harness)
        before = start_server(env=warm.env)
        declare(HOOKS)
        assert (warm.prompt().objection, served()) == (None, before + 1)
        spoil_registry(CONFLICT.format)
        assert holds(cold)

    @both
    def test_a_hook_whose_file_a_rebase_has_taken_away_still_judges(self, install):
        session = install()
        shutil.rmtree("hooks")
        spoil_registry(CONFLICT.format)
        assert holds(session)

    @both
    def test_as_users_save_it(self, install):
        session = install({})
        declare(HOOKS, note="http://a /* b")
        text = "\ufeff// mine\n" + Path("agnos.json").read_text().replace("  ", "\t") + "/* end */"
        Path("agnos.json").write_text(text, newline="\r\n")
        assert session.call("guarded") == ("GUARD-SPOKE", "")


DAMAGED = {
    "missing": lambda text: None,
    "empty": lambda text: b"",
    "cut off": lambda text: text[: text.index(b"agnos_rest=")],
    "conflict": lambda text: CONFLICT.format(text.decode()).encode(),
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "utf-16": lambda text: text.decode().encode("utf-16")[:200],
}


def damage_launcher(how):
    text = how(LAUNCHER.read_bytes())
    LAUNCHER.unlink() if text is None else LAUNCHER.write_bytes(text)


class TestNoLauncher:
    @both
    @pytest.mark.parametrize("how", DAMAGED.values(), ids=DAMAGED)
    def test_a_gate_with_hooks_denies_with_advice_that_works(self, install, how):
        session = install()
        damage_launcher(how)
        assert "hook-bridge install" in session.call("ls").objection
        assert session.goes_on()
        registry.install()
        assert holds(session)

    @both
    def test_the_spare_launcher_tells_which_gates_have_hooks(self, install):
        session = install(ON_PROMPTS | {"PreToolUse": [group("true")]})
        LAUNCHER.unlink()
        assert session.call("ls").objection is None
        assert "hook-bridge install" in session.prompt().objection

    @every
    def test_without_a_spare_the_entry_goes_by_the_registrys_words(self, install, home):
        session = install(HOOKS | ON_PROMPTS)
        LAUNCHER.write_text(""), forget(home)
        assert "hook-bridge install" in session.call("ls").objection
        assert session.goes_on()
        declare(ON_PROMPTS)
        assert session.call("ls").objection is None
        declare({}, hookBridge={"guards": ["git"]})
        assert "hook-bridge install" in session.call("ls").objection

    @both
    @pytest.mark.parametrize("program", ["dash", "bash", "busybox", "zsh"])
    def test_in_each_shell(self, install, home, harness, tmp_path, program):
        install()
        (shell := tmp_path / "sh").symlink_to(need(program))
        session, whole = Session(harness, shell=str(shell)), LAUNCHER.read_bytes()
        session.commands = {
            k: v.replace("/bin/sh", str(shell)) for k, v in session.commands.items()
        }
        assert holds(session)
        forget(home)
        for how in DAMAGED.values():
            LAUNCHER.write_bytes(whole), damage_launcher(how)
            assert "hook-bridge install" in session.call("ls").objection
            assert session.goes_on()

    @both
    def test_a_teammates_first_event_leaves_a_spare(self, install, home, harness):
        install(ON_PROMPTS), forget(home)
        session = Session(harness, PATH=f"{BIN}:{BARE_PATH}")
        assert session.prompt().objection is None
        LAUNCHER.unlink()
        assert "hook-bridge install" in session.prompt().objection


class TestNoRunner:
    @every
    def test_a_teammate_can_prompt_and_is_told_what_to_install(self, install, home):
        session = install(HOOKS | ON_PROMPTS)
        forget(home)
        assert "install hook-bridge" in session.call("ls").objection
        assert session.goes_on()
        declare(ON_PROMPTS)
        assert session.call("ls").objection is None

    @both
    def test_the_saved_version_tells_which_gates_have_hooks(self, install, home):
        session = install(ON_PROMPTS | {"PreToolUse": [group("true")]})
        break_runner(home)
        assert session.call("ls").objection is None
        assert "install hook-bridge" in session.prompt().objection
        declare(HOOKS)
        assert "install hook-bridge" in session.call("ls").objection


class TestAGuardIsNeverSilentlyOff:
    @every
    def test_it_counts_as_soon_as_it_is_declared(self, install):
        session = install({})
        registry.add_hook("hooks/guard.py"), registry.add_hook("hooks/prompt.py")
        assert holds(session)
        if session.can_refuse_prompts:
            assert session.prompt("secret").objection == "PROMPT-SPOKE"
        assert registry.install(dry_run=True).changes == []

    @both
    @pytest.mark.parametrize(
        "command",
        ["hooks/guard.py", "python3 ./hooks/guard.py", '"$CLAUDE_PROJECT_DIR"/hooks/guard.py'],
    )
    def test_a_hook_file_that_was_declared_without_its_protocol(self, install, harness, command):
        session = install({})
        declare({"PreToolUse": [group(command)]}, [harness])
        assert holds(session)
        assert [each.path.name for each in registry.install().changes] == ["agnos.json"]
        assert read_json("agnos.json")["hooks"] == {"PreToolUse": [bridge("hooks/guard.py")]}

    @both
    def test_a_native_script_that_uses_the_sdk_stays_one(self, install):
        write("native.py", "from hook_bridge import shell")
        session = install({"PreToolUse": [group("python3 native.py")]})
        assert session.call("ls") == (None, "")
        assert registry.list_hooks()[0].protocol == "claude-code"

    @pytest.mark.parametrize(
        ("harness", "place"),
        [("codex", "."), ("opencode", "."), ("claude-code", "."), ("codex", "packages/my app")],
    )
    def test_after_a_start_in_a_vendored_project(self, install, harness, monkeypatch, place):
        if place != ".":
            shutil.copytree("hooks", f"{place}/hooks"), monkeypatch.chdir(place)
        install()
        write("vendor/lib/.agnos/launch", "touch ran; exit 0"), write("vendor/lib/agnos.json", "{}")
        file = ".claude/settings.local.json" if harness == "claude-code" else None
        assert holds(Session(harness, "vendor/lib", file=file))
        assert not list(Path().rglob("ran"))

    @pytest.mark.parametrize("harness", ["codex"])
    def test_in_a_copy_without_git(self, install, harness, home):
        install(), forget(home), shutil.rmtree(".git")
        assert holds(Session(harness, PATH=f"{BIN}:{BARE_PATH}"))


@every
def test_entries_and_the_launcher_are_the_same_in_every_project(install, harness, tmp_path):
    first = install(HOOKS | ON_PROMPTS), LAUNCHER.read_bytes()
    git("init", "--quiet", other := tmp_path / "other")
    registry.init(other, [harness, "codex"]), registry.install(other)
    assert first[0].commands.items() <= commands_in(other / CONFIGS[harness].file).items()
    assert (other / LAUNCHER).read_bytes() == first[1]
