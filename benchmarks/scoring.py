"""Compares what the referee made of a film of Speed with the film's truth."""

from collections import Counter
from typing import Any

Record = dict[str, Any]
TOLERANCE_S = 1.5


def called_moves(record: Record) -> list[Record]:
    """Each move with its ruling, and whether that is a foul."""
    pairs = zip(record["moves"], record["rulings"], strict=True)
    return [move | ruling | {"foul": ruling["ruling"] not in ("ok", "unsure")} for move, ruling in pairs]


def same_move(true: Record, called: Record) -> bool:
    same = all(true.get(key) == called.get(key) for key in ("do", "cards", "pile"))
    return same and true["t"] - TOLERANCE_S <= called["t"] <= true["t_visible"] + TOLERANCE_S


def score(truth: Record, record: Record, whistled: list[Record]) -> Counter[str]:
    """`whistled` is every foul that was shown, if only for a moment. Cards that never show are left out."""
    moves, unpaired = called_moves(truth), called_moves(record)
    counts = Counter(films=1, winners=int(truth["winner"] == record["winner"]))
    for true in moves:
        called = next((move for move in unpaired if same_move(true, move)), None)
        if called:
            unpaired.remove(called)
        if true["cards"] != "??":
            counts.update(moves=1, fouls=int(true["foul"]))
        if true["cards"] != "??" and called:
            counts.update(read=1, credited=int(true.get("by") == called.get("by")))
            counts.update(
                unsure=int(called["ruling"] == "unsure"), caught=int(true["foul"] and called["foul"])
            )
    false = {m["cards"] for m in whistled if not any(true["foul"] and same_move(true, m) for true in moves)}
    counts.update(invented=len(unpaired), false=len(false))
    return counts
