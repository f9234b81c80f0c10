"""`extend` and `update`, and what the other commands know of packs."""

import json
import shutil
from pathlib import Path

import pytest

from hook_bridge_runner.system import folders
from pack_rig import Pack, rule
from policies import decision, set_policy
from support import cli, git, group, read_json, write


@pytest.fixture
def pack(tmp_path, project):
    set_policy()
    made = Pack(tmp_path / "policy")
    made.publish("Start", rules=[rule("one")])
    return made


def pins(path="agnos.json"):
    return read_json(path)["hookBridge"].get("extends")


def ok(*arguments, **options):
    done = cli(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def refused(*arguments):
    before, done = Path("agnos.json").read_bytes(), cli(*arguments)
    assert (done.returncode, Path("agnos.json").read_bytes()) == (1, before)
    return done.stdout + done.stderr


def test_extend_pins_a_branch_a_tag_or_a_commit_and_keeps_one_item(pack):
    first = pack.pin
    assert "added    rule one: deny: Running one (No one.)" in ok("extend", pack.folder)
    assert pins() == [first]
    pack.git("tag", "--annotate", "-m", "First", "release/1")
    second = pack.commit()
    ok("extend", f"{pack.folder}@release/1")
    assert pins() == [first | {"rev": "release/1"}]
    assert "up to date" in ok("extend", pack.folder)
    ok("extend", f"{pack.folder}/.git@{second['commit'][:8]}")
    assert [(each["rev"], each["commit"]) for each in pins()] == [(second["commit"],) * 2]


def test_a_relative_path_is_stored_from_the_root_or_whole_for_the_user(pack, home):
    Path("src").mkdir()
    ok("extend", "../../policy@main", cwd="src")
    assert (pins()[0]["url"], decision("one")) == ("../policy", "deny")
    ok("init", "--user", "--agents", "codex")
    assert "`hook-bridge install --user`" in ok("extend", "--user", "../policy")
    assert pins(Path(folders.config("agnos.json"))) == [pack.pin]


def test_only_the_pins_bytes_change(pack):
    text = '\ufeff{\r\n\t// ours\r\n\t"agents": ["codex"],\r\n\t"hookBridge": {\r\n\t\t"rules": []\r\n\t}\r\n}'
    Path("agnos.json").write_bytes(text.encode())
    ok("extend", "../policy")
    old, extended = pack.pin["commit"], Path("agnos.json").read_bytes().decode()
    assert extended.startswith(text.partition("[]")[0] + '[],\r\n\t\t"extends": [\r\n\t\t\t{\r\n')
    new = pack.commit()["commit"]
    ok("update")
    assert Path("agnos.json").read_bytes().decode() == extended.replace(old, new)


def test_a_typed_credential_is_neither_stored_nor_shown(pack):
    secret = "ghp_" + "a1B2" * 9
    git("config", "--global", f"url.{pack.folder.parent}/.insteadOf", "https://example.invalid/")
    said = refused("extend", f"https://me:{secret}@example.invalid/absent")
    said += refused("extend", f"me:{secret}@example.invalid:policy")
    said += ok("extend", f"https://{secret}@example.invalid/policy@main")
    assert secret not in said
    assert said.count("neither used nor stored") == 2
    assert pins() == [pack.pin | {"url": "https://example.invalid/policy"}]


def test_what_cannot_be_used_is_not_pinned(pack):
    assert "no branch, tag or commit 'v9'" in refused("extend", "../policy@v9")
    assert "no longer has the commit" in refused("extend", f"../policy@{'a' * 40}")
    assert "cannot be fetched" in refused("extend", "../absent")
    assert "starts with `-`" in refused("extend", "--", "--upload-pack=true")
    assert "none of the forms" in refused("extend", "ext::true")
    ok("extend", "../policy")
    pack.publish(hooks={"Stop": [group("./x.sh")]})
    assert "a pack can hold only bridge hooks" in refused("update")
    pack.publish(guards=["gti"])
    assert "'gti' is no guard" in refused("update")
    assert "Did you mean 'policy'?" in refused("update", "polcy")


def test_update_shows_what_changed(pack, tmp_path):
    hooks = {"PreToolUse": [pack.hook("return defer()")]}
    options = {"hooks/check.py": {"level": 1}}
    pack.publish(
        hooks=hooks, rules=[rule("one"), rule("two")], modes={"one": "observe"}, options=options
    )
    ok("extend", "../policy")
    ok("install")
    before, base = pins(), Pack(tmp_path / "base").publish(rules=[rule("deep")])
    pack.hook("return ask('Sure?')")
    options = {"hooks/check.py": {"level": 2}}
    pack.publish(
        "Tighten \x1b[2J", hooks=hooks, rules=[rule("one", "ask")], options=options, extends=[base]
    )
    shown = ok("update", "--dry-run")
    assert pins() == before
    assert shown.splitlines()[1].endswith(" Tighten \\x1b[2J")
    assert shown.splitlines()[2:] == [
        "  changed  rule one: deny: Running one (No one.) -> ask: Running one (No one.)",
        "  changed  option level of hooks/check.py: 1 -> 2",
        "  changed  hook hooks/check.py: its code",
        f"  added    pack {base['url']}: main at {base['commit'][:12]}",
        "  added    rule deep (base): deny: Running deep (No deep.)",
        "  removed  rule two: deny: Running two (No two.)",
        "  removed  mode one: observe",
        "  changed  file hooks/check.py",
        "Nothing was changed.",
    ]
    assert ok("update").splitlines()[:-1] == shown.splitlines()[:-1]
    assert pins()[0]["commit"] == pack.pin["commit"]


def test_update_warns_of_an_exception_that_lost_its_rule(pack):
    set_policy(extends=[pack.pin], modes={"one": "off"})
    pack.publish(rules=[rule("two")])
    assert "'one' is no rule, guard or hook here" in ok("update")


def test_a_moved_tag_is_followed_only_on_request(pack):
    pack.git("tag", "v1")
    ok("extend", "../policy@v1")
    pack.git("commit", "--amend", "-m", "Rewrite")
    pack.git("tag", "--force", "v1")
    assert "the tag was moved" in refused("update")
    assert "the tag was moved" in refused("extend", "../policy@v1")
    assert " Start" in ok("update", "--accept-moved-tag").partition("dropped")[2]
    assert pins()[0]["commit"] == pack.pin["commit"]


def test_a_later_tag_is_mentioned(pack):
    pack.git("tag", "v2")
    ok("extend", "../policy@v2")
    pack.commit()
    for each in ("v9", "v10.1", "v11-rc1"):
        pack.git("tag", each)
    assert "`hook-bridge update policy@v10.1`" in ok("update")
    ok("update", "policy@v10.1")
    assert pins() == [pack.pin | {"url": "../policy", "rev": "v10.1"}]


def test_update_pins_an_item_that_was_written_by_hand(pack):
    set_policy(extends=[{"url": "../policy", "rev": "main", "$comment": "ours"}])
    assert "line" in refused("install")
    ok("update")
    assert pins() == [pack.pin | {"url": "../policy", "$comment": "ours"}]


def test_a_packs_events_get_entries_but_its_agents_and_ledger_do_not_apply(pack):
    ok("install")
    assert "install" not in ok("extend", "../policy")
    hook = pack.hook("return defer()", "CompactBeforeContext")
    pack.publish(hooks={"PreCompact": [hook]}, top={"agents": ["cursor"]}, work={"record": True})
    before = set(read_json(".claude/settings.json")["hooks"])
    assert "Run `hook-bridge install`" in ok("update")
    ok("install")
    assert set(read_json(".claude/settings.json")["hooks"]) - before == {"PreCompact"}
    assert not Path(".cursor").exists()
    ok("install", "--check")


def test_rules_try_and_doctor_know_a_pack(pack):
    write(pack.folder / "hooks/broken.py", "import absent_module")
    hooks = {"Stop": [group("hooks/broken.py", protocol="bridge")]}
    set_policy(extends=[pack.publish(hooks=hooks, rules=[rule("one")], modes={"one": "ask"})])
    rows = [(each["id"], each["mode"], each["packs"]) for each in json.loads(ok("rules", "--json"))]
    assert rows == [("one", "ask", ["policy"]), ("hooks/broken.py", "on", ["policy"])]
    assert "rule (policy)" in ok("rules")
    assert json.loads(cli("try", "--shell", "one", "--json").stdout)[0]["rule"] == "one"
    [found] = [e for e in json.loads(cli("doctor", "--json").stdout) if e["code"] == "hook-broken"]
    assert found["fix"].startswith("Mend that in the pack")


def test_extend_warns_that_a_teammate_will_lack_a_local_pack(pack):
    for url in ("../policy", pack.folder.as_uri()):
        assert "is a folder of this machine" in ok("extend", url, "--dry-run")
    ok("init", "--user", "--agents", "codex")
    assert "warning" not in ok("extend", "--user", "../policy")


def test_doctor_does_not_call_the_entries_of_a_missing_pack_left_over(pack):
    pack.publish(hooks={"PreCompact": [pack.hook("return defer()", "CompactBeforeContext")]})
    ok("extend", "../policy"), ok("install")
    pack.folder.rename(pack.folder.with_name("moved"))
    shutil.rmtree(folders.cache("packs"))
    codes = {each["code"] for each in json.loads(cli("doctor", "--json").stdout)}
    assert codes & {"pack", "not-installed"} == {"pack"}
