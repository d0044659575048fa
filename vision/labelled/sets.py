"""Finds the labelled sets that a path stands for."""

from pathlib import Path
from typing import Final

from vision.errors import VisionError
from vision.labelled.examples import LabelledSet
from vision.labelled.truth import read_truth
from vision.labelled.yolo import read_yolo

_FILES: Final = ("truth.jsonl", "data.yaml", "data.yml", "dataset.yaml")


def find_sets(path: Path) -> list[LabelledSet]:
    """The path is a truth file, a YOLO data set's YAML, a folder with either, or a folder of such folders."""
    if not path.exists():
        raise VisionError(f"There is no {path}.")
    files = [path] if path.is_file() else _label_files(path)
    if not files:
        raise VisionError(f"There is no truth.jsonl or data.yaml in {path}, or in a folder directly in it.")
    return [each for file in files for each in _read(file)]


def _label_files(folder: Path) -> list[Path]:
    def own(folder: Path) -> list[Path]:
        return [folder / name for name in _FILES if (folder / name).is_file()][:1]

    return own(folder) or [file for inner in sorted(folder.glob("[!.]*")) for file in own(inner)]


def _read(file: Path) -> list[LabelledSet]:
    name = file.resolve().parent.name
    match file.suffix.lower():
        case ".jsonl":
            return [read_truth(file, name)]
        case ".yaml" | ".yml":
            return read_yolo(file, name)
        case ".zip":
            raise VisionError(f"Unpack {file}, and give its folder.")
    raise VisionError(f"{file} is neither a truth.jsonl nor a data.yaml.")
