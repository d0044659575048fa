"""Progress bars. They go to standard error, and only if it is a terminal."""

from collections.abc import Iterator

from rich.console import Console
from rich.progress import Progress

from cardref.terminal import note
from vision.frames import Frame
from vision.videos import Video


def progress_bars() -> Progress:
    console = Console(stderr=True)
    return Progress(console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal)


def played_through(video: Video, doing: str) -> Iterator[Frame]:
    t = 0.0
    with progress_bars() as bars:
        bar = bars.add_task(doing, total=video.duration)
        for frame in video:
            t = frame.t
            bars.update(bar, completed=t)
            yield frame
    if video.broke_off:
        note(f"cardref: {video.name} breaks off at {t:.1f} s; it was read that far.")
