"""The settings of a training run."""

import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt


class Course(BaseModel):
    """How one network is trained."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    steps: PositiveInt
    batch: PositiveInt
    learning_rate: PositiveFloat
    scene_side: int = Field(ge=64, le=640, multiple_of=16)
    index_lengths: tuple[PositiveFloat, PositiveFloat]
    new_scenes: PositiveInt


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    seed: int
    held_out: tuple[str, ...] = ()
    finder: Course
    reader: Course

    @classmethod
    def load(cls, path: Path) -> "Recipe":
        return cls.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
