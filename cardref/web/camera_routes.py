"""Choosing the camera."""

from contextlib import suppress

from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel, Field, SecretStr

from cardref.archive.store import ArchiveError
from cardref.capture.sources import Stream, Webcam, camera_names
from cardref.live.referee import LiveReferee
from cardref.web.guard import is_local


class Plugged(BaseModel):
    name: str = Field(description="One of those that `/api/cameras` lists.")


class Networked(BaseModel):
    url: SecretStr = Field(description="Of an RTSP or HTTP stream. It is never stored or sent back.")


def camera_routes(referee: LiveReferee) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/cameras")
    def cameras() -> list[str]:
        return camera_names()

    @router.put("/camera", status_code=204)
    def choose_camera(choice: Plugged | Networked, request: Request) -> None:
        """How it went shows in the board's `camera`. A stream may be named only on the computer itself."""
        if isinstance(choice, Networked):
            if not is_local(request):
                raise HTTPException(403, "not-local")
            referee.feed.switch(Stream(choice.url.get_secret_value()))
            return
        current = referee.feed.state
        if (current.kind, current.name, current.condition) != ("camera", choice.name, "live"):
            referee.feed.switch(Webcam(choice.name))
        with suppress(ArchiveError):
            referee.archive.change_settings(camera=choice.name)

    return router
