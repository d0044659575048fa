"""The cards that a place remembers, and which of them a sighting is."""

from typing import Final

from referee.table.laying import AT_ONCE_S, Laying
from vision.sightings import Sighting

# For this long after a card came, the ones under it showing again means that it was taken back.
TAKE_BACK_S: Final = 6.0


class Stack:
    def __init__(self) -> None:
        self.lying: list[Laying] = []  # bottom first
        self.history: list[Laying] = []  # the same, with the cards that were taken back in between
        self.has_strangers = False  # cards that were not seen coming, of which more may peek out
        self.has_twins = False  # two decks are in use
        self.twins: list[Sighting] = []  # those in sight that are not the card of their name in here

    @property
    def top(self) -> Laying | None:
        return self.lying[-1] if self.lying else None

    @property
    def second(self) -> Laying | None:
        return self.lying[-2] if len(self.lying) > 1 else None

    def names(self, count: int) -> tuple[str, ...]:
        """Of the uppermost cards, those that were read."""
        return tuple(laying.card for laying in self.lying[-count:] if laying.card)

    def find(self, card: str | None) -> Laying | None:
        return next((laying for laying in reversed(self.lying) if laying.card == card), None)

    def identify(self, sighting: Sighting, t: float) -> Laying | None:
        """The card of the pile that this is. None if it is new here, or may be back after a rebuild."""
        known = self.find(sighting.card)
        if known is None or sighting in self.twins:
            return None
        if self.has_twins:
            named = [laying for laying in reversed(self.lying) if laying.card == sighting.card]
            known = next((each for each in named if any(map(each.has_corner, sighting.indices))), known)
            if len(named) > 1:
                return known  # there is no third
        if known is self.top:
            return known
        cover = self.lying[self.lying.index(known) + 1]
        uncovered = cover is self.top and known.lies_as(sighting) and (known.released or t - known.t < 3)
        if sighting.whole and not (known.whole or uncovered or any(map(known.has_corner, sighting.indices))):
            return None  # the corner that peeked out was misread, and here is the card itself
        hidden, top = known.last_seen < cover.t + 0.1, self.lying[-1]
        if hidden and known.whole and t - top.last_seen < 0.15 and not known.lies_as(sighting, 1.2):
            return None  # it was taken back unnoticed, and is played again
        revealed = t - cover.t < TAKE_BACK_S and (cover is self.top or known.lies_as(sighting, 1))
        if cover.card is None or revealed or not known.has_been_away(t):
            return known
        if sighting.whole:
            bared = cover is self.top and cover.last_seen < sighting.still_since + 0.05
            return known if bared and known.lies_as(sighting, 0.3) else None
        return known if known.lies_as(sighting) else None

    def explains(self, corner: Sighting) -> bool:
        """A lone corner where an old card has one is that card, half hidden and misread."""
        if corner.confidence >= 0.97:
            return False
        top, rank = self.top, corner.card[:-1]
        # It would hardly take on the very rank of the card that it came with.
        fanned = top is not None and top.rank == rank and abs(corner.still_since - top.t) < AT_ONCE_S
        return any(old.lies_as(corner, 0.3) and (old.rank == rank or not fanned) for old in self.lying[-12:])

    def has_rank_at(self, corner: Sighting) -> bool:
        """An old card's rank that peeks out above a pip of the top card reads as a card of its own."""
        rank = corner.card[:-1]
        return any(old.card and old.card[:-1] == rank and old.lies_as(corner, 1) for old in self.lying[:-1])

    def lay(self, laying: Laying) -> None:
        if below := self.top:
            laying.on, below.covered, laying.t = below, True, max(laying.t, below.t + 0.01)
        self.lying.append(laying)
        self.history.append(laying)

    def bury(self, laying: Laying) -> None:
        """Remember a card that lies somewhere in the pile, though nobody saw it come."""
        laying.covered = self.has_strangers = True
        self.lying.insert(0, laying)

    def slip_under_top(self, laying: Laying) -> None:
        top = self.lying[-1]
        laying.t, laying.reach = min(laying.t, top.t - 0.01), top.hider or laying.reach
        laying.hidden_s, laying.slipped_under = top.hidden_s, True
        laying.on, laying.covered, laying.free_s, top.on, top.hidden_s = top.on, True, 0, laying, 0
        self.lying.insert(-1, laying)
        self.history.insert(self.history.index(top), laying)

    def take_back(self, count: int) -> None:
        for laying in self.lying[-count:]:
            laying.taken_back = True
        del self.lying[-count:]
        self.lying[-1].covered, self.lying[-1].pushed_at = False, None

    def pull_out_second(self, keep_top: bool) -> None:
        """The second card had been taken back before the top came, if a top came at all."""
        top = self.forget_top()
        self.take_back(1)
        if keep_top:
            top.hidden_s, top.after_gap = 0, False
            self.lay(top)

    def put_back_under_top(self) -> None:
        """The card before the top had not been taken back after all."""
        top, second = self.forget_top(), self.history.pop()
        second.taken_back = False
        self.lay(second)
        self.lay(top)

    def restore(self, laying: Laying) -> None:
        """A card that was presumed gone shows again, so the one that showed instead had lain on it."""
        for _ in range(2):
            self.forget_top()
        self.history.remove(laying)
        laying.taken_back = laying.presumed_gone = False
        self.lay(laying)

    def swap_top_two(self) -> None:
        top, second = self.forget_top(), self.forget_top()
        second.covered = second.slipped_under = False
        self.lay(top)
        self.lay(second)

    def forget(self, laying: Laying) -> Laying:
        self.history.remove(laying)
        self.lying.remove(laying)
        return laying

    def forget_top(self) -> Laying:
        return self.forget(self.lying[-1])
