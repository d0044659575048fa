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


class Workfolder:
    """An empty folder, or one that the same job began with the same settings. Any other is refused."""

    def __init__(self, folder: Path, job: str, settings: Mapping[str, object]) -> None:
        self._stamp = folder / f"cardref-{job}.json"
        self._text = json.dumps(settings, indent=1, default=str)
        if self._stamp.is_file():
            self._compare()
        elif not is_vacant(folder):
            raise VisionError(
                f"{folder} holds something that `cardref {job}` did not make. Give a new folder."
            )

    def claim(self) -> None:
        """Call this when the input has proved good, or the corrected command would be refused."""
        if not self._stamp.exists():
            self._stamp.parent.mkdir(parents=True, exist_ok=True)
            self._stamp.write_text(self._text, encoding="utf-8")

    def _compare(self) -> None:
        try:
            earlier = dict(json.loads(self._stamp.read_bytes()))
        except ValueError, TypeError:
            raise VisionError(f"{self._stamp} is damaged. Give a new folder.") from None
        for key, value in json.loads(self._text).items():
            if earlier.get(key) != value:
                raise VisionError(
                    f"{self._stamp.parent} was begun with {key} = {json.dumps(earlier.get(key))}, "
                    f"not {json.dumps(value)}. Use the same settings to go on, or give a new folder."
                )
