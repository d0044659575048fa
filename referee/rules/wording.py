"""Puts rulings and events into sentences. The words themselves are in `english`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.rules import english
from referee.rules.cards import Card, Rank, Zone
from referee.rules.rulings import Code, Event, Ruling


@dataclass(frozen=True, slots=True)
class Explanation:
    sentence: str
    """What happened."""
    advice: str
    """What to do now. Empty after a legal move."""
    announcements: tuple[str, ...]
    """One sentence for each event."""


def explain(ruling: Ruling, names: Sequence[str]) -> Explanation:
    """A ruling in words that a child understands, with the players' names in seat order."""
    sentence, advice = _templates(ruling)
    words = _words(ruling, names)
    return Explanation(
        sentence.format_map(words),
        english.STANDS if ruling.stands else advice.format_map(words),
        tuple(announce(event, names) for event in ruling.events),
    )


def announce(event: Event, names: Sequence[str]) -> str:
    return english.EVENTS[event.kind].format(player=None if event.seat is None else names[event.seat])


def _templates(ruling: Ruling) -> tuple[str, str]:
    if ruling.facts.detail:
        return english.DETAILS[ruling.facts.detail]
    if ruling.code is Code.OK:
        return english.LEGAL[type(ruling.move)], ""
    return english.MOVE_FOULS.get((type(ruling.move), ruling.code)) or english.FOULS[ruling.code]


def _words(ruling: Ruling, names: Sequence[str]) -> dict[str, object]:
    """Whatever the move and the facts can put into a sentence."""
    move, facts = ruling.move, ruling.facts
    words: dict[str, object] = {key: names[getattr(move, key)] for key in ("by", "to") if hasattr(move, key)}
    words |= {key: _cards(getattr(move, key)) for key in ("cards", "taken") if hasattr(move, key)}
    pile = getattr(move, "pile", None) if facts.pile is None else facts.pile
    if pile is not None:
        words["pile"] = pile + 1
    if facts.player is not None:
        words["player"] = names[facts.player]
    if facts.card:
        words["card"] = facts.card.pretty
    if facts.top:
        words["top"] = english.RANKS[facts.top]
        words["lower"] = _ranks(rank for rank in facts.fitting if rank < facts.top)
    if facts.fitting:
        words["fitting"] = _ranks(facts.fitting)
    return words


def _cards(cards: Zone) -> str:
    return _listed([card.pretty if isinstance(card, Card) else english.UNREAD for card in cards], english.AND)


def _ranks(ranks: Iterable[Rank]) -> str:
    return _listed([english.RANKS[rank] for rank in sorted(ranks)], english.OR)


def _listed(items: list[str], last_link: str) -> str:
    if len(items) < 2:
        return items[0] if items else english.NOTHING
    return f"{', '.join(items[:-1])} {last_link} {items[-1]}"
