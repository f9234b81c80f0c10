"""Serves the page and its data, on loopback, to whoever has the token."""

import math
import os
import secrets
import socket
from importlib.resources import files
from typing import cast

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from hook_bridge_work.errors import WorkError
from hook_bridge_work.panel.view import view
from hook_bridge_work.store import reading
from hook_bridge_work.store.ledger import Ledger
from hook_bridge_work.store.queries import Filters

_HOST = "127.0.0.1"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = [
    ("Content-Security-Policy", _POLICY),
    ("Cache-Control", "no-store"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
]
_ASSETS = {
    "panel.js": "text/javascript",
    "dom.js": "text/javascript",
    "render.js": "text/javascript",
    "panel.css": "text/css",
    "icon.svg": "image/svg+xml",
}


class Panel:
    def __init__(self, port: int = 0) -> None:
        """The panel listens at once, so `url` can be opened before `run` is called."""
        try:
            self._socket = socket.create_server((_HOST, port))
        except OSError as error:
            why = os.strerror(error.errno or 0)
            raise WorkError(f"the panel cannot listen on port {port}: {why}") from None
        self._token = secrets.token_urlsafe(32)
        self.url = f"http://{_HOST}:{self._socket.getsockname()[1]}/?token={self._token}"

    def run(self) -> None:
        """Serve until the process gets a signal."""
        routes = [Route("/", self._page), Route("/api/view", self._data)]
        routes += [Route(f"/{name}", _asset) for name in _ASSETS]
        # Another name for this address is another site, by DNS rebinding.
        hosts = Middleware(TrustedHostMiddleware, allowed_hosts=[_HOST, "localhost"])
        config = uvicorn.Config(
            Starlette(routes=routes, middleware=[hosts]),
            headers=_HEADERS,
            log_level="warning",
            access_log=False,  # it would hold the token
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
        )
        uvicorn.Server(config).run([self._socket])

    def _refusal(self, request: Request) -> Response | None:
        """Refuses a request without the token. No cookie counts: other ports would get it too."""
        header = request.headers.get("Authorization", "").removeprefix("Bearer ")
        given = request.query_params.get("token") or header
        if secrets.compare_digest(given.encode(), self._token.encode()):
            return None
        message = "Open the whole link that `hook-bridge panel` printed. Each run has a new one."
        return PlainTextResponse(message, 401, {"WWW-Authenticate": "Bearer"})

    def _page(self, request: Request) -> Response:
        return self._refusal(request) or _static("index.html", "text/html")

    def _data(self, request: Request) -> Response:
        """The view, unless the ledger is still at the `revision` that the page has."""
        if refusal := self._refusal(request):
            return refusal
        try:
            filters = _filters(request)
        except ValueError:
            return JSONResponse({"error": "`before` must be a time"}, 400)
        try:
            with Ledger(wait=reading.WAIT_SECONDS) as ledger:
                warning, revision = reading.catch_up(ledger), ledger.revision
                is_known = request.query_params.get("revision") == str(revision)
                found = None if is_known else view(ledger, filters)
        except WorkError as error:
            return JSONResponse({"error": str(error)}, 503)
        return JSONResponse({"revision": revision, "warning": warning, "view": found})


def _filters(request: Request) -> Filters:
    asked = request.query_params
    filters = cast(Filters, {key: asked[key] for key in Filters.__annotations__ if asked.get(key)})
    if "before" in filters:
        filters["before"] = before = float(asked["before"])
        if math.isnan(before):
            raise ValueError
    return filters


def _asset(request: Request) -> Response:
    name = request.url.path[1:]
    return _static(name, _ASSETS[name])


def _static(name: str, kind: str) -> Response:
    return Response(
        (files("hook_bridge_work.panel") / "static" / name).read_bytes(), media_type=kind
    )
