"""Kills a process that is recording. Run as a module, this is that process: it prints what it would show."""

import json
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path

from cardref.archive.archive import Archive
from cardref.archive.lines import line_of
from cardref.archive.log import fold
from tests.archive.tables import Recorded, new_match, unhurried
from tests.watching.scripted import ANN


def crash(folder, rng):
    """Checks that every verdict outlives a kill. Gives their number, and the seconds of video lost."""
    command = [sys.executable, "-m", "tests.archive.crashes", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as process:
        said = [process.stdout.readline() for _ in range(rng.randint(1, 450))]
        time.sleep(rng.random() * 0.01)
        process.kill()
        said += process.stdout.readlines()
    said = [json.loads(line) for line in said if line.endswith(b"\n")]
    archive, (match, t, _) = Archive(folder), said[-1]
    assert archive.summary(match).state == "interrupted"
    announced = [line for _, _, lines in said for line in lines]
    stored = [asdict(each.line) for each in archive.shown(match)]
    assert [line for line in announced if line not in stored] == []
    assert fold(new_match(), archive.log(match)).record() == archive.revision(match).record
    filmed = max((frame.t for frame in archive.footage(match).frames()), default=0)
    with archive.resume(match) as recording:
        assert len(recording.match.calls) == archive.summary(match).moves
    return len(announced), max(t - filmed, 0)


def _play(folder):
    archive, shown = Archive(folder), set()
    archive.change_settings(keep_video="yes")

    def announce(recording):
        match = recording.match
        new = [call for call in match.calls if call not in shown]
        lines = [asdict(line_of(call, match.game.name, match.players)) for call in new]
        shown.update(match.calls)
        print(json.dumps([recording.id, match.t, lines]), flush=True)
        unhurried(recording)

    table = Recorded(archive.begin(new_match()), after_frame=announce).opening()
    table.tell("overrule", table.match.calls[-1])
    table.run(ANN, "10S JS QS KS AS 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD", 0)
    table.wait(600)


if __name__ == "__main__":
    _play(Path(sys.argv[1]))
