"""A match that is stored as it is played."""

from contextlib import suppress
from typing import TYPE_CHECKING, Final, Self

from filelock import FileLock

from cardref.archive.clock import BREAK_S, Clock
from cardref.archive.filming import Filming
from cardref.archive.journal import Journal
from cardref.archive.revisions import Reason, Revision, SetUp
from cardref.archive.store import ArchiveError
from cardref.archive.views import View
from referee.corrections import Correction
from referee.match import Match
from vision.frames import Frame
from vision.sightings import Observation

if TYPE_CHECKING:
    from cardref.archive.archive import Archive

_COMMIT_S: Final = 1.0  # between commits of the log, while nothing is called


class Recording:
    """Comes from `Archive.begin` or `Archive.resume`, and is for one thread at a time.

    Read `match`, but change it only through this. Whatever it shows when a method returns has been committed,
    unless `notice` says otherwise: trouble with the disk is never raised.
    """

    def __init__(
        self,
        archive: Archive,
        match_id: str,
        match: Match,
        lock: FileLock | None,
        source: str = "",
        earlier: Revision | None = None,
        live: bool = True,
    ) -> None:
        self.id, self.match = match_id, match
        self._archive, self._lock, self._source, self._live = archive, lock, source, live
        self._number = earlier.number + 1 if earlier else 1
        self._set_up = earlier.set_up if earlier else SetUp.of(match)
        self._clock = Clock(match.t + BREAK_S if earlier else 0.0)
        self._view, self._committed_at = View(), match.t
        self._calls: object = None
        self._shown: object = None
        self._keep, self._closed = earlier is not None, False
        self.journal = Journal(archive.store, match_id, match.game.name, source, match.watcher.needs_colours)
        self.filming = Filming(match_id, archive.shelf, archive.settings, live)
        archive.in_play[match_id] = self
        self._settle(commit=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def notice(self) -> str:
        """What the players should know about a full disk or a spent budget. Empty when all is well."""
        return self.journal.notice or self.filming.notice

    def observe(self, observation: Observation, frame: Frame | None = None) -> None:
        """Times are the source's, and are put on the match's clock. Of a pause, only its time is kept."""
        assert not self._closed
        seen = self._clock.retimed(observation)
        self.match.observe(seen)
        self.journal.log(seen.t if self.match.paused else seen)
        if not self.match.paused:
            if not (view := View.of(seen, self.match.spots)).resembles(self._view):
                self._view = view
                self.journal.view(seen.t, view)
            if frame:
                self.filming.offer(seen.t, frame)
        self._settle(commit=seen.t - self._committed_at > _COMMIT_S)

    def correct(self, correction: Correction) -> None:
        """Raises `MalformedError`, and changes nothing, if it makes no sense."""
        assert not self._closed
        self.match.correct(correction)
        self.journal.log(correction)
        self._settle(commit=True)

    def rematch(self) -> Recording:
        """If the players have dealt again, this one is closed and the next is returned. Otherwise itself."""
        if not (dealt := self.match.rematch()):
            return self
        self.close()
        recording = self._archive.begin(dealt[0], self._source, self._live)
        for observation in dealt[1]:
            recording.observe(observation)
        # The deal was on this match's clock, and what follows is on the source's.
        recording._clock = self._clock.counting_from(dealt[1][0].t)
        return recording

    def finish(self) -> None:
        """The source has ended: call what was being held back. It can still be challenged and corrected."""
        self.match.finish()
        self.journal.log("finish")
        self._settle(commit=True)

    def close(self) -> None:
        """Call what was being held back, and let go. A match in which nothing was ever called is not kept."""
        if self._closed:
            return
        self._closed = True
        try:
            self.finish()
        finally:
            self.filming.close()
            self.journal.close()
            del self._archive.in_play[self.id]
            if self._lock:
                self._lock.release()
        if not self._keep:
            with suppress(ArchiveError):
                self._archive.delete(self.id)

    def _settle(self, commit: bool) -> None:
        match = self.match
        calls, self._calls = self._calls, (match.calls, match.prompt, match.position, match.players)
        if commit or calls != self._calls:
            shown, self._shown = self._shown, (self._calls, match.remarks, match.options)
            if shown != self._shown:
                reason: Reason = "played" if self._number == 1 else "resumed"
                self.journal.show(match.t, Revision.of(self._number, reason, self._set_up, match))
                self.filming.memory.calls = [call.t for call in match.calls]
                self._keep |= bool(match.calls)
            self._committed_at = match.t
            self.journal.commit()
