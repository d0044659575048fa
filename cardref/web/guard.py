"""Keeps strangers out. Any page in the user's browser can reach 127.0.0.1, and this is a camera."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Final

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES: Final = 4 << 20
_COOKIE: Final = "__Host-cardref"
_COOKIE_S: Final = 365 * 86_400
_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",  # another site's <img> and <video> send no Origin
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(self), microphone=(), geolocation=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_UNPAIRED: Final = (
    "Scan the QR code on the computer that runs cardref.\n\n"
    "Skann QR-koden på datamaskinen som kjører cardref.\n\n"
    "Skanna QR-koden på datorn som kör cardref.\n"
)


def is_local(connection: HTTPConnection) -> bool:
    """Whether it came to the computer's own listener, and not over the network."""
    return connection.scope.get("cardref.local") is True


class Guard:
    """Stands before every route of one listener. ASGI middleware, since FastAPI's own skips sockets."""

    def __init__(
        self, app: ASGIApp, hosts: Iterable[str], port: int, uploads: Mapping[str, int], secret: str | None
    ) -> None:
        """The network's listener has a `secret`, and speaks HTTPS. `uploads` are paths' own size limits."""
        self._app, self._uploads, self._secret = app, uploads, secret
        self._scheme, usual_port = ("http", 80) if secret is None else ("https", 443)
        self._hosts = {host if port == usual_port else f"{host}:{port}" for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit, received = self._uploads.get(scope["path"], MOST_BYTES), 0

        async def receive_to_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, _too_large(limit))
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self._answer(HTTPConnection(scope), limit)
        if answer is None:
            scope["cardref.local"] = self._secret is None
            await self._app(scope, receive_to_limit, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await answer(scope, receive, send_with_headers)

    def _answer(self, connection: HTTPConnection, limit: int) -> Response | None:
        """The guard's own, or None to let the request in."""
        headers = connection.headers
        host = headers.get("host")  # checked against DNS rebinding
        if host not in self._hosts or headers.get("origin") not in (None, f"{self._scheme}://{host}"):
            return PlainTextResponse("The dashboard answers only its own page.", 403)
        if self._secret is not None:
            if connection.scope["path"] == "/pair" and self._is_secret(connection.query_params.get("key")):
                page = "/phone.html" if connection.query_params.get("as") == "camera" else "/"
                welcome = RedirectResponse(page, 303, {"Cache-Control": "no-store"})
                # Lax, since a strict cookie is not sent when the camera app opens the link.
                welcome.set_cookie(
                    _COOKIE, self._secret, _COOKIE_S, secure=True, httponly=True, samesite="lax"
                )
                return welcome
            bearer = headers.get("authorization", "").removeprefix("Bearer ")
            if not (self._is_secret(connection.cookies.get(_COOKIE)) or self._is_secret(bearer)):
                return PlainTextResponse(_UNPAIRED, 401, {"WWW-Authenticate": "Bearer"})
        if int(headers.get("content-length", 0)) > limit:
            return PlainTextResponse(_too_large(limit), 413)
        return None

    def _is_secret(self, given: str | None) -> bool:
        return bool(given and self._secret and secrets.compare_digest(given.encode(), self._secret.encode()))


def _too_large(limit: int) -> str:
    return f"That is over {limit / (1 << 20):g} MB, which is the limit."
