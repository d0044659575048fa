"""The record that a faultless camera would make of a film."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardref.simulator.camera import Camera
from cardref.simulator.sight import first_seen
from cardref.simulator.stage import Piece, Stage
from referee.records import judge_record, write_move, write_output
from referee.rules import Move

_LONGEST_WAIT_S = 4.0


@dataclass(frozen=True, slots=True)
class Landing:
    """A move, when its cards came to rest or were carried off."""

    move: Move
    t: float
    shown: Mapping[Piece, float] = field(default_factory=dict)  # the cards laid face up, and since when


def timed_moves(
    game: str, names: Sequence[str], landings: Sequence[Landing], stage: Stage, camera: Camera
) -> list[dict[str, object]]:
    """Only in Speed may a played card go unnamed. Elsewhere its move is marked `hidden`."""
    moves = []
    for landing in landings:
        times = [
            first_seen(stage, camera, piece, since, min(piece.next_passed(since), since + _LONGEST_WAIT_S))
            for piece, since in landing.shown.items()
        ]
        visible = max([landing.t, *filter(None, times)])
        move = write_move(game, landing.move, names) | {
            "t": round(landing.t, 2),
            "t_visible": round(visible, 2),
        }
        moves.append(move | {"hidden": True} if None in times else move)
    return moves


def judged(record: Mapping[str, Any]) -> dict[str, Any]:
    return {**record, **write_output(judge_record(record))}
