"""Puts rulings and events into sentences. The words themselves are in a module for each language."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Final, Literal

from referee.rules import english, norwegian, swedish
from referee.rules.cards import Card, Rank, Zone
from referee.rules.rulings import Code, Event, Ruling

Language = Literal["en", "nb", "sv"]
BOOKS: Final[dict[Language, ModuleType]] = {"en": english, "nb": norwegian, "sv": swedish}


@dataclass(frozen=True, slots=True)
class Explanation:
    sentence: str
    """What happened."""
    advice: str
    """What to do now. Empty after a legal move."""
    announcements: tuple[str, ...]
    """One sentence for each event."""


def explain(ruling: Ruling, names: Sequence[str], language: Language = "en") -> Explanation:
    """A ruling in words that a child understands, with the players' names in seat order."""
    book = BOOKS[language]
    sentence, advice = _templates(ruling, book)
    words = _words(ruling, names, book)
    return Explanation(
        sentence.format_map(words),
        book.STANDS if ruling.stands else advice.format_map(words),
        tuple(announce(event, names, language) for event in ruling.events),
    )


def announce(event: Event, names: Sequence[str], language: Language = "en") -> str:
    template: str = BOOKS[language].EVENTS[event.kind]
    return template.format(player=None if event.seat is None else names[event.seat])


def _templates(ruling: Ruling, book: ModuleType) -> tuple[str, str]:
    if ruling.facts.detail:
        sentence, advice = book.DETAILS[ruling.facts.detail]
    elif ruling.code is Code.OK:
        sentence, advice = book.LEGAL[type(ruling.move)], ""
    else:
        sentence, advice = book.MOVE_FOULS.get((type(ruling.move), ruling.code)) or book.FOULS[ruling.code]
    return sentence, advice


def _words(ruling: Ruling, names: Sequence[str], book: ModuleType) -> dict[str, object]:
    """Whatever the move and the facts can put into a sentence."""
    move, facts = ruling.move, ruling.facts
    words: dict[str, object] = {key: names[getattr(move, key)] for key in ("by", "to") if hasattr(move, key)}
    words |= {key: _cards(getattr(move, key), book) for key in ("cards", "taken") if hasattr(move, key)}
    pile = getattr(move, "pile", None) if facts.pile is None else facts.pile
    if pile is not None:
        words["pile"] = pile + 1
    if facts.player is not None:
        words["player"] = names[facts.player]
    if facts.card:
        words["card"] = facts.card.pretty
    if facts.top:
        words["top"] = book.RANKS[facts.top]
        words["lower"] = _ranks((rank for rank in facts.fitting if rank < facts.top), book)
    if facts.fitting:
        words["fitting"] = _ranks(facts.fitting, book)
    return words


def _cards(cards: Zone, book: ModuleType) -> str:
    return _listed(
        [card.pretty if isinstance(card, Card) else book.UNREAD for card in cards], book.AND, book.NOTHING
    )


def _ranks(ranks: Iterable[Rank], book: ModuleType) -> str:
    return _listed([book.RANKS[rank] for rank in sorted(ranks)], book.OR, book.NOTHING)


def _listed(items: list[str], last_link: str, nothing: str) -> str:
    if len(items) < 2:
        return items[0] if items else nothing
    return f"{', '.join(items[:-1])} {last_link} {items[-1]}"
