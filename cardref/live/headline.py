"""The large verdict: the one thing that the players most need to know."""

from typing import Literal

from pydantic import BaseModel

from cardref.live.phrases import PHRASES
from cardref.live.state import Play, State
from referee.calls import Verdict
from referee.remarks import Topic
from referee.rules import EventKind, Status, announce
from referee.rules.wording import Language

Kind = Literal["waiting", "legal", "foul", "too-late", "unsure", "deadlock", "win"]
_ENDINGS = (EventKind.WIN, EventKind.ROUND, EventKind.STALEMATE, EventKind.LOSER)


class Headline(BaseModel):
    kind: Kind
    title: str
    text: str = ""
    advice: str = ""


def headline(state: State, language: Language) -> Headline:
    say, play = PHRASES[language], state.play
    if play is None:
        return Headline(kind="waiting", title=say["new"], text=say["new.text"])
    if play.calls and play.position.status not in (Status.PLAYING, Status.DEADLOCK):
        return _ending(play, language)
    if play.paused:
        return Headline(kind="waiting", title=say["paused"], text=say["paused.text"])
    if state.camera.condition not in ("live", "ended", "connecting"):
        return Headline(kind="waiting", title=say["paused"], text=say["paused.camera"])
    return _in_play(play, language)


def _ending(play: Play, language: Language) -> Headline:
    say = PHRASES[language]
    endings = [(call, event) for call in play.calls for event in call.ruling.events if event.kind in _ENDINGS]
    wins = [ending for ending in endings if ending[1].kind is EventKind.WIN]
    call, event = (wins or endings)[-1] if endings else (play.calls[-1], None)
    return Headline(
        kind="win",
        title=announce(event, play.names, language) if event else say["over"],
        text=call.explain(play.names, language).sentence,
        advice="" if play.counted_surely else say["count-unsure"],
    )


def _in_play(play: Play, language: Language) -> Headline:
    say = PHRASES[language]

    def saying(kind: Kind, text: str, advice: str = "", title: str = "") -> Headline:
        return Headline(kind=kind, title=say[title or kind], text=text, advice=advice)

    if foul := play.lying_foul:
        words = foul.explain(play.names, language)
        return saying("foul" if foul.verdict is Verdict.FOUL else "too-late", words.sentence, words.advice)
    if play.glimpse:
        cards = " ".join(card.pretty for card in getattr(play.glimpse.ruling.move, "cards", ()))
        return saying("legal", say["fits"].format(cards=cards))
    if play.position.status is Status.DEADLOCK:
        return saying("deadlock", say["deadlock.text"], say["deadlock.advice"])
    if remark := play.remark:
        if remark.topic in (Topic.STUCK, Topic.SHOW):
            return saying("deadlock", *remark.explain(play.names, language), title="stuck")
        return saying("unsure", *remark.explain(play.names, language), title="remark")
    if not play.calls:
        return saying("waiting", say[f"ready.{play.position.game}"], title="ready")
    last = play.calls[-1]
    words = last.explain(play.names, language)
    if last.verdict is Verdict.UNSURE:
        return saying("unsure", words.sentence, words.advice)
    if last.taken_back:
        return saying("legal", say["taken-back"])
    text = f"{say['declared']} {words.sentence}" if play.flipped_in_deadlock else words.sentence
    told = zip(last.ruling.events, words.announcements, strict=True)
    news = [sentence for event, sentence in told if event.kind is not EventKind.HINDSIGHT]
    return saying("legal", text, " ".join(filter(None, [words.advice, *news])))
