"""What the household has chosen, kept from one start to the next."""

import json
import sqlite3
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self
from unicodedata import normalize

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from cardref.archive.store import ArchiveError
from referee.rules import MalformedError, find_game
from vision.errors import VisionError

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


def without_secrets(source: str) -> str:
    """Of a stream's address, only the host is left."""
    if "://" not in source:
        return source
    from vision.videos import stream_name

    try:
        return stream_name(source)
    except VisionError:
        return ""


class HouseRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    game: str
    options: dict[str, Any] = {}  # as in a record

    @model_validator(mode="after")
    def _playable(self) -> Self:
        try:
            find_game(self.game).options.read(self.options)
        except MalformedError as error:
            raise ValueError(str(error)) from None
        return self


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    roster: list[Name] = Field(default=[], max_length=200)
    house_rules: dict[Name, HouseRules] = Field(default={}, max_length=200)
    keep_video: Literal["unasked", "yes", "no"] = "unasked"
    video_budget_gb: float = Field(default=5, gt=0, le=100_000)
    delete_video_after_days: int | None = Field(default=None, ge=1, le=100_000)
    camera: str | None = Field(default=None, max_length=2000)

    @field_validator("roster")
    @classmethod
    def _each_once(cls, names: list[str]) -> list[str]:
        return list(dict.fromkeys(normalize("NFC", name) for name in names))

    @field_validator("camera")
    @classmethod
    def _no_password(cls, camera: str | None) -> str | None:
        return without_secrets(camera or "") or None


def read_settings(db: sqlite3.Connection) -> Settings:
    rows = db.execute("SELECT name, value FROM settings")
    return _checked({name: json.loads(value) for name, value in rows if name in Settings.model_fields})


def change_settings(db: sqlite3.Connection, changes: Mapping[str, object]) -> Settings:
    values = _checked(changes).model_dump(include=set(changes))
    db.executemany("REPLACE INTO settings VALUES (?, ?)", [(k, json.dumps(v)) for k, v in values.items()])
    return read_settings(db)


def _checked(values: Mapping[str, object]) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ArchiveError(f"The setting {fault['loc'][0]} cannot be used: {fault['msg']}.") from None
