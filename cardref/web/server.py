"""Serves the dashboard from a thread of its own."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import uvicorn

from cardref.errors import InputError
from cardref.live.referee import LiveReferee
from cardref.web.app import create_app

_USUAL_PORT: Final = 8052


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise InputError(
            f"Cannot use port {port}: it is taken or not allowed. Give another with --port."
        ) from error


@contextmanager
def serving(referee: LiveReferee, port: int | None) -> Iterator[str]:
    """Yields the page's address. With no port given, any free one stands in for the usual."""
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        app = create_app(referee, port)
        config = uvicorn.Config(
            app, log_level="error", lifespan="off", ws_per_message_deflate=False, timeout_graceful_shutdown=1
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), name="web", daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.should_exit = True
            thread.join()
