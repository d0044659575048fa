"""What the household has chosen."""

from fastapi import APIRouter
from pydantic import BaseModel

from cardref.archive.archive import Archive
from cardref.archive.settings import Settings


class Household(BaseModel):
    settings: Settings
    video_bytes: int


def settings_routes(archive: Archive) -> APIRouter:
    router = APIRouter(prefix="/api/settings")

    @router.get("")
    def settings() -> Household:
        return Household(settings=archive.settings(), video_bytes=archive.shelf.used())

    @router.patch("")
    def change_settings(changes: Settings) -> Household:
        """Only those that are given."""
        archive.change_settings(**changes.model_dump(include=changes.model_fields_set))
        return settings()

    return router
