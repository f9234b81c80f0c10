"""`work export`, against a receiver on loopback that decodes what it is sent."""

import base64
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from google.rpc.status_pb2 import Status
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as otlp

from hook_bridge_work import WorkError
from hook_bridge_work.export import Endpoint, export
from support import BIN, cli, eventually
from watching import SESSION, a_result, a_session, a_step, save

TAKEN = (200, "application/x-protobuf", b"")
HANG = None


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(self)
        answer = self.server.answers.pop(0) if self.server.answers else TAKEN
        if answer is HANG:
            self.rfile.read()  # until the sender is gone
            return
        if answer is TAKEN and self.server.refuses(body):
            answer = (400, "application/x-protobuf", Status(message="too old").SerializeToString())
        if answer is TAKEN:
            for each in otlp.ExportTraceServiceRequest.FromString(body).resource_spans:
                self.server.resource = attributes(each.resource)
                self.server.spans += [span for scope in each.scope_spans for span in scope.spans]
        self.send_response(answer[0])
        self.send_header("Content-Type", answer[1])
        self.send_header("Location", "/login")
        self.end_headers()
        self.wfile.write(answer[2])

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """It has its port, but refuses connections until `start`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.answers, self.spans, self.thread = [], [], [], None
        self.refuses = lambda body: False

    def start(self):
        self.server_activate()
        self.thread = threading.Thread(target=self.serve_forever, args=[0.02])
        self.thread.start()
        return self

    def ids(self):
        return [each.span_id.hex() for each in self.spans]


def attributes(holder):
    values = {
        each.key: getattr(each.value, each.value.WhichOneof("value")) for each in holder.attributes
    }
    return {key.removeprefix("hook_bridge."): value for key, value in values.items()}


@pytest.fixture
def stopped(project, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with Receiver() as receiver:
        yield receiver
        if receiver.thread:
            receiver.shutdown()


@pytest.fixture
def receiver(stopped):
    return stopped.start()


@pytest.fixture
def impatient(monkeypatch):
    """Too short a time for the SDK's first pause before it tries again."""
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "0.7")


def test_the_receiver_decodes_sessions_steps_and_their_links(receiver, monkeypatch):
    monkeypatch.setenv("OTEL_TRACES_SAMPLER", "always_off")
    outer = a_step("make", started=1000.5, ended=1002, role="QA", exit_code=0)
    denied = a_step("git push", parent=outer.id, status="denied", hooks=[a_result()])
    guest = a_step(session="ab" * 16, parent=outer.id, paths=["/p/a"])
    save(a_session(), outer, denied, guest)

    done = cli("work", "export", "--endpoint", receiver.url)

    assert (done.returncode, done.stdout) == (0, f"Sent 4 spans to {receiver.url}.\n")
    assert [each.path for each in receiver.requests] == ["/v1/traces"]
    assert receiver.resource["service.name"] == "hook-bridge"
    assert [
        (s.trace_id.hex(), s.span_id.hex(), s.parent_span_id.hex()) for s in receiver.spans
    ] == [
        (SESSION, SESSION[:16], ""),
        (SESSION, outer.id, SESSION[:16]),
        (SESSION, denied.id, outer.id),
        ("ab" * 16, guest.id, "ab" * 8),
    ]
    _, first, second, third = receiver.spans
    assert (first.start_time_unix_nano, first.end_time_unix_nano) == (
        1000_500_000_000,
        1002 * 10**9,
    )
    assert attributes(first).items() >= {"command": "make", "role": "QA", "exit_code": 0}.items()
    assert (second.status.code, second.status.message) == (2, "denied: Not on main.")
    assert attributes(second.events[0])["hook"] == "guard.py:check"
    assert [(e.trace_id.hex(), e.span_id.hex()) for e in third.links] == [(SESSION, outer.id)]
    assert attributes(third)["paths"].values[0].string_value == "/p/a"


def test_it_resumes_for_each_endpoint_and_sends_open_work_once_it_ends(receiver):
    first, running = a_step(), a_step(status="active", ended=None)
    save(running, first)
    endpoint = Endpoint(receiver.url)
    assert [export(endpoint).sent, export(endpoint).sent] == [1, 0]
    save(running.model_copy(update={"status": "complete", "ended": running.started}))
    export(endpoint)
    assert receiver.ids() == [first.id, running.id]
    assert export(Endpoint(f"{receiver.url}/other")).sent == 2
    assert export(endpoint, again=True).sent == 2


def test_one_project_alone_does_not_pass_over_the_others(receiver):
    other, own = a_step(project="/other"), a_step()
    save(other, own)
    assert cli("work", "export", "--here", "--endpoint", receiver.url).returncode == 0
    assert receiver.ids() == [own.id]
    export(Endpoint(receiver.url))
    assert other.id in receiver.ids()


def test_an_outage_loses_nothing_and_no_credential_is_shown_or_stored(stopped, impatient, home):
    save(step := a_step())
    url = stopped.url.replace("//", "//user:PASSWORD-1@") + "/PATH-2?key=QUERY-3"
    down = cli("work", "export", "--endpoint", url)
    assert down.returncode == 1
    assert f"{stopped.url} could not be reached" in down.stderr

    stopped.start()
    up = cli("work", "export", "--endpoint", url)

    assert stopped.ids() == [step.id]
    assert stopped.requests[0].path == "/PATH-2?key=QUERY-3"
    assert base64.b64decode(stopped.requests[0].headers["Authorization"][6:]) == b"user:PASSWORD-1"
    seen = (down.stdout + down.stderr + up.stdout + up.stderr).encode()
    seen += b"".join(each.read_bytes() for each in home.rglob("*") if each.is_file())
    assert [each for each in (b"PASSWORD-1", b"PATH-2", b"QUERY-3") if each in seen] == []
    assert export(Endpoint(url.replace("PASSWORD-1", "rotated"))).sent == 0


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        *(((status, "text/plain", b""), f"status {status}") for status in (302, 401, 500, 503)),
        ((200, "text/html", b"<h1>Sign in</h1>"), "a web page"),
    ],
)
def test_a_bad_answer_halfway_loses_and_repeats_nothing(receiver, impatient, answer, message):
    save(*(steps := [a_step() for _ in range(510)]))
    receiver.answers = [TAKEN, answer]
    with pytest.raises(WorkError, match=f"{message}.* 500 spans went"):
        export(Endpoint(receiver.url))
    export(Endpoint(receiver.url))
    assert receiver.ids() == [each.id for each in steps]


def test_a_kill_loses_nothing(receiver):
    save(*(steps := [a_step() for _ in range(510)]))
    receiver.answers = [TAKEN, HANG]
    with subprocess.Popen(
        [BIN / "hook-bridge", "work", "export", "--endpoint", receiver.url]
    ) as run:
        assert eventually(lambda: len(receiver.requests) == 2)
        run.kill()
    export(Endpoint(receiver.url))
    assert receiver.ids() == [each.id for each in steps]


def test_rejected_spans_are_reported(receiver):
    save(a_step(), a_step())
    reply = otlp.ExportTraceServiceResponse(partial_success={"rejected_spans": 1})
    receiver.answers = [(200, "application/x-protobuf", reply.SerializeToString())]
    done = cli("work", "export", "--endpoint", receiver.url)
    assert done.returncode == 1
    assert "rejected 1 of them" in done.stderr


def test_large_and_odd_records_go_too(receiver):
    save(a_step(id="odd", session="0" * 32), *(a_step(paths=["x" * 2000] * 50) for _ in range(25)))
    assert export(Endpoint(receiver.url)).sent == len(set(receiver.ids())) == 26
    assert max(int(each.headers["Content-Length"]) for each in receiver.requests) < 1_200_000


def test_there_is_no_default_endpoint(receiver, monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", receiver.url)
    save(a_step())
    assert "Missing option '--endpoint'" in cli("work", "export").stderr
    assert receiver.requests == []


@pytest.mark.parametrize(
    "url",
    [
        "",
        "host:4318",
        "ftp://h",
        "http://",
        "http://u:SECRET/x@h",
        "http://u:1/SECRET@h",
        "http://[x",
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(url):
    with pytest.raises(WorkError, match="must be an http") as caught:
        Endpoint(url)
    assert "SECRET" not in str(caught.value)


def test_without_the_extra_it_says_what_to_install(receiver):
    code = "import sys; sys.modules['opentelemetry'] = None; from hook_bridge_cli.main import main; main()"
    command = [sys.executable, "-c", code, "work", "export", "--endpoint", receiver.url]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: exporting needs the `otlp` extra")


def test_a_call_is_a_tool_span_by_the_genai_conventions(receiver, monkeypatch):
    monkeypatch.setenv("OTEL_SERVICE_NAME", "team-agents")
    mcp = a_step(None, kind="mcp", name="mcp__a__b", status="failed")
    save(a_session(name="talk-1"), a_step(), mcp, a_step(kind="work", name="make"))
    export(Endpoint(receiver.url))
    assert receiver.resource["service.name"] == "team-agents"
    _, shell, mcp, work = receiver.spans
    assert [each.name for each in (shell, work)] == ["execute_tool Bash", "make"]
    assert shell.kind == shell.SPAN_KIND_INTERNAL
    assert {k: v for k, v in attributes(mcp).items() if "." in k} == {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": "mcp__a__b",
        "gen_ai.tool.type": "extension",
        "gen_ai.conversation.id": "talk-1",
        "error.type": "failed",
    }
    assert "gen_ai.operation.name" not in attributes(work)


@pytest.mark.parametrize("bad", [[7], range(100), range(500)])
def test_refused_spans_do_not_block_the_rest(receiver, bad):
    save(*(steps := [a_step("REFUSED" if n in bad else "ls") for n in range(510)]))
    receiver.refuses = lambda body: b"REFUSED" in body
    done = export(Endpoint(receiver.url))
    assert done.why.endswith("answered with status 400 (too old)")
    assert done.rejected + len(receiver.spans) == 510
    assert receiver.ids()[-10:] == [each.id for each in steps[-10:]]
    assert len(receiver.requests) < 60
    if len(bad) == 1:
        assert done.rejected == 1
    assert export(Endpoint(receiver.url)).sent == 0


def test_a_receiver_that_refuses_everything_loses_nothing(receiver):
    save(*(steps := [a_step() for _ in range(30)]))
    receiver.refuses = lambda body: True
    assert export(Endpoint(receiver.url)).rejected == 30
    receiver.refuses = lambda body: False
    export(Endpoint(receiver.url))
    assert receiver.ids() == [each.id for each in steps]


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("text/plain", b"unknown key\n\x1b opensesame"),
        ("application/json", b'{"message": "unknown key \\u001b opensesame"}'),
    ],
)
def test_the_receivers_error_is_shown_without_what_it_quotes(receiver, monkeypatch, kind, body):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", "x-team=opensesame")
    save(a_step())
    receiver.answers = [(401, kind, body)]
    said = cli("work", "export", "--endpoint", receiver.url).stderr
    assert "status 401 (unknown key \\x1b [redacted])" in said
