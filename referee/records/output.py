"""The judge's output, as JSON values."""

from referee.records.fields import Names
from referee.records.record import JudgedRecord
from referee.rules import Code, Event, Position, Ruling, explain


def write_output(judged: JudgedRecord) -> dict[str, object]:
    rulings = [write_ruling(ruling, judged.names) for ruling in judged.rulings]
    return {"rulings": rulings, **write_summary(judged.position, judged.names)}


def write_ruling(ruling: Ruling, names: Names) -> dict[str, object]:
    """`ruling` and `events`, and for a foul its `message` and `advice`."""
    events = [write_event(event, names) for event in ruling.events]
    written: dict[str, object] = {"ruling": ruling.code.value, "events": events}
    if ruling.code is not Code.OK:
        explanation = explain(ruling, names)
        written |= {"message": explanation.sentence, "advice": explanation.advice}
    return written


def write_event(event: Event, names: Names) -> str:
    return event.kind.value if event.seat is None else f"{event.kind}:{names[event.seat]}"


def write_summary(position: Position, names: Names) -> dict[str, object]:
    """`status`, `winner`, `turn`, `tops`, `left` and, where the game keeps them, `scores`."""
    summary: dict[str, object] = {
        "status": position.status.value,
        "winner": None if position.winner is None else names[position.winner],
        "turn": None if position.turn is None else names[position.turn],
        "tops": [None if top is None else str(top) for top in position.tops],
        "left": list(position.left),
    }
    if position.scores is not None:
        summary["scores"] = list(position.scores)
    return summary
