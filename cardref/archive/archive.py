"""Everything that is stored in a data folder, behind one object that any thread may use."""

import json
import secrets
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from cardref.archive import figures, scoresheets
from cardref.archive.lines import Line
from cardref.archive.log import Entry, fold, read_log
from cardref.archive.revisions import Revision
from cardref.archive.settings import Settings, change_settings, read_settings, without_secrets
from cardref.archive.shelf import Shelf
from cardref.archive.store import (
    ArchiveError,
    InPlayError,
    NoSuchMatchError,
    Store,
    UnavailableError,
    transaction,
)
from referee.match import Match
from referee.rules import MalformedError, Status, find_game

if TYPE_CHECKING:  # listing matches need not wait for the video libraries
    from cardref.archive.footage import Footage, Part, Still
    from cardref.archive.recording import Recording


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    game: str
    players: list[str]
    moves: int
    winner: str | None
    status: str  # as in a record
    started: float  # Unix time
    source: str
    state: Literal["live", "interrupted", "closed"]
    revisions: int
    has_log: bool  # so that it can be resumed and judged again
    has_video: bool


@dataclass(frozen=True, slots=True)
class Shown:
    at: float  # when, on the match's clock
    line: Line


class Archive:
    """Its methods raise `ArchiveError`, whose message is for the user."""

    def __init__(self, folder: Path) -> None:
        self.store, self.shelf = Store(folder), Shelf(folder)
        self.in_play: dict[str, Recording] = {}
        self.warnings: list[str] = []  # about records that could not be taken in
        with suppress(UnavailableError), self.store.reading() as db:  # a full disk must not stop a game
            self.warnings = scoresheets.take_in(db, folder / "records")
            self.shelf.remove_old(self.settings())

    def begin(self, match: Match, source: str = "", live: bool = True) -> Recording:
        """Record a match that has seen nothing yet. Unless it is `live`, it waits for the video encoder."""
        from cardref.archive.recording import Recording

        assert match.t == 0, "the log would lack what the match has seen"
        match_id, lock = secrets.token_hex(4), None
        with suppress(ArchiveError):
            lock = self.store.claim(match_id)
        return Recording(self, match_id, match, lock, without_secrets(source), live=live)

    def resume(self, match_id: str) -> Recording:
        """Go on with a match, in a new revision. It folds the whole log, which takes a while."""
        from cardref.archive.recording import Recording

        source, lock = self.summary(match_id).source, self.store.claim(match_id)
        try:
            earlier = self.revision(match_id)
            match = fold(earlier.set_up.match(), self.log(match_id))
            return Recording(self, match_id, match, lock, source, earlier)
        except BaseException:
            lock.release()
            raise

    def judge_again(self, match_id: str, options: Mapping[str, object]) -> Revision:
        """Under other house rules, written as in a record. The earlier revisions stay."""
        with self._claimed(match_id):
            latest = self.revision(match_id)
            try:
                rules = find_game(latest.set_up.game).options.read(options)
                set_up = replace(latest.set_up, options=rules.model_dump())
                match = fold(set_up.match(), self.log(match_id))
            except MalformedError as error:
                raise ArchiveError(f"Cannot judge the match again: {error}.") from None
            match.finish()
            revision = Revision.of(latest.number + 1, "judged-again", set_up, match)
            with self.store.writing() as db:
                revision.save(db, match_id)
            return revision

    def delete(self, match_id: str) -> None:
        """With its video, and the file that it was imported from. Its rows are overwritten."""
        with self._claimed(match_id), self.store.reading() as db:
            self.shelf.remove(match_id)
            for (file,) in db.execute("SELECT file FROM matches WHERE id = ?", (match_id,)).fetchall():
                if file:
                    (self.store.folder / "records" / Path(file).name).unlink(missing_ok=True)
            with transaction(db):
                db.execute("DELETE FROM matches WHERE id = ?", (match_id,))
            # Or the write-ahead log keeps a copy. Waiting longer for readers would hold up a referee.
            db.executescript("PRAGMA busy_timeout = 500; PRAGMA wal_checkpoint(TRUNCATE)")
        with suppress(OSError):
            Path(self.store.lock(match_id).lock_file).unlink()

    def delete_video(self, match_id: str) -> None:
        with self._claimed(match_id), self.store.errors():
            self.shelf.remove(match_id)

    def count(self) -> int:
        with self.store.reading() as db:
            return int(db.execute("SELECT count(*) FROM matches").fetchone()[0])

    def matches(self, limit: int | None = None, offset: int = 0) -> list[Summary]:
        """The newest first."""
        order = "ORDER BY started DESC, rowid DESC LIMIT ? OFFSET ?"
        return self._summaries(order, -1 if limit is None else limit, offset)

    def summary(self, match_id: str) -> Summary:
        if not (match_id.isascii() and (found := self._summaries("WHERE id = ?", match_id))):
            raise NoSuchMatchError(match_id)
        return found[0]

    def revision(self, match_id: str, number: int | None = None) -> Revision:
        """The record and the timeline of verdicts. By default the latest."""
        latest = self.summary(match_id).revisions
        if number is not None and not 1 <= number <= latest:
            raise ArchiveError(f"Match {match_id} has no revision {number}; its latest is {latest}.")
        query = "SELECT number, reason, set_up, record, lines FROM revisions WHERE match = ? AND number = ?"
        with self._decoding() as db:
            return Revision.read(*db.execute(query, (match_id, number or latest)).fetchone())

    def shown(self, match_id: str) -> list[Shown]:
        """Every verdict that was shown in play, in order, with those that were revised or struck since."""
        self.summary(match_id)
        with self._decoding() as db:
            rows = db.execute("SELECT at, line FROM shown WHERE match = ? ORDER BY rowid", (match_id,))
            return [Shown(at, Line(**json.loads(line))) for at, line in rows]

    def log(self, match_id: str) -> Iterator[Entry]:
        if not self.summary(match_id).has_log:
            raise ArchiveError(
                f"Only the moves of match {match_id} were kept, not what the referee saw. "
                "Export it, and use `cardref judge`."
            )
        query = "SELECT entries, grids FROM log WHERE match = ? ORDER BY number"
        with self._decoding() as db:
            yield from read_log(db.execute(query, (match_id,)).fetchall())

    def challenge(self, match_id: str, t: float, before: float = 1.5, after: float = 1.0) -> list[Still]:
        """The frames round a moment, if any were kept. While the match is played, hands are hidden."""
        return self._footage(match_id).stills(t, before, after, masked=self._has_secrets(match_id))

    def video(self, match_id: str) -> list[Part]:
        return self.footage(match_id).parts()

    def footage(self, match_id: str) -> Footage:
        """It shows the players' cards, so it is refused while the match is played."""
        if self._has_secrets(match_id):
            raise InPlayError(match_id)
        return self._footage(match_id)

    def standings(self, game: str | None = None) -> list[figures.Standing]:
        with self.store.reading() as db:
            return figures.standings(db, game)

    def figures(self, player: str, game: str | None = None) -> list[figures.Figures]:
        """One entry for each of the player's matches, the oldest first."""
        with self.store.reading() as db:
            return figures.figures(db, player, game)

    def settings(self) -> Settings:
        with self._decoding() as db:
            return read_settings(db)

    def change_settings(self, **changes: object) -> Settings:
        """Only those that are named. A match in play follows within seconds."""
        with self.store.writing() as db:
            settings = change_settings(db, changes)
        self.shelf.remove_old(settings)
        return settings

    def _summaries(self, which: str, *values: object) -> list[Summary]:
        query = f"SELECT id, game, started, source, closed, logged, summary FROM matches {which}"
        filmed = self.shelf.matches()
        with self._decoding() as db:
            return [
                Summary(
                    id=match,
                    game=game,
                    started=started,
                    source=source,
                    state="closed" if closed else "live" if self._is_live(match) else "interrupted",
                    has_log=bool(logged),
                    has_video=match in filmed,
                    **json.loads(summary),
                )
                for match, game, started, source, closed, logged, summary in db.execute(query, values)
            ]

    def _is_live(self, match_id: str) -> bool:
        return match_id in self.in_play or self.store.is_claimed(match_id)

    def _has_secrets(self, match_id: str) -> bool:
        if recording := self.in_play.get(match_id):
            return not recording.match.position.status.is_final
        summary = self.summary(match_id)
        return summary.state == "live" and not Status(summary.status).is_final

    def _footage(self, match_id: str) -> Footage:
        from cardref.archive.footage import Footage
        from cardref.archive.views import Views

        # A match in play here can be challenged even if the disk has taken nothing of it.
        recording = self.in_play.get(match_id)
        views = dict(list(recording.journal.views) if recording else ())
        try:
            self.summary(match_id)
            with self.store.reading() as db:
                views.update(db.execute("SELECT t, view FROM views WHERE match = ?", (match_id,)))
        except ArchiveError:
            if not recording:
                raise
        memory = recording.filming.memory if recording else None
        return Footage(self.shelf.parts(match_id), Views(views.items()), memory)

    @contextmanager
    def _claimed(self, match_id: str) -> Iterator[None]:
        self.summary(match_id)
        if match_id in self.in_play:
            raise InPlayError(match_id)
        lock = self.store.claim(match_id)
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def _decoding(self) -> Iterator[sqlite3.Connection]:
        """SQLite does not notice damage inside a value."""
        with self.store.reading() as db:
            try:
                yield db
            except (zlib.error, ValueError, LookupError, TypeError) as error:
                raise self.store.damaged(f"a value cannot be read: {type(error).__name__}") from None
