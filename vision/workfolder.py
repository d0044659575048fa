"""Folders that a command fills over several runs, and must not mix with anything else."""

import json
from collections.abc import Mapping
from pathlib import Path

from vision.errors import VisionError


def write_whole(path: Path, content: bytes) -> None:
    """An interruption leaves the old file or the new one, never half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(content)
    draft.replace(path)


def is_vacant(folder: Path) -> bool:
    return not folder.exists() or (folder.is_dir() and not any(folder.glob("[!.]*")))


def claim(folder: Path, job: str, settings: Mapping[str, object]) -> None:
    """Take an empty folder, or one that the same job began with the same settings."""
    stamp, text = folder / f"cardref-{job}.json", json.dumps(settings, indent=1, default=str)
    if not stamp.is_file():
        if not is_vacant(folder):
            raise VisionError(
                f"{folder} holds something that `cardref {job}` did not make. Give a new folder."
            )
        folder.mkdir(parents=True, exist_ok=True)
        stamp.write_text(text, encoding="utf-8")
        return
    try:
        earlier = dict(json.loads(stamp.read_bytes()))
    except (ValueError, TypeError):
        raise VisionError(f"{stamp} is damaged. Give a new folder.") from None
    for key, value in json.loads(text).items():
        if earlier.get(key) != value:
            raise VisionError(
                f"{folder} was begun with {key} = {json.dumps(earlier.get(key))}, not {json.dumps(value)}. "
                "Use the same settings to go on, or give a new folder."
            )
