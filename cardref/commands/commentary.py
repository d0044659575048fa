"""A refereed match in plain lines, for the terminal."""

from cardref.terminal import printable, timed
from referee.calls import Verdict
from referee.match import Match


def commentary(match: Match) -> list[str]:
    if not match.calls:
        return [f"No game of {match.game.name} was seen. `cardref detect` shows which cards are read."]
    lines = [(d.t, 1, "deadlock", f"A deadlock is {d.certainty}.") for d in match.deadlocks]
    for call in match.calls:
        words = call.explain(match.players)
        advice = "Taken back." if call.taken_back else words.advice
        label = "" if call.verdict is Verdict.LEGAL else call.verdict.value
        lines.append(
            (call.t, 2, label, " ".join(filter(None, [words.sentence, advice, *words.announcements])))
        )
    left = ", ".join(
        f"{name} {count}" for name, count in zip(match.players, match.position.left, strict=True)
    )
    doubt = "" if match.counted_surely else " The count is unsure: not every card was seen clearly."
    told = [timed(t, label, text) for t, _, label, text in sorted(lines, key=lambda line: line[:2])]
    return [*told, printable(f"Cards left: {left}.{doubt}")]
