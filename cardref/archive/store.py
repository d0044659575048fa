"""The SQLite file: its format, and what its failures mean to a user."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from cardref.errors import InputError

FORMAT: Final = 1
_APPLICATION: Final = int.from_bytes(b"cref")
_OF_MATCH: Final = "match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE"
_SCHEMA: Final = f"""
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE matches (
    id TEXT PRIMARY KEY, started REAL NOT NULL, game TEXT NOT NULL, source TEXT NOT NULL,
    summary TEXT,  -- of the latest revision
    closed INTEGER NOT NULL DEFAULT 0,
    logged INTEGER NOT NULL DEFAULT 1,  -- whether the log is whole
    file TEXT, stamp TEXT  -- of a record that was imported
);
CREATE INDEX by_start ON matches (started);
CREATE TABLE revisions (
    {_OF_MATCH}, number INTEGER NOT NULL, reason TEXT NOT NULL,
    set_up TEXT NOT NULL, record TEXT NOT NULL, lines TEXT NOT NULL, PRIMARY KEY (match, number)
);
CREATE TABLE log (
    {_OF_MATCH}, number INTEGER NOT NULL, entries BLOB NOT NULL, grids BLOB NOT NULL,
    PRIMARY KEY (match, number)
);
CREATE TABLE shown ({_OF_MATCH}, at REAL NOT NULL, line TEXT NOT NULL);
CREATE INDEX shown_in ON shown (match);
CREATE TABLE views ({_OF_MATCH}, t REAL NOT NULL, view TEXT NOT NULL, PRIMARY KEY (match, t));
CREATE TABLE results (
    {_OF_MATCH}, name TEXT NOT NULL, outcome TEXT, moves INTEGER NOT NULL, fouls INTEGER NOT NULL,
    pace REAL, reaction REAL
);
CREATE INDEX results_in ON results (match);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_PASSING: Final = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


class ArchiveError(InputError):
    """The archive cannot do what was asked. The message is for the user."""


class NoSuchMatchError(ArchiveError):
    def __init__(self, match: str) -> None:
        super().__init__(f"There is no match {match[:40]!r}. `cardref matches` lists them.")


class InPlayError(ArchiveError):
    def __init__(self, match: str) -> None:
        super().__init__(f"Match {match} is being played. End it first.")


class UnavailableError(ArchiveError):
    """The disk is full, or another process is holding the store. It may pass."""


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / "matches.sqlite"

    def connect(self, patience_s: float = 10) -> sqlite3.Connection:
        with self.errors():
            self.folder.mkdir(parents=True, exist_ok=True)
            db = sqlite3.connect(self.path, timeout=patience_s, isolation_level=None, check_same_thread=False)
            try:
                if self._is_blank(db):
                    with self.lock("store").acquire(patience_s):
                        if self._is_blank(db):
                            db.executescript(_SCHEMA)
                db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            except BaseException:
                db.close()
                raise
            return db

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with closing(self.connect()) as db, self.errors():
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self.reading() as db, transaction(db):
            yield db

    def lock(self, name: str) -> FileLock:
        """The system lets go of it when its process dies."""
        return FileLock(self.folder / "locks" / name, thread_local=False)

    def claim(self, match: str) -> FileLock:
        """Only the holder of a match's lock may change the match."""
        lock = self.lock(match)
        with self.errors():
            try:
                lock.acquire(0.3)  # `is_claimed` holds it for a moment
            except Timeout:
                raise InPlayError(match) from None
        return lock

    def is_claimed(self, match: str) -> bool:
        try:
            with self.lock(match).acquire(0):
                return False
        except OSError:  # a time-out is one
            return True

    def damaged(self, how: object) -> ArchiveError:
        return ArchiveError(
            f"{self.path} is damaged ({how}). Restore it from a backup, or move it away to start afresh."
        )

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _PASSING:
                raise UnavailableError(f"Cannot use {self.path}: {error}.") from None
            if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
                raise ArchiveError(f"Cannot use {self.path}: {error}. Try --data.") from None
            raise self.damaged(error) from None
        except OSError as error:
            passing = isinstance(error, Timeout) or error.errno in (errno.ENOSPC, errno.EDQUOT)
            raise (UnavailableError if passing else ArchiveError)(
                f"Cannot keep matches in {self.folder}: {error.strerror or error}. Try --data."
            ) from None

    def _is_blank(self, db: sqlite3.Connection) -> bool:
        application, version, tables = db.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (application or version or tables):
            return True
        if application != _APPLICATION or version < 1:
            raise self.damaged("it is not a store of matches")
        if version > FORMAT:
            raise ArchiveError(
                f"{self.path} is from a newer cardref (format {version}; this one reads {FORMAT}). "
                "Upgrade cardref, or give another folder with --data."
            )
        return False


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield
