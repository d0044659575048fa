"""Follows indices from frame to frame, adding up the evidence while they lie still."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from vision.arrays import Floats, Mask, Picture
from vision.detector import MIRROR_VOTES, PLAUSIBLE, named
from vision.frames import Frame
from vision.lettering import Lettering
from vision.motion import Motion
from vision.patches import upright_patch
from vision.reader import Reader, Readings
from vision.sightings import Index

_SETTLED_READS: Final = 3
_WELL_READ: Final = 0.9
_REREAD_S: Final = 2.0
HELD_EVERY_S: Final = 0.4
_MIRROR_SETTLED: Final = 16
# An index that strays this many of its lengths is moving.
_STRAY: Final = 0.1


@dataclass(slots=True, eq=False)
class _Track:
    reading: Readings  # one row: the running mean
    index: Index
    read_at: float
    reads: int = 1


class Tracks:
    def __init__(self, reader: Reader, lettering: Lettering) -> None:
        self._reader, self._lettering = reader, lettering
        self._tracks: list[_Track] = []
        self._mirror_votes = 0

    @property
    def mirrored(self) -> bool:
        return self._mirror_votes >= MIRROR_VOTES

    @property
    def indices(self) -> tuple[Index, ...]:
        return tuple(track.index for track in self._tracks)

    def check(self, frame: Frame, motion: Motion, held: Mask) -> None:
        """Read again the indices that are new, disturbed or long unread, and drop those that are gone."""
        due = [track for track in self._tracks if _due(track, frame.t, motion, held)]
        if not due:
            return
        ends = np.concatenate([track.reading.ends for track in due])
        readings = self._reader.read(_patches(frame, ends), ends, self.mirrored)
        gone = set()
        for row, (track, index) in enumerate(
            zip(due, named(readings, self._lettering, frame.t), strict=True)
        ):
            if index.confidence < PLAUSIBLE:
                gone.add(track)
            elif index.card == track.index.card and _same_place(index, track.index, _STRAY):
                self._confirm(track, readings[[row]], frame.t)
            else:
                track.reading, track.index, track.read_at, track.reads = readings[[row]], index, frame.t, 1
        self._tracks = _distinct([track for track in self._tracks if track not in gone])

    def add(self, frame: Frame, ends: Floats) -> None:
        """Read the finds that are not being followed already, or only poorly."""
        middles = ends.mean(1) @ (1, 1j)
        known = [(i.middle, 0.3 * abs(i.down)) for i in self.indices if i.confidence > _WELL_READ]
        new = [not any(abs(middle - at) < near for at, near in known) for middle in middles.tolist()]
        if not any(new):
            return
        ends = ends[new]
        patches = _patches(frame, ends)
        if abs(self._mirror_votes) < _MIRROR_SETTLED:
            self._mirror_votes += self._reader.mirror_votes(patches, ends)
        readings = self._reader.read(patches, ends, self.mirrored)
        for row, index in enumerate(named(readings, self._lettering, frame.t)):
            self._follow(_Track(readings[[row]], index, frame.t))

    def seek(self, frame: Frame, card: str, ends: Floats) -> None:
        """Follow the place that reads best as this card, if any does."""
        readings = self._reader.read(_patches(frame, ends), ends, self.mirrored)
        indices = named(readings, self._lettering, frame.t)
        row = int(np.argmax([index.confidence * (index.card == card) for index in indices]))
        if indices[row].card == card:
            self._follow(_Track(readings[[row]], indices[row], frame.t))

    def _follow(self, new: _Track) -> None:
        """Unless it is implausible, or an index in its place is read about as well."""
        rivals = [track for track in self._tracks if _same_place(new.index, track.index, 0.3)]
        if new.index.confidence > max((rival.index.confidence + 0.08 for rival in rivals), default=PLAUSIBLE):
            self._tracks = [*(track for track in self._tracks if track not in rivals), new]

    def _confirm(self, track: _Track, new: Readings, t: float) -> None:
        track.reads, track.read_at = track.reads + 1, t
        old, share = track.reading, 1 / min(track.reads, 4)
        # After the first few reads the position is held, or a slow slide would never count as movement.
        ends = old.ends + (new.ends - old.ends) * (0.6 if track.reads <= _SETTLED_READS else 0)
        track.reading = Readings(
            ends,
            old.glyphs + (new.glyphs - old.glyphs) * share,
            old.suits + (new.suits - old.suits) * share,
            old.on_right + (new.on_right - old.on_right) * share,
        )
        if track.reads == _SETTLED_READS:
            self._lettering.learn(track.reading.glyphs[track.reading.glyphs.max(1) > 0.8] * 0.5)
        (track.index,) = named(track.reading, self._lettering, track.index.still_since)


def _distinct(tracks: Sequence[_Track]) -> list[_Track]:
    """The first at each place. Only one whose position is not yet held can have strayed onto another."""
    kept: list[_Track] = []
    loose: list[_Track] = []
    for track in tracks:
        is_loose = track.reads <= _SETTLED_READS
        if not any(_same_place(track.index, other.index, 0.3) for other in (kept if is_loose else loose)):
            kept.append(track)
            loose += [track] * is_loose
    return kept


def _patches(frame: Frame, all_ends: Floats) -> Sequence[Picture]:
    patches = []
    for ends in all_ends:
        (x0, y0), (x1, y1) = ends.tolist()
        x, y, reach = int(x0 + x1) // 2, int(y0 + y1) // 2, int(abs(complex(x1 - x0, y1 - y0))) + 2
        crop, corner = frame.crop((x - reach, y - reach, x + reach, y + reach))
        patches.append(upright_patch(crop, ends - corner))
    return patches


def _due(track: _Track, t: float, motion: Motion, held: Mask) -> bool:
    unread_s, index, cell = t - track.read_at, track.index, float(motion.cell[0])
    x, y = index.middle.real / cell, index.middle.imag / cell
    wide, high = abs(index.down.real) / cell / 2, abs(index.down.imag) / cell / 2
    cells = slice(max(0, int(y - high)), int(y + high) + 1), slice(max(0, int(x - wide)), int(x + wide) + 1)
    if unread_s < HELD_EVERY_S and held[cells].any():
        return False
    if track.reads < _SETTLED_READS or unread_s > _REREAD_S:
        return True
    return bool(motion.changed_at[cells].max(initial=0) > track.read_at)


def _same_place(one: Index, other: Index, lengths: float) -> bool:
    return abs(one.middle - other.middle) < lengths * abs(other.down)
