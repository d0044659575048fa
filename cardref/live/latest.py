"""Hands the newest value from a thread to any number of viewers. A slow viewer skips; nobody waits for it."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Callable


class Latest[T]:
    def __init__(self, value: T) -> None:
        self.value = value
        self._wakers: set[Callable[[], object]] = set()

    @property
    def watched(self) -> bool:
        return bool(self._wakers)

    def set(self, value: T) -> None:
        self.value = value
        for wake in tuple(self._wakers):
            with contextlib.suppress(RuntimeError):  # the server's loop has just closed
                wake()

    async def changes(self) -> AsyncGenerator[T]:
        """The value now, and then whenever it has changed."""
        loop, changed = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            loop.call_soon_threadsafe(changed.set)

        self._wakers.add(wake)
        try:
            while True:
                changed.clear()
                yield self.value
                await changed.wait()
        finally:
            self._wakers.discard(wake)
