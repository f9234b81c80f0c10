"""`hook-bridge work run`."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from hook_bridge_work import Ledger
from hook_bridge_work.record.describing import describe_command
from support import BIN, cli, declare, eventually, is_running, write

pytestmark = pytest.mark.usefixtures("project")
RUN = [str(BIN / "hook-bridge"), "work", "run", "--role", "QA", "--"]
# Says which signals it gets, in order, until SIGUSR2.
LISTENER = """
import os, signal
heard = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR2}
signal.pthread_sigmask(signal.SIG_BLOCK, heard)
print("ready", os.getpid(), os.isatty(0), os.isatty(1), flush=True)
while (got := signal.sigwait(heard)) != signal.SIGUSR2:
    print(got.name, flush=True)
"""


def steps():
    with Ledger() as ledger:
        return ledger.refresh().steps()[::-1]


@contextmanager
def started(code, **options):
    command = [*RUN, sys.executable, write("command.py", code)]
    options = options or {"start_new_session": True}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process, int(process.stdout.readline().split()[1])
        finally:
            process.kill()


def test_streams_and_exit_code_are_the_commands_own():
    data = bytes(range(256)) * 1000
    command = [*RUN, "sh", "-c", "cat; echo oops >&2; exit 3"]
    done = subprocess.run(command, input=data, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (3, data, b"oops\n")
    [step] = steps()
    assert (step.status, step.exit_code, step.role, step.kind) == ("failed", 3, "QA", "work")
    assert step.command == "sh -c 'cat; echo oops >&2; exit 3'"


def test_it_is_classified_and_its_options_are_its_own(project):
    assert cli("work", "run", "mkdir", "-p", "--", "--role").returncode == 0
    assert (project / "--role").is_dir()
    [step] = steps()
    assert (step.work_class, step.role) == ("filesystem_write", "Developer")
    assert (step.status, step.file_change_expected) == ("complete", True)
    assert step.project == str(project.resolve())


def test_it_inherits_what_a_shell_would_give_it():
    probe = "grep ^Sig[BI] /proc/self/status; echo ${LC_CTYPE-none}; cat <&7"
    outputs = [
        subprocess.check_output(
            ["sh", "-c", 'trap "" HUP; echo seven | "$@" 7<&0', "-", *front, "sh", "-c", probe],
            env={"HOME": os.environ["HOME"], "PATH": os.environ["PATH"]},
            text=True,
        ).split()
        for front in ([], RUN)
    ]
    for words in outputs:  # the C library keeps signals 32 and 33 for itself
        words[3] = int(words[3], 16) & 0x7FFFFFFF
    assert outputs[0] == outputs[1]
    assert outputs[1][3:] == [outputs[1][3] | 1, "none", "seven"]


@pytest.mark.parametrize(("program", "code"), [("./missing", 127), ("", 127), ("./plain", 126)])
def test_a_command_that_cannot_start(program, code):
    write("plain", "true")
    done = cli(*RUN[1:], program)
    assert (done.returncode, done.stdout) == (code, "")
    assert done.stderr.startswith(f"hook-bridge: {program}: ")
    assert [(each.status, each.exit_code) for each in steps()] == [("failed", code)]


def test_a_script_with_no_first_line_runs_in_the_shell():
    Path(write("script", 'echo "got $1"')).chmod(0o755)
    assert cli(*RUN[1:], "./script", "it").stdout == "got it\n"


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_each_signal_arrives_once(send):
    with started(LISTENER) as (process, _):
        assert [each.status for each in steps()] == ["active"]
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            send(process.pid, each)
            assert process.stdout.readline() == f"{each.name}\n"
        process.send_signal(signal.SIGUSR2)
        assert (process.stdout.read(), process.wait()) == ("", 0)
    assert [each.status for each in steps()] == ["complete"]


def test_it_has_the_terminal_and_one_ctrl_c():
    ours, theirs = pty.openpty()
    take = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    command = [sys.executable, "-c", take, *RUN, sys.executable, "-c", LISTENER]
    with subprocess.Popen(command, stdin=theirs) as process, open(ours, "r+b", 0) as terminal:
        assert terminal.readline().split()[2:] == [b"True", b"True"]
        terminal.write(b"\x03")
        assert terminal.readline().endswith(b"SIGINT\r\n")
        process.terminate()
        assert terminal.readline() == b"SIGTERM\r\n"
        process.send_signal(signal.SIGUSR2)
        assert process.wait() == 0
    os.close(theirs)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGPIPE, signal.SIGKILL])
def test_it_dies_by_the_commands_signal(number):
    def heed_interrupts():  # a shell's background job ignores them, and the tests may be one
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    done = cli(*RUN[1:], "sh", "-c", f"kill -{number} $$", preexec_fn=heed_interrupts)
    assert (done.returncode, done.stderr) == (-number, "")
    assert [(each.status, each.exit_code) for each in steps()] == [("failed", 128 + number)]


def test_it_stops_and_goes_on_with_the_command():
    def state(pid):
        return subprocess.check_output(["ps", "-o", "stat=", "-p", str(pid)], text=True)[0]

    with started(LISTENER, process_group=0) as (process, pid):
        process.send_signal(signal.SIGTSTP)
        assert eventually(lambda: state(pid) == state(process.pid) == "T")
        process.send_signal(signal.SIGCONT)
        process.send_signal(signal.SIGUSR2)
        assert process.wait() == 0


def test_killing_it_kills_the_command_and_leaves_stale_work():
    with started(LISTENER) as (process, pid):
        process.send_signal(signal.SIGHUP)
        assert process.stdout.readline() == "SIGHUP\n"
        process.kill()
    assert eventually(lambda: not is_running(pid))
    assert [each.status for each in steps()] == ["stale"]


def test_inspection_is_recorded_only_inside_other_work():
    assert cli(*RUN[1:], "sh", "-c", "git status | head").returncode == 0
    assert steps() == []
    assert cli(*RUN[1:], *RUN, "git", "status").returncode == 0
    outer, inner = steps()
    assert (inner.command, inner.session, inner.parent) == ("git status", outer.session, outer.id)


def test_a_preflight_registers_only_what_is_not_yet_its_roles():
    def preflight(role):
        return [*RUN[:3], "--preflight", "--role", role, "--"]

    assert cli(*preflight("QA")[1:], *preflight("QA"), *preflight("Admin"), "ls").returncode == 0
    assert [(e.role, e.status) for e in steps()] == [("QA", "complete"), ("Admin", "complete")]
    assert cli("work", "run", "--preflight", "ls").returncode == 2


def test_the_project_says_what_is_inspection():
    declare({}, hookBridge={"work": {"inspection": ["sh report.sh", "sed"]}})
    write("report.sh", "true")
    for command in ("sh report.sh", "sed -n 1p report.sh", "sed -i 1p report.sh", "ls"):
        assert cli(*RUN[1:], *command.split()).returncode == 0
    assert [each.command for each in steps()] == ["sed -i 1p report.sh", "ls"]


@pytest.mark.parametrize(
    "words",
    [
        ["mysql", "-phunter2!"],
        ["tool", "--password", "it's hunter2"],
        ["tool", "--password=a hunter2"],
        ["env", "API_KEY=a 'hunter2'", "tool"],
        ["curl", "-H", "Authorization: Bearer hunter2"],
        ["curl", "-u", "me:hunter2!"],
        ["curl", "-d", '{"password": "it\'s hunter2"}'],
        ["sh", "-c", "tool --password 'a hunter2'"],
        ["sh", "-c", "cat > f <<E\nhunter2\nE"],
        ["psql", "postgres://me:hunter2!@db/x?a=b"],
    ],
)
def test_no_quoting_hides_a_secret_from_redaction(words):
    text = describe_command(words)
    assert text.startswith(words[0])
    assert "hunter2" not in text
