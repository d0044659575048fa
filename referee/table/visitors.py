"""The cards that rest at a pile and are not yet laid. Each may be a play, a feint or a misread corner."""

from collections.abc import Callable, Iterator, Sequence

from referee.table.laying import Laying, are_opposite
from referee.table.stack import Stack
from vision.sightings import Sighting

Seen = dict[Laying, Sighting]


class Visitors:
    def __init__(self, stack: Stack) -> None:
        self.glimpsed: Seen = {}  # all since the top last lay bare, also those that are gone
        self._stack = stack
        self._by_name: dict[str | None, Laying] = {}

    def __iter__(self) -> Iterator[Laying]:
        return iter(list(self._by_name.values()))

    def __bool__(self) -> bool:
        return bool(self._by_name)

    def get(self, card: str) -> Laying | None:
        return self._by_name.get(card)

    def remove(self, visitor: Laying) -> Laying:
        self._by_name.pop(visitor.card, None)
        return visitor

    def keep(self, stays: Callable[[Laying], bool]) -> None:
        self._by_name = {card: visitor for card, visitor in self._by_name.items() if stays(visitor)}

    def clear(self) -> None:
        self._by_name.clear()

    def present(self, t: float) -> list[Laying]:
        """Those that showed just now, other than corners that peek out from under the top."""
        return [v for v in self._by_name.values() if t - v.last_seen < 0.3 and not v.under]

    @property
    def rested_at(self) -> float:
        return max((v.last_seen for v in self if v.rested_s > 0.1 and not v.under), default=-float("inf"))

    def sort(
        self, t: float, sightings: Sequence[Sighting], describe: Callable[[Sighting], Laying]
    ) -> tuple[Seen, Seen]:
        """The sightings at rest: of cards in the pile, and of visitors."""
        old: Seen = {}
        new: Seen = {}
        for sighting in sorted(sightings, key=lambda s: (s.whole, s.confidence), reverse=True):
            visitor, known = self.get(sighting.card), self._stack.identify(sighting, t)
            # With two decks, a visitor may have the name of a card in the pile.
            if not (known and self._stack.twins):
                if visitor in new:
                    continue
                left = (
                    visitor
                    and visitor.has_left(sighting)
                    and not self._was_pushed(visitor, sighting, sightings)
                )
                # A corner that peeked out was misread, if a whole card of that name now comes.
                if visitor and (left or (visitor.under and sighting.whole)):
                    self.remove(visitor)
                    visitor = None
                if sighting.still_since >= t:
                    continue
            if known:
                old.setdefault(known, sighting)
            elif visitor:
                settled = visitor.has_settled(sighting) and all(other.t <= visitor.t for other in self)
                if settled and not self._was_pushed(visitor, sighting, sightings):
                    visitor.t = sighting.still_since
                new[visitor] = sighting
            elif sighting.whole or (sighting.confidence >= 0.6 and not self._stack.explains(sighting)):
                visitor = self._by_name[sighting.card] = self._seen_before(sighting) or describe(sighting)
                new[visitor] = sighting
        return old, new

    def _was_pushed(self, visitor: Laying, sighting: Sighting, sightings: Sequence[Sighting]) -> bool:
        """Whether a card that had come to rest has moved just as another came."""
        if not visitor.whole or sighting.still_since > visitor.last_seen + 0.3:
            return False
        others = (each for each in sightings if each.card != visitor.card and each.confidence > 0.9)
        return any(
            abs(each.still_since - sighting.still_since) < 0.1 and not self._stack.find(each.card)
            for each in others
        )

    def _seen_before(self, sighting: Sighting) -> Laying | None:
        """A hand may press a card down and hide it again, so that it came long before it is next read."""
        named = (v for v in self.glimpsed if v.card == sighting.card and not v.under)
        return next((visitor for visitor in named if visitor.lies_as(sighting, 0.3)), None)

    def is_believable(self, visitor: Laying) -> bool:
        """One corner of a card that is buried here already is only that card, peeking."""
        if visitor.whole:
            return visitor.rested_s >= 0.05 and visitor.confidence >= 0.7
        peeks = self._stack.find(visitor.card) and not self._stack.twins and len(visitor.indices) < 2
        return visitor.rested_s >= 0.05 and visitor.confidence >= 0.85 and not peeks

    def uppermost(self, free: Seen, top_is_whole: bool, visited: bool) -> Laying | None:
        """Of the visitors that lie free, the new top card. `visited` is whether a hand has been here."""
        top, likely = self._stack.top, [visitor for visitor in free if self.is_believable(visitor)]
        # Of the cards that were found, one is the top.
        likely = [v for v in likely if not (v.found and top and top.found and v.t < top.t + 0.3)]
        if top and top_is_whole:
            # A card can leave two corners of the old top showing, but more often a corner is misread.
            likely = [visitor for visitor in likely if _lies_across(visitor, top)]
            likely = [v for v in likely if free[v].whole or not self._stack.has_rank_at(free[v])]
        if whole := [visitor for visitor in likely if free[visitor].whole]:
            return max(whole, key=lambda visitor: (len(free[visitor].indices), visitor.t))
        # One corner will do when the other stays hidden, by glare perhaps.
        lone = [v for v in likely if v.free_s >= (0.2 if top else 0.5) and (visited or v.reach)]
        lone = [v for v in lone if v.under is None or (v.under is top and _lies_across(v, v.under))]
        return max(lone, key=lambda visitor: (round(visitor.t, 1), visitor.confidence), default=None)

    def take_found(self, arrival: Laying) -> list[Laying]:
        """If the arrival was not seen coming, the other cards that show lie somewhere beneath it."""
        found = [self.remove(v) for v in self if arrival.found and v.found and v is not arrival]
        arrival.obscured |= any(visitor.whole or not arrival.whole for visitor in found)
        return found

    def take_up_to(self, arrival: Laying) -> list[Laying]:
        """The visitors that rested here before the arrival, and then that. The others are dismissed."""
        top = self._stack.top
        earlier = [
            visitor
            for visitor in self
            if visitor.t < arrival.t - 0.05 and self.is_believable(visitor) and not visitor.under
            if visitor.whole or (self._stack.history and not self._stack.has_strangers)
        ]
        laid = [*sorted(earlier, key=lambda visitor: visitor.t), arrival]
        laid[0].hidden_s = laid[0].unsure_s
        since, names = top.t + 0.1 if top else 0, {laying.card for laying in laid}
        glimpsed = [v for v in self.glimpsed if v.confidence > 0.9 and v.card not in names]
        for laying in laid:
            laying.passed_over = tuple(v for v in glimpsed if since < v.t < laying.t + 0.1)
        self.glimpsed.clear()
        self.keep(lambda visitor: visitor.card not in names and not _is_corner_of(visitor, arrival))
        arrival.stray_corners.update(v.card for v in self.present(arrival.last_seen) if v.card)
        self.keep(lambda visitor: visitor.last_seen >= arrival.last_seen)
        return [laying for laying in laid if not any(_is_corner_of(laying, other) for other in laid)]


def _lies_across(visitor: Laying, top: Laying) -> bool:
    brought = visitor.reach is not None and visitor.t > top.t + (0.1 if visitor.whole else 0.7)
    return brought and visitor.confidence >= (0.93 if visitor.whole else 0.97)


def _is_corner_of(corner: Laying, card: Laying) -> bool:
    """Whether it is the other corner of a card that shows only one by its name, and is read worse."""
    if corner.whole or card.whole or not (corner.card and card.card) or abs(corner.t - card.t) > 0.15:
        return False
    opposite = are_opposite(corner.indices, card.indices)
    alike = corner.card[-1] == card.card[-1] or corner.card[:-1] == card.card[:-1]
    return opposite and alike and corner.confidence < card.confidence
