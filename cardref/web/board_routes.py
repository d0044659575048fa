"""The board and the picture: pushed on sockets, or asked for by those who cannot open one."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import aclosing, suppress
from typing import Annotated, Final

from fastapi import APIRouter, Query, Response, WebSocket, WebSocketDisconnect

from cardref.live.board import Board, board_of
from cardref.live.latest import Latest
from cardref.live.preview import Preview
from cardref.live.referee import LiveReferee
from cardref.live.state import State
from referee.rules.wording import Language

_PICTURE_EVERY_S: Final = 1 / 20
_PATIENCE_S: Final = 1.0  # less than the server waits for a request when it stops


def board_routes(referee: LiveReferee) -> APIRouter:
    router = APIRouter()
    written: dict[Language, tuple[int, str]] = {}

    def board_json(state: State, language: Language) -> str:
        """Made once for all who read one language."""
        if language not in written or written[language][0] != state.version:
            written[language] = state.version, board_of(state, language).model_dump_json()
        return written[language][1]

    @router.get("/api/board", response_model=Board)
    async def board(
        lang: Language = "en",
        after: Annotated[int | None, Query(description="Waits up to a second for another version.")] = None,
    ) -> Response:
        state = await _awaited(referee.state, lambda state: state.version != after)
        return Response(board_json(state, lang), media_type="application/json")

    @router.get("/api/picture", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
    async def picture() -> Response:
        """The next picture, or after a second the last. 204 if there has been none."""
        last = referee.preview.value
        if preview := await _awaited(referee.preview, lambda preview: preview is not last):
            return Response(
                await _jpeg(preview), media_type="image/jpeg", headers={"Cache-Control": "no-store"}
            )
        return Response(status_code=204)

    @router.websocket("/ws/board")
    async def boards(socket: WebSocket, lang: Language = "en") -> None:
        async def push() -> None:
            async with aclosing(referee.state.changes()) as states:
                async for state in states:
                    await socket.send_text(board_json(state, lang))

        await _while_open(socket, push())

    # A socket of its own, so that a verdict never queues behind a picture.
    @router.websocket("/ws/picture")
    async def pictures(socket: WebSocket) -> None:
        async def push() -> None:
            async with aclosing(referee.preview.changes()) as previews:
                async for preview in previews:
                    if preview:
                        await socket.send_bytes(await _jpeg(preview))
                        await asyncio.sleep(_PICTURE_EVERY_S)

        await _while_open(socket, push())

    return router


async def _jpeg(preview: Preview) -> bytes:
    return await asyncio.to_thread(lambda: preview.jpeg)


async def _awaited[T](latest: Latest[T], wanted: Callable[[T], bool]) -> T:
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_S), aclosing(latest.changes()) as values:
            async for value in values:
                if wanted(value):
                    break
    return latest.value


async def _while_open(socket: WebSocket, push: Coroutine[None, None, None]) -> None:
    await socket.accept()
    pushing = asyncio.create_task(push)
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        pushing.cancel()
        with suppress(asyncio.CancelledError, WebSocketDisconnect):
            await pushing
