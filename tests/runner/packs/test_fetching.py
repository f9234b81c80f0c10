"""How a pinned commit reaches the cache, and what happens when it cannot or is damaged there."""

import os
import re
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hook_bridge_runner.packs import checkout
from hook_bridge_runner.packs.fetching import Fetcher
from hook_bridge_runner.packs.git import Patience
from hook_bridge_runner.project.extending import Packs
from hook_bridge_runner.system import folders
from pack_rig import Pack, cached, fake_program, rule
from policies import decision, send, set_policy
from support import RUNNER, bridge, cli, eventually, git, group, is_running, tree, write

pytestmark = pytest.mark.usefixtures("project")
REAL_GIT = shutil.which("git")


@pytest.fixture
def pack(tmp_path):
    return Pack(tmp_path / "policy")


@pytest.fixture
def spy(tmp_path, monkeypatch):
    """Puts a git on the PATH that runs some shell code first. Returns a reader of its calls."""

    def install(first=""):
        log = Path(write(tmp_path / "calls", ""))
        fake_program(tmp_path / "bin", "git", f'echo "$*" >>{log}\n{first}\nexec {REAL_GIT} "$@"')
        monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
        return log.read_text

    return install


def load(pin, fetcher=None):
    fetcher = fetcher or Fetcher.for_event(600)
    return Packs({"hookBridge": {"extends": [pin]}}, os.getcwd(), fetcher)


def trouble(pin, fetcher=None):
    [found] = load(pin, fetcher).troubles
    return found.describe()


def test_once_it_is_there_no_git_runs_and_only_the_pin_counts(pack, spy):
    set_policy(extends=[pin := pack.publish(rules=[rule("old")])])
    pack.publish(rules=[rule("new")])
    assert (decision("old"), decision("new")) == ("deny", None)
    calls = spy()
    shutil.rmtree(pack.folder)
    assert (decision("old"), decision("new"), calls()) == ("deny", None, "")
    assert cached(pin).parent.stat().st_mode & 0o077 == 0


def test_the_files_are_the_commits_bytes_whatever_git_is_told(pack, home, tmp_path):
    write(pack.folder / "a.txt", "$Id$ $Format:%H$\nline\n")
    fake_program(pack.folder, "run me", "true")
    (pack.folder / "link").symlink_to("a.txt")
    pack.publish()
    write(
        pack.folder / ".gitattributes", "a.txt eol=crlf ident filter=up export-subst export-ignore"
    )
    pack.git("add", ".gitattributes")
    pack.git("commit", "-m", "Add attributes")
    fake_program(home / "hooks", "reference-transaction", f"touch {tmp_path}/hooked")
    core = f"[core]\nautocrlf=true\nsymlinks=false\nhooksPath={home}/hooks\n"
    write(
        home / ".gitconfig",
        f'{core}[filter "up"]\nsmudge=tr a-z A-Z\n[safe]\nbareRepository=explicit\n[protocol]\nversion=0\n',
    )
    assert load(pack.pin).troubles == []
    files = cached(pack.pin)
    assert (files / "a.txt").read_bytes() == b"$Id$ $Format:%H$\nline\n"
    assert os.readlink(files / "link") == "a.txt"
    assert os.access(files / "run me", os.X_OK)
    assert not (tmp_path / "hooked").exists()


def test_the_callers_repository_is_left_alone(pack, project, monkeypatch):
    pin, before = pack.publish(), tree(project / ".git" / "objects")
    for name in ("GIT_DIR", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_WORK_TREE"):
        monkeypatch.setenv(name, str(project / ".git" / "objects"))
    monkeypatch.setenv("GIT_NAMESPACE", "other")
    assert load(pin).troubles == []
    assert (tree(project / ".git" / "objects"), list(project.glob(".git/objects/pack/*"))) == (
        before,
        [],
    )


def test_the_users_git_settings_count(pack, home):
    git("config", "--global", f"url.{pack.folder.parent.as_posix()}/.insteadOf", "team:")
    assert load(pack.publish() | {"url": "team:policy"}).troubles == []


def test_a_server_that_gives_no_commit_by_its_id(pack, home):
    pin = pack.publish()
    pack.commit()
    write(home / ".gitconfig", "[protocol]\nversion=0")
    assert load(pin).troubles == []


def test_a_repository_with_sha256(tmp_path):
    assert load(Pack(tmp_path / "new", "--object-format=sha256").publish()).troubles == []


@pytest.mark.parametrize(
    "target", ["/etc/hostname", "../outside", "here/../seal", "../files/agnos.json"]
)
def test_a_link_out_of_the_pack_is_refused(pack, target):
    (pack.folder / "here").symlink_to(".")
    (pack.folder / "link").symlink_to(target)
    assert "the link 'link', which leads out of the pack" in trouble(pack.publish())


def test_what_cannot_be_a_pack_is_refused(pack, monkeypatch):
    assert "has no agnos.json" in trouble(pack.commit())
    write(pack.folder / "agnos.json", '{"hooks": 3}')
    assert "agnos.json that cannot be read" in trouble(pack.commit())
    assert "native script './x.sh'" in trouble(pack.publish(hooks={"Stop": [group("./x.sh")]}))
    assert "no such event" in trouble(pack.publish(hooks={"Stpo": [bridge("x.py")]}))
    pack.git("update-index", "--add", "--cacheinfo", f"160000,{pack.publish()['commit']},sub")
    pack.git("commit", "-m", "Add a submodule")
    assert "the submodule 'sub'" in trouble(pack.pin)
    monkeypatch.setattr(checkout, "MOST_BYTES", 5)
    assert "past the limit" in trouble(pack.publish())


def test_a_commit_that_is_gone_is_not_replaced_by_its_moved_tag(pack):
    pin = pack.publish() | {"rev": "v1"}
    pack.git("commit", "--amend", "-m", "Rewrite")
    pack.git("tag", "v1")
    pack.git("reflog", "expire", "--expire=now", "--all")
    pack.git("gc", "--prune=now")
    said = trouble(pin)
    assert f"no longer has the commit {pin['commit'][:12]}" in said
    assert f"the tag v1 was moved to {pack.pin['commit'][:12]}" in said


def test_a_failed_fetch_denies_says_how_and_locks_nobody_out(pack, spy):
    set_policy(
        extends=[pack.publish(rules=[rule("one")])], rules=[rule("own")], modes={"one": "ask"}
    )
    away = pack.folder.rename(pack.folder.with_name("away"))
    assert "then run `hook-bridge install`" in send().denial
    calls = spy()
    assert "cannot be fetched" in send().denial
    prompt = send(event="UserPromptSubmit")
    assert prompt.denial is None
    assert "cannot be fetched" in prompt.reply["systemMessage"]
    assert "is no rule" not in prompt.reply["systemMessage"]
    assert (decision("hook-bridge install"), decision("hook-bridge install; ls")) == (None, "deny")
    assert calls() == "", "a failure is not tried again at once"

    assert cli("pause", "pack:policy").returncode == 0
    assert (decision("ls"), decision("own")) == (None, "deny")
    cli("resume")
    away.rename(pack.folder)
    assert cli("install").returncode == 0
    assert (decision("ls"), decision("one")) == (None, "ask")


def test_events_try_again_after_a_rest(pack, monkeypatch):
    pin = pack.publish()
    away = pack.folder.rename(pack.folder.with_name("away"))
    assert trouble(pin)
    away.rename(pack.folder)
    assert trouble(pin)
    later = time.time() + 600
    monkeypatch.setattr(time, "time", lambda: later)
    assert load(pin).troubles == []


def test_no_git_is_a_clear_error(pack, monkeypatch):
    pin = pack.publish()
    monkeypatch.setenv("PATH", str(pack.folder))
    assert "Install git" in trouble(pin)


def test_a_fetch_that_hangs_is_ended_and_could_not_prompt(tmp_path, monkeypatch):
    seen = tmp_path / "seen"
    script = (
        f'echo $$ $(ps -o sid= -p $$) "$GIT_TERMINAL_PROMPT[$GIT_ASKPASS]" >{seen}\nexec sleep 60'
    )
    monkeypatch.setenv("GIT_SSH_COMMAND", fake_program(tmp_path, "ssh", script))
    monkeypatch.setenv("GIT_ASKPASS", "asks")
    pin = {"url": "git@example.invalid:policy", "rev": "main", "commit": "a" * 40}
    assert "did not finish in time" in trouble(pin, Fetcher(Patience(time.monotonic() + 3)))
    pid, session, prompts = seen.read_text().split()
    assert (prompts, int(session) == os.getsid(0)) == ("0[]", False)
    assert eventually(lambda: not is_running(pid))


def test_parallel_first_events_fetch_once(pack, spy):
    set_policy(extends=[pack.publish(rules=[rule("one")])])
    calls = spy()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: send("one").denial, range(4))) == {"No one. (rule: one)"}
    assert calls().count(" fetch ") == 1


def test_an_event_that_is_killed_leaves_nothing_in_the_way(pack, spy, tmp_path):
    set_policy(extends=[pin := pack.publish(rules=[rule("one")])])
    spy(f'case "$*" in *cat-file*) mkdir {tmp_path}/once && kill -9 $PPID && exit;; esac')
    command = [RUNNER, "--root", ".", "--harness", "claude-code", "--event", "Stop"]
    data = b'{"hook_event_name": "Stop", "session_id": "s", "cwd": "."}'
    assert subprocess.run(command, input=data).returncode == -signal.SIGKILL
    assert send("one").denial == "No one. (rule: one)"
    assert list(cached(pin).parents[1].glob("*.work-*")) == []


def edit_unseen(path):
    """Changes a file, and keeps its size and its time."""
    before = path.stat()
    path.chmod(0o600)
    path.write_bytes(path.read_bytes().replace(b"pinned", b"edited"))
    path.chmod(before.st_mode)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


DAMAGE = {
    "'hooks/check.py' was changed": lambda files: edit_unseen(files / "hooks/check.py"),
    "'hooks/json.py' was added": lambda files: write(files / "hooks/json.py", ""),
    "'agnos.json' was removed": lambda files: (files / "agnos.json").unlink(),
    "its files cannot be read (": shutil.rmtree,
    "its list of files cannot be read": lambda files: write(files.parent / "seal", ""),
}


@pytest.mark.parametrize("what", DAMAGE)
def test_a_damaged_cache_never_runs_and_install_mends_it(pack, what):
    hook = pack.hook("open(ctx.project_dir + '/ran', 'w').close()\nreturn deny('pinned')")
    set_policy(extends=[pin := pack.publish(hooks={"PreToolUse": [hook]})])
    assert load(pin).troubles == []
    pack.publish()
    DAMAGE[what](cached(pin))
    said = rf"is damaged in the cache: {re.escape(what)}.*\. `hook-bridge install` fetches"
    assert re.search(said, send().denial)
    assert decision("hook-bridge install") is None
    assert not Path("ran").exists()
    assert what in cli("doctor").stdout
    assert cli("install").returncode == 0
    assert send().denial == "pinned"


def test_a_copied_cache_and_pythons_litter_are_no_damage(pack, home):
    write(pack.folder / "__pycache__/committed.pyc", "")
    pin = pack.publish()
    assert load(pin).troubles == []
    shutil.copytree(Path(folders.cache()).rename(home / "old"), folders.cache())
    litter = Path(write(cached(pin) / "__pycache__/x.pyc", ""))
    pack.folder.rename(home / "gone")
    assert load(pin).troubles == []
    assert not litter.exists()


def test_a_credential_in_the_registry_is_never_shown(home, tmp_path):
    secret = "ghp_" + "a1B2" * 9
    url = f"https://me:{secret}@example.invalid/"
    local = tmp_path.as_uri().replace("://", f"://me:{secret}@localhost")
    git("config", "--global", f"url.{local}/.insteadOf", url)
    set_policy(extends=[{"url": f"{url}absent", "commit": "a" * 40}])
    said = [str(send()), *(str(cli(each)) for each in ("doctor", "install", "update", "rules"))]
    assert all("https://example.invalid/absent" in each and secret not in each for each in said)
