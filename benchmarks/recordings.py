"""What recording costs, and what it survives: `python -m benchmarks.recordings kills|VIDEO`.

VIDEO is a game of Speed.
"""

import argparse
import tempfile
import time
from pathlib import Path
from random import Random

import numpy as np

from cardref.archive.archive import Archive
from cardref.archive.log import LogWriter, fold
from tests.archive.crashes import crash
from tests.archive.tables import new_match
from vision.detector import Detector
from vision.observer import Observer
from vision.videos import Video


def timed(title, work):
    start = time.perf_counter()
    result = work()
    print(f"{title}: {(time.perf_counter() - start) * 1000:.0f} ms")
    return result


def kills(folder):
    rng = Random(1)
    verdicts, lost_s = zip(*(crash(folder, rng) for _ in range(50)), strict=True)
    print(f"50 kills: all {sum(verdicts)} verdicts were there, and every match resumed.")
    print(f"Video lost: median {np.median(lost_s):.2f} s, at most {max(lost_s):.2f} s.")


def costs(folder, video):
    """In processor time of the referee's thread, so that other work on the machine does not count."""
    archive, observer = Archive(folder), Observer(Detector())
    archive.change_settings(keep_video="yes")
    bare, writer, extra, logging, committing = new_match(), LogWriter(), [], [], []
    with archive.begin(new_match(), live=False) as recording:
        for frame in Video(video):
            seen, calls = observer.observe(frame), recording.match.calls
            recording.filming.wait()
            marks = [time.thread_time()]
            bare.observe(seen)
            marks.append(time.thread_time())
            wall = time.perf_counter()
            recording.observe(seen, frame)
            marks.append(time.thread_time())
            if recording.match.calls != calls:
                committing.append(time.perf_counter() - wall)
            writer.add(seen)
            logging.append(time.thread_time() - marks[2])
            extra.append(np.diff(marks, 2)[0])
    minutes, match = frame.t / 60, recording.id
    print(f"Encoding the log: mean {np.mean(logging) * 1000:.3f} ms a frame")
    print(f"All of recording: mean {np.mean(extra) * 1000:.3f} ms, median {np.median(extra) * 1000:.3f} ms")
    print(f"A frame with a verdict, by the clock: median {np.median(committing) * 1000:.1f} ms")
    print(f"Store: {archive.store.path.stat().st_size / 1e6 / minutes:.2f} MB a minute")
    print(f"Video: {archive.shelf.used() / 1e6 / minutes:.1f} MB a minute")
    folded = timed(f"Folding {frame.t:.0f} s of log", lambda: fold(new_match(), archive.log(match)))
    assert folded.calls == recording.match.calls
    timed("A challenge", lambda: archive.challenge(match, folded.calls[len(folded.calls) // 2].t))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what")
    what = parser.parse_args().what
    with tempfile.TemporaryDirectory() as scratch:
        if what == "kills":
            kills(Path(scratch))
        else:
            costs(Path(scratch), Path(what))
