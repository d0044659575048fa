"""What has happened in a round of Speed, as far as can be told by now."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from referee.table.place import Place
from referee.table.seats import Seats
from referee.table.table import Table
from referee.watchers.speed.flips import TOGETHER_S, Approaches, Flipped, Piles, Played, name_acts
from referee.watchers.speed.shows import Hand

_CARDS_A_SECOND: Final = 1.5  # of one player, over several seconds
_LONG_HIDDEN_S: Final = 1.8


@dataclass(frozen=True, slots=True)
class Account:
    acts: tuple[Played | Flipped, ...]
    seats: Seats
    waiting: bool  # time alone may change it: it is not yet known whether a card was half of a flip
    shown: tuple[Hand, ...]

    @property
    def plays(self) -> list[Played]:
        return [act for act in self.acts if isinstance(act, Played)]

    @property
    def unwatched_cards(self) -> float:
        """How many a player may have laid while a pile was long out of sight."""
        layings = (act.layings[0] if isinstance(act, Flipped) else act.laying for act in self.acts[1:])
        hidden = (laying for laying in layings if laying.hidden_s > _LONG_HIDDEN_S)
        return sum(laying.hidden_s * _CARDS_A_SECOND if laying.found else 1 for laying in hidden)


def give_account(
    table: Table[Place], piles: Piles, approaches: Approaches, shown: Sequence[Hand], now: float, until: float
) -> Account:
    """Of everything laid before `until`."""
    opened = max(pile.history[0].t for pile in piles)
    # If one start card was missed, the game is joined from when that pile is first read.
    missed = [sum(laying.t < opened - TOGETHER_S for laying in pile.history[1:]) for pile in piles]
    left, right = (pile.history[count] for pile, count in zip(piles, missed, strict=True))
    opening = Flipped((left, right), in_full=not any(missed) and bool(left.reach or right.reach))
    laid = [(laying, n) for n in (0, 1) for laying in piles[n].history[missed[n] + 1 :] if laying.t < until]
    acts, waiting = name_acts(sorted(laid, key=lambda each: each[0].t), piles, approaches, opened, now)
    reaches = [laying.reach for laying in (left, right, *dict(laid)) if laying.reach]
    seats = Seats.learn(reaches, (piles[0].centre + piles[1].centre) / 2, table.view, [2])
    return Account((opening, *acts), seats, waiting, tuple(hand for hand in shown if hand.t < until))
