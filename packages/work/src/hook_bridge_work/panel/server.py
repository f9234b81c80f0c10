"""Serves the page and its data, on loopback, to whoever has the token."""

import os
import secrets
import socket
import time
from importlib.resources import files

import uvicorn
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from hook_bridge_runner.approval import held_calls
from hook_bridge_work.errors import WorkError
from hook_bridge_work.panel.choices import Choices
from hook_bridge_work.panel.view import held, view
from hook_bridge_work.store import reading
from hook_bridge_work.store.ledger import Ledger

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
_STATIC = files("hook_bridge_work.panel") / "static"
_ASSET_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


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
        routes = [
            Route("/", self._page),
            Route("/api/view", self._data),
            Route("/api/approve/{code}", self._approve, methods=["POST"]),
            *(Route(f"/{each.name}", _asset) for each in _STATIC.iterdir() if _type_of(each.name)),
        ]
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
        # Only a read takes it from the URL: a form on another site can set that, but no header.
        given = (request.method == "GET" and request.query_params.get("token")) or header
        if secrets.compare_digest(given.encode(), self._token.encode()):
            return None
        message = "Open the whole link that `hook-bridge panel` printed. Each run has a new one."
        return PlainTextResponse(message, 401, {"WWW-Authenticate": "Bearer"})

    def _page(self, request: Request) -> Response:
        return self._refusal(request) or HTMLResponse((_STATIC / "index.html").read_bytes())

    def _data(self, request: Request) -> Response:
        """The held calls, and the view unless the page has said that this version is `known`."""
        if refusal := self._refusal(request):
            return refusal
        try:
            choices = Choices.model_validate({k: v for k, v in request.query_params.items() if v})
        except ValidationError as error:
            name = error.errors()[0]["loc"][0]
            return JSONResponse({"error": f"the address has a `{name}` that is not valid"}, 400)
        try:
            with Ledger(wait=reading.WAIT_SECONDS) as ledger:
                warning = reading.catch_up(ledger)
                # A period moves on while the ledger stands still.
                version = f"{ledger.revision} {time.time() // 60:.0f}"
                found = None if choices.known == version else view(ledger, choices)
                answer = {"version": version, "warning": warning, "view": found}
                return JSONResponse(answer | {"held": held(ledger)})
        except WorkError as error:
            return JSONResponse({"error": str(error), "held": held(None)}, 503)

    def _approve(self, request: Request) -> Response:
        if refusal := self._refusal(request):
            return refusal
        # The port is not fixed, since `ssh -L` may forward another. The host has been checked.
        if request.headers.get("Origin") != f"http://{request.headers['Host']}":
            return PlainTextResponse("Only the panel's own page can approve a call.", 403)
        try:
            approved = held_calls.approve(request.path_params["code"])
        except OSError as error:
            return PlainTextResponse(f"The approval cannot be stored: {error}", 503)
        if approved is None:
            return PlainTextResponse(
                "That call no longer waits. Have the agent make it again.", 404
            )
        return Response(status_code=204)


def _type_of(name: str) -> str | None:
    return _ASSET_TYPES.get(name.rpartition(".")[2])


def _asset(request: Request) -> Response:
    name = request.url.path[1:]
    return Response((_STATIC / name).read_bytes(), media_type=_type_of(name))
