"""The settings of a training run."""

import tomllib
from pathlib import Path
from typing import Final

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError

from vision.errors import VisionError
from vision.networks import SHIPPED

NETWORKS: Final = ("finder", "reader")
# Trained weights are only nudged. They have also lost their batch norms, which made a high rate safe.
_TUNING_RATE: Final = 0.08


class Course(BaseModel):
    """How one network is trained."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    steps: PositiveInt
    batch: int = Field(ge=2)
    learning_rate: PositiveFloat
    scene_side: int = Field(ge=64, le=640, multiple_of=16)
    index_lengths: tuple[PositiveFloat, PositiveFloat]
    new_scenes: PositiveInt


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    seed: int = Field(ge=0, lt=2**32)
    held_out: tuple[str, ...] = ()
    finder: Course
    reader: Course
    counter: Course | None = None  # without it, the shipped counter serves
    speller: Course | None = None  # without it, the reader gets no second opinion

    def for_tuning(self, steps: int) -> Recipe:
        """A short, gentle course of so many steps for the reader. The finder has less to learn."""

        def gentle(course: Course, steps: int) -> Course:
            rate = course.learning_rate * _TUNING_RATE
            return course.model_copy(update={"steps": steps, "learning_rate": rate})

        courses = {"finder": gentle(self.finder, max(1, steps // 5)), "reader": gentle(self.reader, steps)}
        return self.model_copy(update=courses)

    def settings(self) -> dict[str, object]:
        """What must stay the same while a run is resumed: all but the number of steps."""
        flat = self.model_dump(exclude={"counter", "speller"})
        for network in NETWORKS:
            flat |= {f"{network}.{key}": value for key, value in flat.pop(network).items() if key != "steps"}
        return flat

    @classmethod
    def shipped(cls) -> Recipe:
        return cls.load(SHIPPED / "recipe.toml")

    @classmethod
    def load(cls, path: Path) -> Recipe:
        try:
            return cls.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
        except OSError as error:
            raise VisionError(f"Cannot read {path}: {error.strerror}.") from None
        except ValidationError as error:
            fault = error.errors()[0]
            raise VisionError(f"{path}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None
        except ValueError as error:
            raise VisionError(f"{path} is not TOML in UTF-8: {error}.") from None
