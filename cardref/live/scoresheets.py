"""Keeps the record of each live match in a file, as it is played."""

import json
from datetime import datetime
from pathlib import Path

from cardref.errors import InputError
from referee.match import Match


class Scoresheets:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot keep records in {folder}: {error.strerror}. Try --data.") from None
        self._folder = folder
        self._current: tuple[Match, Path] | None = None

    def keep(self, match: Match) -> None:
        if not match.calls:
            return
        if self._current is None or self._current[0] is not match:
            self._current = match, self._folder / f"speed-{datetime.now():%Y%m%d-%H%M%S-%f}.json"
        path = self._current[1]
        draft = path.with_suffix(".draft")
        draft.write_text(json.dumps(match.record()), encoding="utf-8")
        draft.replace(path)
