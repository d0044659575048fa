"""The folder of video. A file is one part of a match, named after the match and when the part starts."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Final

from cardref.archive.settings import Settings

# Video stops this far short of a full disk, so that verdicts can still be stored.
_SPARE_BYTES: Final = 200_000_000


class Shelf:
    def __init__(self, data: Path) -> None:
        self._data, self._folder = data, data / "video"

    def new_part(self, match: str, start_ms: int) -> Path:
        self._folder.mkdir(exist_ok=True)
        return self._folder / f"{match}-{start_ms:010}.mp4"

    def parts(self, match: str) -> list[tuple[float, Path]]:
        """Each with its start, on the match's clock."""
        return [(int(path.stem[-10:]) / 1000, path) for path in sorted(self._files(match))]

    def matches(self) -> set[str]:
        return {path.stem[:-11] for path in self._files()}

    def used(self) -> int:
        total = 0
        for path in self._files():
            with suppress(OSError):  # it has just been deleted
                total += path.stat().st_size
        return total

    def lack_of_room(self, settings: Settings) -> str:
        if shutil.disk_usage(self._data).free < _SPARE_BYTES:
            return "the disk is nearly full"
        if self.used() >= settings.video_budget_gb * 1e9:
            return f"its {settings.video_budget_gb:g} GB are used up. Delete old video, or raise the budget"
        return ""

    def remove(self, match: str) -> None:
        for path in self._files(match):
            path.unlink(missing_ok=True)

    def remove_old(self, settings: Settings) -> None:
        if days := settings.delete_video_after_days:
            for path in self._files():
                with suppress(OSError):  # it is being played, or another process was first
                    if path.stat().st_mtime < time.time() - days * 86400:
                        path.unlink()

    def _files(self, match: str = "????????") -> list[Path]:
        return list(self._folder.glob(f"{match}-{'[0-9]' * 10}.mp4"))
