"""Every harness active in one project, where several also run each other's settings."""

import json
from pathlib import Path

import pytest

from hook_bridge import EVENTS
from hook_bridge_registry._generated.configs import CONFIGS
from hook_bridge_runner.harnesses import ADAPTERS
from live.rig.common import Scenario
from live.rig.drive import HARNESSES, drive, drivers_with
from live.steps import BARE, install, ok, shell
from live.traits import fires, is_user_only
from support import bridge, tree, write, write_hook

COUNTER = """
subject = getattr(getattr(ctx, "tool", None), "command", "")
with open(os.path.join(os.path.dirname(__file__), "fired"), "a") as log:
    log.write(f"{WHOSE} {ctx.harness} {ctx.event} {subject}".strip() + "\\n")
return deny("GUARD-spoke") if ctx.event == "tool.before" and "guarded" in subject else defer()
"""
EVERY = list(ADAPTERS)
USER_ONLY = list(filter(is_user_only, EVERY))
GUESTS = [each for each in HARNESSES if ADAPTERS[each].guest]


def install_counter(whose, *agents):
    file = write_hook(f"count/{whose}.py", COUNTER, "Context", f"WHOSE = {whose!r}")
    install({each.registry_key: [bridge(file)] for each in EVENTS.values()}, *agents)


@pytest.mark.live
@pytest.mark.parametrize(
    ("harness", "agents", "start"),
    [
        *(pytest.param(each, EVERY, "", id=each) for each in HARNESSES),
        *(
            pytest.param(h, EVERY, "sub", id=f"{h}-sub")
            for h in GUESTS
            if CONFIGS[h].from_subfolder
        ),
        # So that the call comes through the other harness's settings.
        *(
            pytest.param(h, [of], "", id=f"{h}-through-{of}")
            for h in GUESTS
            for of in ADAPTERS[h].guest.of
            if of not in drivers_with("LOADS_NOTHING_OF").get(h, ())
        ),
    ],
)
def test_a_hook_fires_once_for_each_event(project, home, harness, agents, start):
    install_counter("project", *agents)
    if USER_ONLY:
        install_counter("user", *USER_ONLY)
    (project / start).mkdir(exist_ok=True)
    log = Path(write("count/fired", ""))
    ends = {"events": ("stop", "session.end"), "until": lambda: " stop" in log.read_text()}
    calls = [shell("touch guarded"), shell("touch harmless")]
    result = drive(harness, Scenario(project, home, calls, env=BARE, cwd=project / start, **ends))

    assert "GUARD-spoke" in result.sent
    assert not (project / start / "guarded").exists()
    expected = ["session.start", "prompt.submit", "tool.before touch guarded"]
    expected += ["tool.before touch harmless", "tool.after touch harmless", "stop", "session.end"]
    expected = [each for each in expected if fires(harness, each.split()[0])]
    expected += ["permission.request touch harmless"] * (harness in drivers_with("ASKS_EVERY_TIME"))
    expected = [e for e in expected if any(ADAPTERS[a].installed(e.split()[0]) for a in agents)]
    whose = "user" if is_user_only(harness) else "project"
    # Qwen Code notifies that it is idle, if it is slow to exit.
    fired = [each for each in log.read_text().splitlines() if not each.endswith(" notification")]
    assert sorted(fired) == sorted(f"{whose} {harness} {each}" for each in expected)


def theirs(config, file):
    """What a person may have in a harness's file, saved with their editor's own habits."""
    if file.suffix == ".toml":
        return "# mine\r\n\r\n# no line end"
    needed = {key: config.new_file[key] for key in config.required_keys}
    return (
        None if config.plugin else json.dumps(needed, indent="\t").replace("\n", "\r\n") + " \r\n"
    )


@pytest.mark.parametrize("has_files", [False, True])
def test_uninstall_gives_back_every_byte(project, home, has_files):
    files = [(each, project / each.file) for each in CONFIGS.values() if each.file]
    files += [(c, home / c.user_folder / c.user_file) for c in map(CONFIGS.get, USER_ONLY)]
    for config, file in files * has_files:
        if text := theirs(config, file):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())

    def snapshot():
        ours = ("agnos.json", "count", ".config", ".config/hook-bridge", ".local", ".cache")
        inside = ("count/", ".config/hook-bridge/", ".local/", ".cache/")
        found = [tree(project), tree(home)]
        return [
            {k: v for k, v in f.items() if k not in ours and not k.startswith(inside)}
            for f in found
        ]

    before = snapshot()
    install_counter("project", *EVERY)
    if USER_ONLY:
        install_counter("user", *USER_ONLY)
    assert all("hook_bridge" in file.read_text() for _, file in files)
    ok("uninstall")
    if USER_ONLY:
        ok("uninstall", "--user")
    assert snapshot() == before
