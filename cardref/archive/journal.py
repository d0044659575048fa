"""Writes a match in play to the store. What the disk will not take waits in memory, in order."""

import json
import sqlite3
import time
from dataclasses import replace
from typing import Final

from cardref.archive.log import Entry, LogWriter
from cardref.archive.revisions import Revision
from cardref.archive.store import ArchiveError, Store, transaction
from cardref.archive.views import View
from vision.sightings import Observation

_PATIENCE_S: Final = 1.0  # with another process that is writing
_RETRY_S: Final = 3.0
_MOST_WAITING: Final = 50_000_000  # bytes of log


class Journal:
    def __init__(self, store: Store, match: str, game: str, source: str, colours: bool = False) -> None:
        self.notice = ""
        self.views: list[tuple[float, str]] = []  # since this journal was opened
        self._store, self._match = store, match
        # The thumbnail is a picture of somebody's home, however coarse.
        self._keeps_colours = colours
        self._db: sqlite3.Connection | None = None
        self._log: LogWriter | None = LogWriter()
        self._revision: Revision | None = None
        self._shown: set[str] = set()
        self._retry_at, self._waiting_bytes = 0.0, 0
        self._waiting: list[tuple[str, tuple[object, ...]]] = []
        self._do(
            "INSERT INTO matches (id, started, game, source) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET closed = 0",
            time.time(),
            game,
            source.encode(errors="replace").decode(),
        )

    def log(self, entry: Entry) -> None:
        if isinstance(entry, Observation) and not self._keeps_colours:
            entry = replace(entry, colours=None)
        if self._log:
            self._log.add(entry)

    def view(self, t: float, view: View) -> None:
        self.views.append((t, json.dumps(view, default=float)))
        self._do("REPLACE INTO views VALUES (?, ?, ?)", *self.views[-1])

    def show(self, t: float, revision: Revision) -> None:
        """Each wording of a verdict is kept once, from when it was first shown."""
        self._revision = revision
        for line in (json.dumps(vars(line)) for line in revision.lines):
            if line not in self._shown:
                self._shown.add(line)
                self._do(
                    "INSERT INTO shown SELECT ?1, ?2, ?3"
                    " WHERE NOT EXISTS (SELECT 1 FROM shown WHERE match = ?1 AND line = ?3)",
                    t,
                    line,
                )

    def commit(self) -> None:
        self._cut_log()
        if time.monotonic() < self._retry_at:
            return
        try:
            db = self._db = self._db or self._store.connect(_PATIENCE_S)
            with self._store.errors():
                # Only a verdict is worth waiting for the disk, to outlast a power cut.
                db.execute(f"PRAGMA synchronous = {'FULL' if self._revision else 'NORMAL'}")
                with transaction(db):
                    for statement in self._waiting:
                        db.execute(*statement)
                    if self._revision:
                        self._revision.save(db, self._match)
        except ArchiveError as error:
            self.notice = f"The match is not being saved, but is still refereed. {error}"
            self._retry_at = time.monotonic() + _RETRY_S
        else:
            self._waiting, self._waiting_bytes, self._revision, self.notice = [], 0, None, ""

    def close(self) -> None:
        self._do("UPDATE matches SET closed = 1 WHERE id = ?")
        self._retry_at = 0.0
        self.commit()
        if self._db:
            self._db.close()

    def _do(self, statement: str, *values: object) -> None:
        self._waiting.append((statement, (self._match, *values)))

    def _cut_log(self) -> None:
        if chunk := self._log and self._log.cut():
            self._do(
                "INSERT INTO log SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3 FROM log WHERE match = ?1",
                *chunk,
            )
            self._waiting_bytes += sum(map(len, chunk))
            if self._waiting_bytes > _MOST_WAITING:
                self._log = None
                self._do("UPDATE matches SET logged = 0 WHERE id = ?")
