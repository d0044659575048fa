"""Referees a video file into the archive."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cardref.archive.archive import Archive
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
    video, observer, done, t = Video(path), Observer(detector), Refereed(), 0.0
    name = name or path.name
    recordings, finished = [archive.begin(match, name, live=False)], False
    try:
        for frame in video:
            if (recording := recordings[-1].rematch()) is not recordings[-1]:
                recordings.append(recording)
            recording.observe(observer.observe(frame), frame)
            progress(t := frame.t, video.duration)
        recordings[-1].close()
        if failure := next((each.journal.notice for each in recordings if each.journal.notice), None):
            raise ArchiveError(failure)
        done.matches = [each.id for each in recordings if each.match.calls]
        if not done.matches:
            raise ArchiveError(f"No game was seen in {name}. `cardref detect` shows what is read.")
        finished = True
    finally:
        for recording in () if finished else recordings:
            recording.close()
            with suppress(ArchiveError):
                archive.delete(recording.id)
    done.notices = sorted({each.notice for each in recordings} - {""})
    if video.broke_off:
        done.notices.append(f"{name} breaks off at {t:.1f} s; it was refereed that far.")
    return done
