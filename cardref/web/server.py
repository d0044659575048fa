"""Serves an app from a thread of its own: to this computer, and when asked to the home network."""

import asyncio
import socket
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Final, Literal

import uvicorn
from fastapi import FastAPI
from starlette.types import ASGIApp

from cardref.errors import InputError
from cardref.web.guard import Guard
from cardref.web.pairing import Invitation, home_addresses, is_home_address

_USUAL_PORT: Final = 8052
_MOST_MESSAGE_BYTES: Final = 64 << 10


class NetworkError(InputError):
    def __init__(self, code: Literal["no-network", "cannot-listen", "cannot-store"], message: str) -> None:
        super().__init__(message)
        self.code = code


def new_app() -> FastAPI:
    """FastAPI's manual pages load scripts from the internet, and its telemetry would see the secret."""
    return FastAPI(
        title="cardref",
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )


class Server:
    def __init__(self, folder: Path, port: int | None = None, address: str | None = None) -> None:
        """The key and the secret are kept in `folder`. `address` overrules those found on the network."""
        if address is not None and not is_home_address(address):
            raise InputError(f"{address} is not an address on a home network, such as 192.168.1.20.")
        self.invitations: list[Invitation] = []  # none while the network is off
        self._folder, self._port, self._address = folder, port, address
        self._switching = threading.RLock()
        self._network = ExitStack()

    @contextmanager
    def serving(self, app: ASGIApp, uploads: Mapping[str, int] | None = None) -> Iterator[str]:
        """Yields the page's address. `uploads` are the paths that take larger bodies, with their limits."""
        self._app, self._uploads = app, uploads or {}
        with self._local_socket() as listener, _event_loop() as self._loop:
            self._port = port = listener.getsockname()[1]
            guard = Guard(app, ("127.0.0.1", "localhost"), port, self._uploads, secret=None)
            with self._listening(guard, [listener]), self._network:
                yield f"http://127.0.0.1:{port}/"

    def open_network(self) -> None:
        """While serving, and not from the server's own thread. It does nothing if the network is on."""
        from cardref.web import credentials  # large, and most never switch the network on

        with self._switching:
            if self.invitations:
                return
            addresses = [self._address] if self._address else home_addresses()
            if not addresses:
                raise NetworkError(
                    "no-network", "This computer is on no home network. Join the phone's Wi-Fi."
                )
            with ExitStack() as opened:
                listeners = [opened.enter_context(listener) for listener in self._network_sockets(addresses)]
                addresses = [listener.getsockname()[0] for listener in listeners]
                port = listeners[0].getsockname()[1]
                try:
                    secret = credentials.pairing_secret(self._folder)
                    certificate = credentials.certificate(self._folder, addresses)
                except OSError as error:
                    message = f"Cannot keep a key in {self._folder}: {error.strerror}. Try --data."
                    raise NetworkError("cannot-store", message) from None
                guard = Guard(self._app, addresses, port, self._uploads, secret)
                opened.enter_context(self._listening(guard, listeners, certificate))
                self._network.push(opened.pop_all())
            self.invitations = [Invitation.at(address, port, secret) for address in addresses]
            self._network.callback(setattr, self, "invitations", [])

    def close_network(self) -> None:
        """Every device that was paired must be paired again."""
        from cardref.web import credentials

        with self._switching:
            self._network.close()
            credentials.forget_secret(self._folder)

    def _local_socket(self) -> socket.socket:
        """With no port given, any free one stands in for the usual."""
        for port in (_USUAL_PORT, 0) if self._port is None else (self._port,):
            with suppress(OSError):
                return socket.create_server(("127.0.0.1", port))
        raise InputError(
            f"Cannot use port {self._port}: it is taken or not allowed. Give another with --port."
        )

    def _network_sockets(self, addresses: Sequence[str]) -> list[socket.socket]:
        """On the port after the page's, so that a paired device finds it again, or else on any."""
        for port in ((self._port or 0) + 1, 0):
            listeners: list[socket.socket] = []
            for address in addresses:
                with suppress(OSError, OverflowError):  # Windows lists the addresses of idle adapters too
                    listeners.append(socket.create_server((address, port)))
                    port = listeners[0].getsockname()[1]
            if listeners:
                return listeners
        raise NetworkError("cannot-listen", f"Cannot listen at {', '.join(addresses)}.")

    @contextmanager
    def _listening(
        self, guard: Guard, listeners: list[socket.socket], certificate: Path | None = None
    ) -> Iterator[None]:
        config = uvicorn.Config(
            guard,
            ssl_certfile=certificate,
            log_level="error",  # any more would log the pairing link
            access_log=False,
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            ws_max_size=_MOST_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        served: Future[None] = asyncio.run_coroutine_threadsafe(server.serve(listeners), self._loop)
        try:
            yield
        finally:
            server.should_exit = True
            self._loop.call_soon_threadsafe(self._loop.call_later, 0.3, _hang_up, server)
            served.result()


def _hang_up(server: uvicorn.Server) -> None:
    """On those who are still there: a sleeping phone never answers a polite goodbye."""
    for connection in list(server.server_state.connections):
        connection.transport.abort()


@contextmanager
def _event_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """One for both listeners, so that routes may share asyncio's objects."""
    loop, stop = asyncio.new_event_loop(), asyncio.Event()

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(stop.wait())

    thread = threading.Thread(target=run, name="web", daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
