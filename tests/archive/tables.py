"""A scripted table whose match is recorded, with a tiny picture of it."""

import numpy as np

from referee.corrections import CORRECTION
from referee.match import Match
from referee.rules import speed
from tests.watching.scripted import ANN, BO, Scripted
from vision.frames import Frame


def new_match(players=("Ann", "Bo"), **options):
    return Match("speed", players, speed.Options(**options))


class _Through:
    """Stands where the script expects its match."""

    def __init__(self, table):
        self._table = table

    def observe(self, observation):
        table = self._table
        table.recording = table.recording.rematch()
        table.recording.observe(observation, table.frame(observation))
        table.after_frame(table.recording)

    def __getattr__(self, name):
        return getattr(self._table.recording.match, name)


class Recorded(Scripted):
    """The picture is red stripes, which move while an arm is in it."""

    match = property(_Through, lambda self, match: None)

    def __init__(self, recording, size=(160, 90), after_frame=lambda recording: None):
        self.recording, self.size, self.after_frame, self._shift = recording, size, after_frame, 0
        super().__init__()

    def frame(self, observation):
        self._shift += 2 * bool(observation.cover.any())
        picture = np.full((*self.size[::-1], 3), 255, np.uint8)
        picture[:, (np.arange(self.size[0]) + self._shift) // 4 % 2 == 0] = (0, 0, 200)
        return Frame.of(observation.t, picture)

    def tell(self, do, call=None, **more):
        about = {"t": call.t, "place": call.place} if call else {}
        self.recording.correct(CORRECTION.validate_python({"do": do, **about, **more}))

    def opening(self):
        """Two legal plays, and Ann's foul, which lies."""
        self.flip("4C", "QH")
        self.play(ANN, "5S", 0)
        self.play(BO, "KD", 1)
        self.play(ANN, "9S", 0)
        return self

    def win(self):
        """Ann plays her twenty cards."""
        self.flip("AC", "QH")
        self.run(ANN, "2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS 2D 3D 4D 5D 6D 7D 8D", 0)
        return self


def unhurried(recording):
    """Lets the recorder keep up, as it does with a camera."""
    recording.filming.wait()
