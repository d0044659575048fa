"""Referees a video file into the archive."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cardref.archive.archive import Archive
from cardref.archive.recording import Recording
from cardref.archive.store import ArchiveError
from referee.match import Match
from vision.detector import Detector
from vision.observer import Observer
from vision.videos import Video


@dataclass(slots=True)
class Refereed:
    matches: list[str] = field(default_factory=list)  # their ids; a new deal after a win is a new match
    notices: list[str] = field(default_factory=list)


def referee_file(
    archive: Archive,
    path: Path,
    match: Match,
    detector: Detector,
    name: str | None = None,
    progress: Callable[[float, float | None], object] = lambda seconds, duration: None,
) -> Refereed:
    """After an error, which `progress` may raise to cancel it, nothing is kept. The file is left alone."""
    video, done, t = Video(path), Refereed(), 0.0
    name = name or path.name
    recording, finished = archive.begin(match, name, live=False), False

    def take_stock(closed: Recording) -> None:
        """Only its id is kept, so that a long video does not fill the memory."""
        if closed.match.calls:
            done.matches.append(closed.id)
        if closed.journal.notice:
            raise ArchiveError(closed.journal.notice)
        done.notices = sorted({*done.notices, closed.notice} - {""})

    try:
        for frame, seen in Observer(detector).observe_each(video):
            if (following := recording.rematch()) is not recording:
                recording, closed = following, recording
                take_stock(closed)
            recording.observe(seen, frame)
            progress(t := frame.t, video.duration)
        recording.close()
        take_stock(recording)
        if not done.matches:
            raise ArchiveError(f"No game was seen in {name}. `cardref detect` shows what is read.")
        finished = True
    finally:
        if not finished:
            recording.close()
            for match_id in {*done.matches, recording.id}:
                with suppress(ArchiveError):
                    archive.delete(match_id)
    if video.broke_off:
        done.notices.append(f"{name} breaks off at {t:.1f} s; it was refereed that far.")
    return done
