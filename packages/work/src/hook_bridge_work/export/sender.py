"""Sends spans with OpenTelemetry's OTLP/HTTP exporter, and checks its answer more strictly."""

import json
import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Self
from urllib.parse import unquote

import requests
from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
from google.rpc.status_pb2 import Status  # type: ignore[import-untyped]
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceResponse
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import SpanExportResult

from hook_bridge_work.errors import BatchRefused, WorkError
from hook_bridge_work.export.endpoint import Endpoint
from hook_bridge_work.record.redaction import HIDDEN, redact

_OF_THE_CONTENT = (400, 413, 422)
_LONGEST_MESSAGE = 300
_OWN_HEADERS = ("accept", "connection", "content-", "user-agent")


class Sender:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._answers: list[requests.Response] = []

    def __enter__(self) -> Self:
        # The SDK's log quotes the URL, and headers that it cannot parse.
        self._log = logging.getLogger("opentelemetry")
        self._level = self._log.level
        self._log.setLevel(logging.CRITICAL)
        session = requests.Session()
        session.hooks["response"].append(lambda answer, **_: self._answers.append(answer))
        self._exporter = OTLPSpanExporter(self._endpoint.url, session=session)
        return self

    def __exit__(self, *_: object) -> None:
        self._exporter.shutdown()  # type: ignore[no-untyped-call]
        self._log.setLevel(self._level)

    def send(self, spans: Sequence[ReadableSpan]) -> tuple[int, str]:
        """How many spans the endpoint rejected, and why. Raises WorkError if it took no batch."""
        self._answers.clear()
        result, where = self._exporter.export(spans), self._endpoint.shown
        if not self._answers:
            raise WorkError(f"{where} could not be reached, or its certificate is not trusted")
        answer = self._answers[-1]
        # The SDK counts a redirect, or a proxy's login page, as delivery.
        if result is not SpanExportResult.SUCCESS or answer.status_code >= 300:
            said = _harmless(_message_in(answer), answer.request)
            error = BatchRefused if answer.status_code in _OF_THE_CONTENT else WorkError
            status = f"{where} answered with status {answer.status_code}"
            raise error(f"{status} ({said})" if said else status)
        kind = answer.headers.get("Content-Type", "")
        if "html" in kind and answer.content:
            raise WorkError(f"{where} answered with a web page, and not as an OTLP receiver")
        try:
            reply = ExportTraceServiceResponse.FromString(answer.content)
        except DecodeError:  # some receivers answer in JSON or plain text
            return 0, ""
        partly = reply.partial_success
        return int(partly.rejected_spans), _harmless(partly.error_message, answer.request)


def _message_in(answer: requests.Response) -> str:
    """OTLP's error is a Status, as protobuf or JSON. Proxies answer with text, or with a page."""
    kind = answer.headers.get("Content-Type", "")
    if "protobuf" in kind:
        with suppress(DecodeError):
            return str(Status.FromString(answer.content).message)
        return ""
    text = answer.content[:100_000].decode(errors="replace")
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return str(json.loads(text)["message"])
    return "" if "html" in kind else text


def _harmless(message: str, request: requests.PreparedRequest) -> str:
    """A receiver may quote the request, whose path, query and headers may hold a credential."""
    sent = [v for k, v in request.headers.items() if not k.lower().startswith(_OWN_HEADERS)]
    path = request.path_url.removeprefix("/v1/traces")
    words = re.findall(r"[^\s/?&=]{4,}", " ".join([*map(str, sent), path, unquote(path)]))
    for word in sorted(words, key=len, reverse=True):
        message = message.replace(word, HIDDEN)
    return " ".join(redact(message).split())[:_LONGEST_MESSAGE]
