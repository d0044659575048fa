"""What the dashboard shows of a match."""

from typing import Literal

from pydantic import BaseModel

from referee.calls import Call, Verdict
from referee.match import Match
from referee.rules import Status, speed


class Headline(BaseModel):
    kind: Literal["waiting", "legal", "foul", "too-late", "unsure", "deadlock", "win"]
    title: str
    text: str = ""
    advice: str = ""


class MoveLine(BaseModel):
    t: float
    verdict: Verdict
    text: str
    taken_back: bool


class PlayerLine(BaseModel):
    name: str
    left: int
    score: int


class Board(BaseModel):
    source: str
    notice: str = ""  # the source has ended or failed, or a joker is in view
    headline: Headline = Headline(kind="waiting", title="New match", text="Name the players to begin.")
    players: list[PlayerLine] = []
    tops: list[str | None] = [None, None]
    moves: list[MoveLine] = []
    status: Status | None = None  # None until a match is started


def move_line(call: Call, names: tuple[str, ...]) -> MoveLine:
    text = call.explain(names).sentence
    return MoveLine(t=round(call.t, 2), verdict=call.verdict, text=text, taken_back=call.taken_back)


def board_of(match: Match | None, source: str, notice: str) -> Board:
    if match is None:
        return Board(source=source, notice=notice)
    position = match.position
    players = zip(match.players, position.left, position.scores, strict=True)
    return Board(
        source=source,
        notice=notice,
        headline=headline(match),
        players=[PlayerLine(name=name, left=left, score=score) for name, left, score in players],
        tops=[None if top is None else top.pretty for top in position.tops],
        moves=[move_line(call, match.players) for call in match.calls],
        status=position.status,
    )


def headline(match: Match) -> Headline:
    """The one thing that the players most need to know."""
    if not match.calls:
        return Headline(kind="waiting", title="Ready", text="Turn the two start cards together.")
    last, status = match.lying_foul or match.calls[-1], match.position.status
    words = last.explain(match.players)
    if status not in (Status.PLAYING, Status.DEADLOCK):
        doubt = "" if match.counted_surely else "The count is unsure: not every card was seen clearly."
        title = words.announcements[-1] if words.announcements else "The round is over."
        return Headline(kind="win", title=title, text=words.sentence, advice=doubt)
    if last.verdict in (Verdict.FOUL, Verdict.TOO_LATE) and not (last.taken_back or last.ruling.accepted):
        if last.verdict is Verdict.TOO_LATE:
            return Headline(kind="too-late", title="Too late", text=words.sentence, advice=words.advice)
        return Headline(kind="foul", title="Foul!", text=words.sentence, advice=words.advice)
    if status is Status.DEADLOCK:
        text = "Counting the cards proves that nobody can play."
        return Headline(kind="deadlock", title="Deadlock", text=text, advice="Turn up two new cards.")
    if match.prompt:
        advice = "If nobody can, turn up two new cards."
        return Headline(kind="deadlock", title="Stuck?", text="Nobody has played for a while.", advice=advice)
    if last.verdict is Verdict.UNSURE:
        return Headline(kind="unsure", title="Unsure", text=words.sentence, advice=words.advice)
    if last.taken_back:
        return Headline(kind="legal", title="Play on", text="The card was taken back.")
    declared = isinstance(last.ruling.move, speed.Flip) and any(d.t == last.t for d in match.deadlocks)
    text = f"Deadlock declared. {words.sentence}" if declared else words.sentence
    return Headline(kind="legal", title="Play on", text=text, advice=words.advice)
