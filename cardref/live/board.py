"""What the dashboard, or a scoreboard, is told. It is put into words by whoever asks, not by the referee."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from cardref.archive.lines import line_of
from cardref.capture.feed import FeedState
from cardref.capture.setup_check import Complaint
from cardref.live.headline import Headline, headline
from cardref.live.moves import MoveLine, move_lines
from cardref.live.phrases import PHRASES
from cardref.live.state import Cue, Play, State
from cardref.live.table import PlayerLine, Table, players_of, table_of
from referee.calls import Call
from referee.remarks import Remark, Topic
from referee.rules import EventKind, Status, announce
from referee.rules.wording import Language


class Announcement(BaseModel):
    number: int = Field(description="Rises within a match. Act on each number once.")
    kind: Literal["foul", "too-late"] | EventKind | Topic
    text: str


class Glimpse(BaseModel):
    card: str
    pile: int = Field(description="From 1.")


class MatchInfo(BaseModel):
    id: str
    game: str
    options: dict[str, Any] = Field(description="Those that differ from the defaults.")
    winner: str | None
    paused: bool = Field(description="By the players. A lost picture shows in `camera`.")
    can_undo: bool
    counted_surely: bool
    prompt: Topic | None = Field(description="A remark that holds now.")
    take_back: MoveLine | None = Field(description="The foul that is still lying.")
    question: MoveLine | None = Field(description="An unsure move to ask the players about.")
    glimpse: Glimpse | None = Field(description="A card that fits and is at rest, with the hand still on it.")
    table: Table
    announcements: list[Announcement] = Field(description="The last few things to say aloud, oldest first.")


class Board(BaseModel):
    version: int = Field(description="Changes whenever anything else does.")
    source: str
    notice: str = Field(
        description="The source has ended or failed, the disk is full, or a joker is in view."
    )
    headline: Headline
    players: list[PlayerLine] = []
    tops: list[str | None] = [None, None]
    moves: list[MoveLine] = []
    status: Status | None = Field(default=None, description="Null until a match is started.")
    match: MatchInfo | None = None
    camera: FeedState
    complaints: list[Complaint] = Field(description="Of the set-up check.")
    deck: list[str] | None = Field(description="The cards read so far, while the deck is being checked.")


def board_of(state: State, language: Language) -> Board:
    board = Board(
        version=state.version,
        source=state.camera.name,
        notice=notice(state, language),
        headline=headline(state, language),
        camera=state.camera,
        complaints=list(state.complaints),
        deck=None if state.deck is None else list(state.deck),
    )
    if play := state.play:
        position = play.position
        board.players, board.status = players_of(position, play.names), position.status
        board.tops = [None if top is None else top.pretty for top in position.tops]
        board.moves = move_lines([line_of(call, position.game, play.names) for call in play.calls], language)
        board.match = _match_info(play, board.moves, language)
    return board


def notice(state: State, language: Language) -> str:
    say, condition = PHRASES[language], state.camera.condition
    if state.failure or condition == "ended":
        return state.failure or say["ended"]
    if condition not in ("live", "connecting"):
        return say["no-picture"]
    return state.storage or (say["joker"] if state.joker else "")


def _match_info(play: Play, moves: list[MoveLine], language: Language) -> MatchInfo:
    def line(call: Call | None) -> MoveLine | None:
        return moves[play.calls.index(call)] if call else None

    position, glimpse = play.position, None
    if play.glimpse and (cards := getattr(play.glimpse.ruling.move, "cards", ())):
        glimpse = Glimpse(card=cards[-1].pretty, pile=getattr(play.glimpse.ruling.move, "pile", 0) + 1)
    return MatchInfo(
        id=play.id,
        game=position.game,
        options=position.options.write(),
        winner=None if position.winner is None else play.names[position.winner],
        paused=play.paused,
        can_undo=play.can_undo,
        counted_surely=play.counted_surely,
        prompt=play.remark.topic if play.remark else None,
        take_back=line(play.lying_foul),
        question=line(play.question),
        glimpse=glimpse,
        table=table_of(position),
        announcements=[_announcement(cue, play.names, language) for cue in play.cues],
    )


def _announcement(cue: Cue, names: tuple[str, ...], language: Language) -> Announcement:
    about = cue.about
    if isinstance(about, Call):
        kind: Literal["foul", "too-late"] = "foul" if about.verdict == "foul" else "too-late"
        words = about.explain(names, language)
        text = f"{PHRASES[language][kind].rstrip('!')}! {words.sentence} {words.advice}"
        return Announcement(number=cue.number, kind=kind, text=text)
    if isinstance(about, Remark):
        return Announcement(
            number=cue.number, kind=about.topic, text=" ".join(about.explain(names, language))
        )
    return Announcement(number=cue.number, kind=about.kind, text=announce(about, names, language))
