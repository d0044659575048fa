"""Keeps other web sites out. Any page in the user's browser can reach 127.0.0.1, and this is a camera."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'"


class LocalOnly:
    """Checks Host, against DNS rebinding, and Origin. ASGI middleware, since FastAPI's own skips sockets."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {name + (f":{port}" if port != 80 else "") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        origins = {None, *(f"http://{host}" for host in self._hosts)}

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    {"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache"}
                )
            await send(message)

        if headers.get("host") in self._hosts and headers.get("origin") in origins:
            await self._app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse("The dashboard answers only its own page.", 403)(scope, receive, send)
