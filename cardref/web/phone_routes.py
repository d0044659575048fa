"""Takes the phone's pictures. Plain requests, since Safari refuses sockets with a self-signed certificate."""

from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Query
from pydantic import BaseModel

from cardref.capture.feed import Feed
from cardref.capture.phone import Phone
from vision.errors import VisionError


class Visit(BaseModel):
    id: str


def phone_routes(feed: Feed) -> APIRouter:
    router = APIRouter(prefix="/api/phone")
    visited = False

    @router.post("")
    def become_the_camera() -> Visit:
        nonlocal visited
        visited, phone = True, Phone()
        feed.switch(phone)
        return Visit(id=phone.id)

    @router.post("/{visit}", status_code=204)
    def send_picture(
        visit: str,
        t: Annotated[float, Query(ge=0, le=1e10, description="When it was taken, in seconds on any clock.")],
        jpeg: Annotated[bytes, Body(media_type="image/jpeg")],
    ) -> None:
        """409 if another camera has been chosen since; 404 if cardref has been started again."""
        phone = feed.source
        if not (isinstance(phone, Phone) and phone.id == visit):
            raise HTTPException(409, "replaced") if visited else HTTPException(404, "restarted")
        try:
            phone.receive(jpeg, t)
        except VisionError as error:
            raise HTTPException(400, str(error)) from None

    return router
