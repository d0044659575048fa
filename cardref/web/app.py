"""The dashboard's routes. docs/dashboard.md describes them."""

import asyncio
import contextlib
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, Final

from fastapi import FastAPI, HTTPException, WebSocket, WebSocketDisconnect
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from cardref.live.board import Board
from cardref.live.referee import LiveReferee
from cardref.web.network_routes import network_routes
from cardref.web.phone_routes import phone_routes
from cardref.web.server import Server, new_app
from referee.match import Match
from referee.rules import MalformedError, speed

_PICTURE_EVERY_S: Final = 1 / 20


class NewMatch(BaseModel):
    players: list[str]
    options: dict[str, Any] = {}


def create_app(referee: LiveReferee, server: Server) -> FastAPI:
    app = new_app()
    app.include_router(network_routes(server))
    app.include_router(phone_routes(referee.feed))

    @app.get("/api/board")
    async def board() -> Board:
        return referee.board.value

    @app.get("/api/options")
    async def options() -> dict[str, Any]:
        """Speed's house rules, as a JSON schema."""
        return speed.Options.model_json_schema()

    @app.post("/api/match", status_code=204)
    async def begin(request: NewMatch) -> None:
        if referee.ended.is_set():
            raise HTTPException(409, "There is no picture any more. Start cardref again.")
        try:
            referee.begin(
                Match(
                    "speed", [name.strip() for name in request.players], speed.Options.read(request.options)
                )
            )
        except MalformedError as error:
            raise HTTPException(400, str(error)) from None

    @app.websocket("/ws/board")
    async def boards(socket: WebSocket) -> None:
        async def push() -> None:
            async for board in referee.board.changes():
                await socket.send_text(board.model_dump_json())

        await _while_open(socket, push())

    # A socket of its own, so that a verdict never queues behind a picture.
    @app.websocket("/ws/picture")
    async def pictures(socket: WebSocket) -> None:
        async def push() -> None:
            async for preview in referee.preview.changes():
                if preview:
                    await socket.send_bytes(await asyncio.to_thread(getattr, preview, "jpeg"))
                    await asyncio.sleep(_PICTURE_EVERY_S)

        await _while_open(socket, push())

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


async def _while_open(socket: WebSocket, push: Coroutine[None, None, None]) -> None:
    await socket.accept()
    pushing = asyncio.create_task(push)
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        pushing.cancel()
        with contextlib.suppress(asyncio.CancelledError, WebSocketDisconnect):
            await pushing
