"""The settings of a training run."""

import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError

from vision.errors import VisionError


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
        try:
            return cls.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
        except OSError as error:
            raise VisionError(f"Cannot read {path}: {error.strerror}.") from None
        except ValidationError as error:
            fault = error.errors()[0]
            raise VisionError(f"{path}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None
        except ValueError as error:
            raise VisionError(f"{path} is not TOML in UTF-8: {error}.") from None
