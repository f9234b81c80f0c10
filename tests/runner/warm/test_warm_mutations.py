"""Damaged framing between a server and its clients costs that one event, which is not let through.

Process ids are never damaged into other numbers, so that no stranger is signalled or looked at.
"""

import json
import os
import select
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from hook_bridge_runner.errors import Lost
from hook_bridge_runner.warm import client, control
from hook_bridge_runner.warm.protocol import DECLINED, LONG, MARK, SILENT
from hook_bridge_runner.warm.slots import Slot
from mutation import mutants
from support import eventually, need, payload, run_runner, served, start_server, write_hook

PAYLOAD = json.dumps(payload()).encode()
PATIENCE = 60


def read_all(descriptor):
    data = b""
    while True:
        assert select.select([descriptor], [], [], PATIENCE)[0], "it hangs"
        if not (chunk := os.read(descriptor, 1 << 16)):
            return data
        data += chunk


def claim(server):
    for slot in sorted(Path(server).glob("[0-9]*")):
        with suppress(FileExistsError, FileNotFoundError):
            (slot / "claim").touch(exist_ok=False)
            return slot
    return None


def ask(server, request, seconds):
    """The reply's line. A request may never end, so we hang up after `seconds` of silence."""
    slot = eventually(lambda: claim(server))
    with open(slot / "out", "rb", 0) as theirs:
        with open(slot / "in", "wb", 0) as ours, suppress(BrokenPipeError):
            ours.write(request.replace(b"<fd>", b"%d" % ours.fileno()))
            assert [theirs.readline().strip().isdigit(), theirs.readline()] == [True, b"\n"]
            select.select([theirs], [], [], seconds)
        return [*read_all(theirs.fileno()).split(b"\n"), b""][1]


def test_a_server_outlives_damaged_requests(project, monkeypatch):
    monkeypatch.delenv("HOOK_BRIDGE_WARM")
    write_hook("guard.py", "return deny('no')")
    start_server()
    [server] = control.servers()
    argv = [b"--harness", b"claude-code", b"--event", b"PreToolUse", b"guard.py"]
    fields = [b"%d" % os.getpid(), b"<fd>", bytes(project), b"%d" % len(argv), *argv]
    environment = b"".join(b"%s=%s\0" % each for each in os.environb.items())
    head = [b"22", b"\n", *(part for field in fields for part in (field, b"\0"))]
    sound = [*head, environment, MARK, PAYLOAD[:30], PAYLOAD[30:], MARK]
    noise = [
        b"\0",
        b"\n",
        b"-",
        b"=",
        b"x",
        b"\xff",
        b"7" * 30,
        b"agnos_locale=\0",
        b"=\0",
        MARK,
        MARK[:5],
    ]
    requests = [*mutants([sound], noise, 120), *(b"".join(sound[:n]) for n in range(1, len(sound)))]
    for index, field in enumerate(head):  # and each number in turn
        if field in (b"22", *fields[:2], fields[3]):
            requests += [
                b"".join([*sound[:index], odd, *sound[index + 1 :]])
                for odd in (b"", b"x", b"-7", b"7" * 30)
            ]

    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda each: ask(server.folder, each, 0.3), requests))
    for request, reply in zip(requests, replies, strict=True):
        assert reply in (b"", DECLINED) or b'"permissionDecision": "deny"' in reply, request
    assert b'"permissionDecisionReason": "no"' in ask(server.folder, b"".join(sound), PATIENCE)
    before = served()
    assert run_runner("guard.py").denial == "no"
    assert (served(), [each.pid for each in control.servers()]) == (before + 1, [server.pid])
    assert [each.read_text() for each in control.crashes()] == []


DENY = b'{"decision": "block", "reason": "Not ${this}. Nor that."}'
LAUNCHER = """agnos_server=$0 agnos_cat=cat agnos_env= agnos_runner=false
    agnos_refuse() { echo lost; exit 0; }
    . "$1"
    echo unjudged
"""


@contextmanager
def fake_server(folder, answer, has_file):
    """One slot, whose handler says `answer` after its greeting, and dies."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder.parent / "mark").write_bytes(MARK)
    slot = Slot(str(folder), 1)
    if has_file:
        Path(slot.folder, "reply").write_bytes(DENY + b"\n")

    def handle():
        try:
            assert select.select([slot.request], [], [], PATIENCE)[0], "no client came"
            slot.leave_to_client()
            os.write(slot.reply, answer)
        finally:
            os.close(slot.reply)
        read_all(slot.request)
        os.close(slot.request)

    with ThreadPoolExecutor(1) as pool:
        handled = pool.submit(handle)
        yield slot
        handled.result()


@pytest.fixture(params=["sh", "bash", "python"])
def outcome_of(request, tmp_path):
    """What a client makes of an answer: the harness's standard output, `lost` or `unjudged`."""

    def in_python(slot):
        try:
            streams = client._ask_slot(slot.folder, [], "/", PAYLOAD)
        except Lost:
            return b"lost"
        except client.Declined:
            streams = None
        return streams[0] if streams else b"unjudged"

    def in_shell(slot):
        script = Path(client.__file__).with_suffix(".sh")
        command = [need(request.param), "-c", LAUNCHER, os.path.dirname(slot.folder), script]
        done = subprocess.run(command, input=PAYLOAD, capture_output=True, timeout=PATIENCE)
        assert done.returncode == 0
        return done.stdout

    def outcome_of(answer, has_file=True):
        with fake_server(tmp_path / "server", answer, has_file) as slot:
            return (in_python if request.param == "python" else in_shell)(slot).strip()

    return outcome_of


SHORT_ANSWER = [b"\n", b"said", b"\\0012", b"\n", DENY, b"\n"]
LONG_ANSWER = [b"\n", b"\n", LONG, b"\n"]


@pytest.mark.parametrize("answer", [SHORT_ANSWER, LONG_ANSWER], ids=["short", "long"])
def test_a_reply_that_is_cut_off_anywhere_is_a_lost_event(outcome_of, answer):
    whole = b"".join(answer)
    assert (outcome_of(b""), outcome_of(whole)) == (b"unjudged", DENY)
    assert {outcome_of(whole[:end]) for end in range(1, len(whole))} == {b"lost"}


def test_a_long_reply_whose_file_has_gone_is_a_lost_event(outcome_of):
    assert outcome_of(b"".join(LONG_ANSWER), has_file=False) == b"lost"


def test_no_damage_to_the_framing_turns_a_deny_into_silence(outcome_of):
    noise = [b"\n", b"\r", b" ", b"\0", b"\\0", b"\\c", b"\xff", b".", b"x", LONG, DECLINED]
    assert outcome_of(b"\n\n" + SILENT + b"\n") == b""
    answers = [
        each for each in mutants([SHORT_ANSWER, LONG_ANSWER], noise, 150) if each.count(DENY) < 2
    ]
    assert set(map(outcome_of, answers)) == {DENY, b"lost", b"unjudged"}
