"""Install, import and `doctor` on the harnesses that keep their hooks in a TOML list."""

import tomllib
from pathlib import Path
from unittest import mock

import pytest

import hook_bridge_registry as registry
from hook_bridge_registry.harnesses.formats import toml_text
from hook_bridge_runner.system import folders
from sessions import GUARD, Session
from support import bridge, declare, group, write, write_hook

pytestmark = pytest.mark.usefixtures("project")
VIBE = Path(".vibe/hooks.toml")
KIMI_HOOK = '[[hooks]]\nevent = "Stop"\ncommand = "mine"\n'


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def tables(path):
    return tomllib.loads(path.read_text("utf-8-sig"))["hooks"]


def vibe_hook(**fields):
    fields = {"name": "mine", "type": "pre_tool", "command": "true"} | fields
    return "[[hooks]]\n" + "".join(f"{key} = '{value}'\n" for key, value in fields.items())


def found(code, **options):
    return [each.message for each in registry.doctor(**options) if each.code == code]


@pytest.fixture
def kimi(home):
    return home / ".kimi-code/config.toml"


@pytest.mark.parametrize(
    "before",
    [
        None,
        "",
        'model = "k2"',
        f"\ufeff# mine\n{KIMI_HOOK}\n[providers.a] # apart\nkey = 1\n".replace("\n", "\r\n"),
        'hooks = [{event = "Stop", command = "mine"}]\n[providers.a]\n',
    ],
)
def test_the_users_guard_holds_and_uninstall_gives_back_every_byte(home, kimi, before):
    before is None or put(kimi, before)
    registry.init(agents=["kimi-code"], user=True)
    registry.add_hook(write_hook(home / "guard.py", GUARD.format(word="guarded")), user=True)
    registry.install(user=True)
    assert all(each.keys() <= {"event", "command", "timeout"} for each in tables(kimi))
    assert Session("kimi-code", file=kimi).call("guarded").objection == "GUARD-SPOKE"
    assert registry.install(user=True, dry_run=True).changes == []
    registry.uninstall(user=True)
    assert not kimi.parent.exists() if before is None else kimi.read_bytes() == before.encode()


def test_a_project_install_says_that_it_does_not_reach_kimi_code(kimi):
    declare({"PreToolUse": [bridge(write_hook("guard.py", "return defer()"))]}, ["kimi-code"])
    (warning,) = registry.install().warnings
    assert "`hook-bridge protect --user --agents kimi-code`" in warning
    assert found("user-only") == [warning]
    assert not kimi.exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (KIMI_HOOK + 'name = "x"', r"line 1 \(hooks\[0\]\): `name` is not a known key"),
        (KIMI_HOOK + 'type = "command"', "`type` is not a known key"),
        (KIMI_HOOK + "timeout = 601", "from 1 to 600"),
        (KIMI_HOOK + "timeout = 1.5", "`timeout` must be of type"),
        (KIMI_HOOK + KIMI_HOOK.replace("Stop", "Stpo"), "line 4 .*`event` is 'Stpo'"),
        ("[[hooks.Stop]]", "must be a list"),
    ],
)
def test_what_would_drop_all_of_kimi_codes_hooks_is_refused(kimi, text, cause):
    put(kimi, text)
    with pytest.raises(registry.RegistryError, match=f"{cause}.* would not run its hooks"):
        registry.protect(agents=["kimi-code"], user=True)
    assert kimi.read_text() == text


def test_no_script_of_the_registry_can_drop_them_either(home, kimi, monkeypatch):
    registry.init(agents=["kimi-code"], user=True)
    monkeypatch.chdir(folders.config())
    odd = ({"statusMessage": "x"}, {"timeout": 900})
    scripts = [group(f"odd{n}", protocol="kimi-code", **each) for n, each in enumerate(odd)]
    declare({"Stop": scripts}, ["kimi-code"])
    assert [" is dropped" in each for each in registry.install(user=True).warnings] == [True] * 2
    assert "odd" not in kimi.read_text()


def test_a_star_that_matches_nothing_is_reported(kimi):
    put(kimi, KIMI_HOOK + 'matcher = "*"')
    registry.protect(agents=["kimi-code"], user=True)
    assert "`*` matches nothing" in found("matcher", user=True)[0]


def test_on_vibe_each_entry_has_its_own_name_and_those_on_tools_are_strict(home):
    registry.protect(agents=["mistral-vibe"]), registry.protect(agents=["mistral-vibe"], user=True)
    entries = tables(VIBE) + tables(home / VIBE)
    assert len({each["name"] for each in entries}) == len(entries) == 6
    assert all(each.get("strict", False) == each["type"].endswith("_tool") for each in entries)


@pytest.mark.parametrize(
    ("match", "matcher"),
    [("bash", "bash"), ("re:bash|edit", "bash|edit"), ("mcp_*.[!x]?", r"mcp_.*\.[^x].")],
)
def test_vibes_glob_is_imported_as_a_regular_expression_and_stays_as_written(match, matcher):
    put(VIBE, text := vibe_hook(match=match))
    assert [each.matcher for each in registry.protect(agents=["mistral-vibe"]).imported.hooks] == [
        matcher
    ]
    assert VIBE.read_text().startswith(text)
    assert [each["name"] for each in tables(VIBE)].count("mine") == 1


def test_an_edit_in_the_registry_reaches_the_users_table_and_keeps_their_comment():
    put(VIBE, vibe_hook(match="bash") + "timeout = 5 # slow\n")
    registry.protect(agents=["mistral-vibe"])
    write("agnos.json", Path("agnos.json").read_text().replace('"timeout": 5', '"timeout": 9'))
    registry.install()
    assert VIBE.read_text().startswith(vibe_hook(match="bash") + "timeout = 9 # slow\n")


def test_doctor_knows_what_vibe_skips(project, home):
    put(VIBE, vibe_hook() + vibe_hook(command="false") + vibe_hook(name="other", type="stop"))
    registry.protect(agents=["mistral-vibe"])
    assert len(found("skipped")) == 2
    assert found("untrusted")
    write(home / ".vibe/trusted_folders.toml", f"trusted = ['{project.parent}']")
    assert not found("untrusted")


def test_a_merge_conflict_among_our_own_entries_is_settled():
    registry.protect(agents=["mistral-vibe"])
    first, second, *rest = (whole := VIBE.read_text()).split("\n\n")
    put(VIBE, f"{first}\n\n<<<<<<< HEAD\n{second}\n=======\n>>>>>>> other\n\n{rest[0]}")
    registry.install()
    assert VIBE.read_text() == whole
    put(VIBE, f"{whole}<<<<<<< HEAD\n=======\n{vibe_hook()}>>>>>>> other\n")
    with pytest.raises(registry.RegistryError, match="merge conflict"):
        registry.install()


def test_the_file_is_read_no_more_often_for_more_hooks():
    def reads(count):
        groups = [group(f"./{number}.sh") for number in range(count)]
        declare({"PreToolUse": groups}, ["mistral-vibe"])
        with mock.patch.object(toml_text, "parse_toml", wraps=toml_text.parse_toml) as parse:
            registry.install()
            assert Path(".vibe/hooks.toml").read_text().count(".sh") >= count
            registry.uninstall()
        return parse.call_count

    assert reads(3) == reads(30)
