"""The log that a match is a fold over, as bytes. Nothing is rounded, so folding it gives the same calls.

A chunk is two zlib streams. The first has a line of JSON for each entry: `{"correct": {...}}`,
`{"finish": true}`, `{"paused": t}`, or the fields of an observation that differ from the one before. A card
that was in the observation before is its number there. A grid is its shape, and its cells are the next bytes
of the second stream, XORed with the grid before if that had the same shape. `{"afresh": true}` forgets what
came before. A field that a log lacks has its default, so one can be added without a new format.
"""

import json
import math
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, Final, Literal

import numpy as np

from referee.corrections import CORRECTION, Correction
from referee.match import Match
from referee.rules import MalformedError
from vision.arrays import Mask
from vision.sightings import Arm, Index, Observation, Sighting

Entry = Observation | Correction | float | Literal["finish"]  # a float is a time in a pause
Chunk = tuple[bytes, bytes]


def _xy(*points: complex) -> list[float]:
    return [part for point in points for part in (point.real, point.imag)]


GRIDS: Final = ("cover", "paper", "colours")
# How each field is written and read, besides `t`, `cards`, `bump` and the grids.
FIELDS: Final[dict[str, tuple[Callable[[Any], object], Callable[[Any], object]]]] = {
    "size": (list, tuple),
    "mirrored": (bool, bool),
    "joker": (bool, bool),
    "arms": (
        lambda arms: [_xy(arm.entry, arm.tip) for arm in arms],
        lambda arms: tuple(Arm(complex(*arm[:2]), complex(*arm[2:4])) for arm in arms),
    ),
}
_as_json: Final = json.JSONEncoder(separators=(",", ":"), default=lambda scalar: scalar.item()).encode


def _write_card(card: Sighting) -> list[object]:
    indices = [
        [i.card, i.confidence, *_xy(i.middle, i.down), i.on_right, i.still_since] for i in card.indices
    ]
    return [card.card, card.confidence, indices, *_xy(card.centre, card.down), card.whole]


def _read_card(card: list[Any]) -> Sighting:
    indices = tuple(Index(i[0], i[1], complex(*i[2:4]), complex(*i[4:6]), *i[6:]) for i in card[2])
    return Sighting(card[0], card[1], indices, complex(*card[3:5]), complex(*card[5:7]), *card[7:])


class LogWriter:
    def __init__(self) -> None:
        self._last: Observation | None = None
        self._lines = ['{"afresh":true}']
        self._new_grids()

    def add(self, entry: Entry) -> None:
        if isinstance(entry, Observation):
            self._lines.append(_as_json(self._changes(entry)))
            self._last = entry
        elif isinstance(entry, float | int):
            self._lines.append(_as_json({"paused": entry}))
        else:
            self._lines.append(_as_json({entry: True} if entry == "finish" else {"correct": dict(entry)}))

    def cut(self) -> Chunk | None:
        """What was added since the last cut."""
        if not self._lines:
            return None
        chunk = zlib.compress("\n".join(self._lines).encode(), 1), self._grids + self._packer.flush()
        self._lines = []
        self._new_grids()
        return chunk

    def _new_grids(self) -> None:
        self._grids, self._packer = b"", zlib.compressobj(1, strategy=zlib.Z_RLE)

    def _changes(self, now: Observation) -> dict[str, object]:
        last = self._last
        changes: dict[str, object] = {"t": now.t}
        for name, (write, _) in FIELDS.items():
            if last is None or getattr(now, name) != getattr(last, name):
                changes[name] = write(getattr(now, name))
        if last is None or now.cards is not last.cards:
            before = {card.centre: (n, card) for n, card in enumerate(last.cards if last else ())}
            known = [before.get(card.centre, (0, None)) for card in now.cards]
            changes["cards"] = [
                n if old == card else _write_card(card)
                for card, (n, old) in zip(now.cards, known, strict=True)
            ]
        if now.bump is not None:
            changes["bump"] = now.bump.tolist()
        for name in GRIDS:
            grid, old = getattr(now, name), getattr(last, name, None)
            if grid is old:
                continue
            if grid is None:
                changes[name] = None
            elif (cells := _difference(grid, old)) is grid or cells.any():
                changes[name] = cells.shape
                self._grids += self._packer.compress(cells.astype(np.uint8, copy=False).tobytes())
        return changes


def _difference(grid: Mask, old: Mask | None) -> Mask:
    """It is its own inverse."""
    return grid ^ old if old is not None and old.shape == grid.shape else grid


def read_log(chunks: Iterable[Chunk]) -> Iterator[Entry]:
    fields: dict[str, Any] = {}
    for lines, packed in chunks:
        grids = np.frombuffer(zlib.decompress(packed), np.uint8)
        for entry in json.loads(b"[%b]" % zlib.decompress(lines).replace(b"\n", b",")):
            if "afresh" in entry:
                fields = {}
            elif "correct" in entry:
                yield CORRECTION.validate_python(entry["correct"])
            elif "paused" in entry:
                yield float(entry["paused"])
            elif "finish" in entry:
                yield "finish"
            else:
                fields |= {name: read(entry[name]) for name, (_, read) in FIELDS.items() if name in entry}
                if "cards" in entry:
                    fields["cards"] = tuple(
                        fields["cards"][card] if isinstance(card, int) else _read_card(card)
                        for card in entry["cards"]
                    )
                for name in (name for name in GRIDS if name in entry):
                    if shape := entry[name]:
                        cells, grids = np.split(grids, [math.prod(shape)])
                        fields[name] = _difference(cells.reshape(shape), fields.get(name))
                    else:
                        fields[name] = None
                bump = np.array(entry["bump"]) if "bump" in entry else None
                yield Observation(t=entry["t"], bump=bump, **fields)


def fold(match: Match, log: Iterable[Entry]) -> Match:
    for entry in log:
        if isinstance(entry, Observation):
            match.observe(entry)
        elif isinstance(entry, float | int):
            match.observe(Observation(entry, (1, 1), (), np.zeros((1, 1), np.uint8)))
        elif entry == "finish":
            match.finish()
        else:
            with suppress(MalformedError):  # under other house rules, it may make no sense
                match.correct(entry)
    return match
