"""Reads `truth.jsonl`: a line for each photo, which lists the cards that it shows."""

from pathlib import Path

from pydantic import BaseModel, FiniteFloat, ValidationError

from vision.errors import VisionError
from vision.labelled.examples import Example, Label, LabelledSet, numbered_lines
from vision.labelled.names import card_named


class _Box(BaseModel):
    card: str
    xyxy: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]


class _Line(BaseModel):
    image: str
    cards: list[str]
    boxes: list[_Box] | None = None


def read_truth(path: Path, name: str) -> LabelledSet:
    examples: dict[Path, Example] = {}
    for place, line in numbered_lines(path):
        example = _example(place, line, path.parent)
        if examples.setdefault(example.image, example) != example:
            raise VisionError(f"{place}: an earlier line says something else of {example.image.name}.")
    if not examples:
        raise VisionError(f"{path} lists no photos.")
    return LabelledSet(name, tuple(examples.values()))


def _example(place: str, text: str, folder: Path) -> Example:
    def card(name: str) -> str:
        if known := card_named(name):
            return known
        raise VisionError(f"{place}: {name!r} is not a card. Write 10H, or 10? if the suit is not known.")

    try:
        line = _Line.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        raise VisionError(": ".join([place, *map(str, fault["loc"]), fault["msg"]]) + ".") from None
    image = folder / line.image.replace("\\", "/")
    if not image.is_file():
        raise VisionError(f"{place}: there is no file {image}.")
    labels = tuple(Label(card(box.card), box.xyxy, in_pixels=True) for box in line.boxes or ())
    return Example(image, frozenset(map(card, line.cards)), labels)
