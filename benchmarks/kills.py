"""Kills `cardref watch` at random moments, and counts the verdicts lost: `python -m benchmarks.kills [N]`.

A verdict is lost if a WebSocket client received it and the store does not have it. All the lives share one
data folder, keep video, and watch the opening of a rendered game of Speed.
"""

import argparse
import random
import tempfile
import threading
from pathlib import Path

from benchmarks.watching import watching
from cardref.archive.archive import Archive
from cardref.simulator import demo_film


def one_life(video: Path, data: Path, rng: random.Random) -> tuple[str | None, set[tuple[float, str, str]]]:
    """Half the kills come at a random time, and half the moment a verdict arrives, which is the worst."""
    match, received = None, set()
    fatal = rng.randint(1, 3) if rng.random() < 0.5 else None
    with watching(video, "speed", data) as watch:
        timer = threading.Timer(4 if fatal else rng.uniform(1.5, 3.3), watch.process.kill)
        timer.start()
        for _, board in watch.boards():
            if fatal and len(board["moves"]) >= fatal:
                watch.process.kill()
            match = board["match"]["id"]
            received |= {(move["t"], move["verdict"], move["text"]) for move in board["moves"]}
        timer.cancel()
        watch.process.kill()
    return match, received


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=50)
    kills, rng = parser.parse_args().kills, random.Random(0)
    shown = lost = resumed = 0
    with tempfile.TemporaryDirectory() as name:
        video, data = Path(name, "game.mp4"), Path(name, "data")
        demo_film("speed").save(video, start=1, end=6, quick=True)
        Archive(data).change_settings(keep_video="yes")
        for _ in range(kills):
            match, received = one_life(video, data, rng)
            archive = Archive(data)
            stored = {(round(s.line.t, 2), s.line.verdict, s.line.text) for s in archive.shown(match)}
            shown, lost = shown + len(received), lost + len(received - stored)
            lines = archive.revision(match).lines
            with archive.resume(match) as recording:
                resumed += [call.t for call in recording.match.calls] == [line.t for line in lines]
    assert shown, "No verdict came before a kill, so nothing was measured."
    print(f"{kills} kills: {lost} of {shown} verdicts lost; {resumed} matches resumed with the same calls")


if __name__ == "__main__":
    main()
