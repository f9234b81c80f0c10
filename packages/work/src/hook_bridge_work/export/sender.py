"""Sends spans with OpenTelemetry's OTLP/HTTP exporter, and checks its answer more strictly."""

import logging
from collections.abc import Sequence
from typing import Self

import requests
from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceResponse
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import SpanExportResult

from hook_bridge_work.errors import WorkError
from hook_bridge_work.export.endpoint import Endpoint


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

    def send(self, spans: Sequence[ReadableSpan]) -> int:
        """Returns how many spans the endpoint rejected. Raises WorkError if it took no batch."""
        self._answers.clear()
        result, where = self._exporter.export(spans), self._endpoint.shown
        if not self._answers:
            raise WorkError(f"{where} could not be reached, or its certificate is not trusted")
        answer = self._answers[-1]
        # The SDK counts a redirect, or a proxy's login page, as delivery.
        if result is not SpanExportResult.SUCCESS or answer.status_code >= 300:
            raise WorkError(f"{where} answered with status {answer.status_code}")
        kind = answer.headers.get("Content-Type", "")
        if "html" in kind and answer.content:
            raise WorkError(f"{where} answered with a web page, and not as an OTLP receiver")
        try:
            reply = ExportTraceServiceResponse.FromString(answer.content)
        except DecodeError:  # some receivers answer in JSON or plain text
            return 0
        return int(reply.partial_success.rejected_spans)
