"""The table as the referee believes it. It holds only what everybody can see: never a card in a hand."""

from collections.abc import Sequence
from typing import Final

from pydantic import BaseModel, Field

from referee.rules import Position, Zone, four_alike, speed, vandtia

_FANNED: Final = 3


class Pile(BaseModel):
    cards: list[str] = Field(description="The top few, top first. `??` could not be read.")
    count: int


class Table(BaseModel):
    piles: list[Pile] = Field(description="Those in the middle. In four alike, each card of the centre.")
    stock: int | None = Field(
        default=None, description="Face down in the middle: the stock, or Speed's reserve."
    )
    burnt: int | None = None


class PlayerLine(BaseModel):
    name: str
    left: int = Field(description="Cards, or in four alike piles.")
    score: int = Field(description="0 in a game that keeps none.")
    turn: bool = False
    hand: int | None = Field(default=None, description="How many cards are held, in Vändtia.")
    up: list[str] = []
    down: int = Field(default=0, description="Face-down cards, or in four alike piles.")
    finished: list[list[str]] = Field(default=[], description="The piles laid aside in four alike.")


def _pretty(cards: Zone) -> list[str]:
    return [card.pretty for card in cards]


def _pile(cards: Zone) -> Pile:
    return Pile(cards=_pretty(cards[:_FANNED]), count=len(cards))


def table_of(position: Position) -> Table:
    if isinstance(position, speed.Position):
        return Table(piles=[_pile(pile) for pile in position.piles], stock=len(position.reserve))
    if isinstance(position, vandtia.Position):
        return Table(
            piles=[_pile(position.pile.cards)], stock=len(position.stock), burnt=len(position.burned)
        )
    return Table(piles=[_pile((card,) if card else ()) for card in position.tops])


def players_of(position: Position, names: Sequence[str]) -> list[PlayerLine]:
    lines = []
    for seat, (name, left) in enumerate(zip(names, position.left, strict=True)):
        score = position.scores[seat] if position.scores else 0
        line = PlayerLine(name=name, left=left, score=score, turn=position.turn == seat)
        if isinstance(position, vandtia.Position):
            own = position.players[seat]
            line.hand, line.up, line.down = len(own.hand), _pretty(own.up), len(own.down)
        elif isinstance(position, four_alike.Position):
            player = position.players[seat]
            line.down, line.finished = (
                left,
                [_pretty(player.piles[number]) for number in sorted(player.aside)],
            )
        lines.append(line)
    return lines
