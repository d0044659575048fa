"""A card that came to a place, with all that is known about how."""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Final

import numpy as np

from referee.rules import UNSEEN, Card, Unseen, parse_card
from referee.table.arms import Arms, Exposure, Reach
from vision.sightings import Index, Sighting

# The least time in which a card can come or go unseen, and the next one land.
UNSEEN_PLAY_S: Final = 0.7
AT_ONCE_S: Final = 0.2  # cards that show within this came in one movement, or in no known order
PRESSED_S: Final = 0.8  # the longest that a card is white under the hand that lays it
_AWAY_S: Final = 2.0
_HOVER_S: Final = 1.1
_LIES_S: Final = 0.19
_UNASKED: Final = Exposure([np.zeros((1, 1), np.uint8)], (1, 1))  # only piles need to know where hands were


@dataclass(slots=True, eq=False)
class Laying:
    card: str | None  # None if it could not be read
    t: float  # when it came to rest
    centre: complex
    reach: Reach | None  # the arm that brought it
    approach: Exposure = _UNASKED  # what hands were over just before
    landing: Exposure = _UNASKED  # and as it came down
    # For how long before `t` the top of the place had been out of sight, and whose arm hid it.
    hidden_s: float = 0.0
    hider: Reach | None = None
    unsure_s: float = 0.0  # the same, if none of the cards that showed meanwhile was really laid
    # The place had been clear in that time, with neither the old top nor a new one to be read.
    after_gap: bool = False
    unread_at: float | None = None  # when, since the last card, something white came and was not read
    second_reach: Reach | None = None  # another arm that came in that time
    handless: bool = False  # no hand showed on it as it came to rest, so one may be holding it unseen

    # It was not seen coming: the camera had only just started, or the pile had long been hidden.
    found: bool = False

    confidence: float = 0.0
    whole: bool = False
    rested_s: float = 0.0
    free_s: float = 0.0  # for how long it was seen with no arm at it
    # For how long its size and the forearm told, when no hand did, that it lay and that it was held.
    on_pile_s: float = 0.0
    aloft_s: float = 0.0
    level_s: float = 0.0  # and for how long it was no larger than the pile's cards, with an arm at it or not
    last_seen: float = 0.0
    shown_since: float = 0.0  # since it was last away
    under: Laying | None = None  # a top that lay whole and free while only a corner of this card showed
    indices: list[Index] = field(default_factory=list)

    on: Laying | None = None
    covered: bool = False
    pushed_at: float | None = None  # when it was moved, if not by a card that was taken back again
    # Corners that showed while this was the top, and were not believed to be cards that lay on it.
    stray_corners: set[str] = field(default_factory=set)
    # Cards that showed for a moment just before this one came, and were neither laid nor seen to have gone.
    passed_over: tuple[Laying, ...] = ()
    # Corners of no known card that came to rest with it, however doubtful, and when each last showed.
    beside: dict[str, float] = field(default_factory=dict)
    slipped_under: bool = False  # it was not seen coming, but peeked out from under the next card
    obscured: bool = False  # less of it shows than did, so something unread may lie on it
    taken_back: bool = False
    presumed_gone: bool = False  # that was not seen, but only inferred from the card that showed next

    @classmethod
    def came(
        cls, card: str | None, t: float, centre: complex, height: float, arms: Arms, hidden_s: float = 0
    ) -> Laying:
        reach = arms.reach(centre, height, t, hidden_s)
        exposures = arms.exposure(t - 0.8, t - 0.3), arms.exposure(t - 0.2, t + 0.04)
        return cls(card, t, centre, reach, *exposures, hidden_s, last_seen=t)

    @property
    def rank(self) -> str | None:
        return self.card and self.card[:-1]

    @property
    def after_unread(self) -> bool:
        return self.unread_at is not None

    @property
    def after_other_card(self) -> bool:
        """The same, unless that was this card, white under the one hand that pressed it down."""
        if self.unread_at is None:
            return False
        return self.unread_at < self.t - min(self.hidden_s + 0.15, PRESSED_S) or self.second_reach is not None

    @property
    def after_long_gap(self) -> bool:
        """A brief gap is only this card's own coming, in a hand that did not show."""
        return self.after_gap and (self.unsure_s > 0.4 or self.on is None or self.on.obscured)

    @property
    def well_read(self) -> bool:
        if self.whole:
            return self.confidence >= 0.9
        return self.confidence >= 0.95 and self.under is None

    @property
    def released(self) -> bool:
        """Otherwise it was only ever seen under a hand, and may have been a feint."""
        return self.free_s > 0

    @property
    def standing(self) -> tuple[bool, ...]:
        """All that a call depends on and that may change while the card lies."""
        return self.released, self.left_lying, self.let_go, self.well_read

    @property
    def left_lying(self) -> bool:
        """Released for so long that it cannot have been a hand that was lost from sight for a moment."""
        return self.free_s > 0.11

    @property
    def let_go(self) -> bool:
        """Whether it is plain enough for a whistle that the card is no feint."""
        return self.left_lying and not self._may_hover

    @property
    def _may_hover(self) -> bool:
        if self.aloft_s > self.free_s:
            return True
        return self.handless and self.rested_s < _HOVER_S and self.on_pile_s <= _LIES_S

    @property
    def snatched(self) -> bool:
        """Whether it was gone again so soon that it may never have been let go."""
        unseen_hand = self.after_gap and self.rested_s - self.free_s < 0.05
        if unseen_hand and self.rested_s < 1.5 and self.on_pile_s <= _LIES_S:
            return True  # no hand showed as it came or went, so none would have shown holding it
        lasted = self.left_lying and self.last_seen > self.t + 0.7
        lasted |= self.released and self.level_s > 0.4 and self.last_seen > self.t + 1
        brief = self.free_s < 0.25 and not lasted
        return brief or self._may_hover

    @property
    def showed_earlier(self) -> bool:
        """Whether it was seen before it came to rest as it now lies, as an old corner is that gets pushed."""
        return self.rested_s > self.last_seen - self.t + AT_ONCE_S

    @property
    def below(self) -> Iterator[Laying]:
        """The cards that it lies on, uppermost first."""
        laying = self.on
        while laying:
            yield laying
            laying = laying.on

    @property
    def is_twin(self) -> bool:
        """Whether a card of its name lies further down. It may then be that card, moved."""
        return any(each.card == self.card for each in self.below)

    def came_by_arm_of(self, other: Laying) -> bool:
        """Whether one arm may have brought both cards."""
        return bool(self.reach and other.reach and self.reach.is_like(other.reach, self.centre))

    @property
    def came_off_with_another(self) -> bool:
        """Whether the card under it was taken back too, which makes this one nobody's fault."""
        return self.on is not None and self.on.taken_back and self.on.whole

    def see(self, sighting: Sighting, t: float, step: float, free: bool) -> None:
        self.confidence = max(self.confidence, sighting.confidence)
        pushed = self.whole and sighting.whole and abs(sighting.centre - self.centre) > sighting.height / 20
        if pushed and self.left_lying and self.pushed_at is None:
            self.pushed_at = sighting.still_since
        self.whole |= sighting.whole
        self.rested_s += step
        # Peeking out from under the next card shows that it lies, unless that is all it was ever seen to do.
        self.free_s += step * (free or self.covered) * (self.whole or not (self.under and self.covered))
        self.shown_since = t if t - self.last_seen > _AWAY_S else self.shown_since
        self.last_seen = t
        if sighting.whole or not self.whole:
            self.centre = sighting.centre
        unseen = [old for old in self.indices if not any(_near(old, new, 1.2) for new in sighting.indices)]
        self.indices = [*sighting.indices, *unseen][:4]

    def has_been_away(self, t: float) -> bool:
        """Whether it has been out of sight, until about now, for long enough to be shuffled and turned up."""
        return t - self.last_seen > _AWAY_S or t - self.shown_since < _AWAY_S

    def shift(self, turn: complex, offset: complex) -> None:
        self.centre = turn * self.centre + offset
        self.indices = [replace(i, middle=turn * i.middle + offset, down=turn * i.down) for i in self.indices]

    def has_left(self, sighting: Sighting) -> bool:
        """Whether the card has been carried on, and so had not been laid."""
        return not self.lies_as(sighting, 1.2) and abs(self.centre - sighting.centre) > sighting.height / 3

    def has_settled(self, sighting: Sighting) -> bool:
        """Whether the card has moved a little and come to rest again, as after hovering."""
        moved = not self.lies_as(sighting, 0.3) and self.whole == sighting.whole
        return moved and sighting.still_since > self.last_seen

    def could_be_misread_as(self, sighting: Sighting) -> bool:
        """An index that is half covered keeps its place, and its rank or its suit."""
        name = self.card or "??"
        alike = name[:-1] == sighting.card[:-1] or name[-1] == sighting.card[-1]
        return alike and any(self.has_corner(index) for index in sighting.indices)

    def has_corner(self, index: Index) -> bool:
        """Whether an index is just where one of this card's was."""
        return any(
            abs(old.middle - index.middle) < 0.22 * abs(old.down)
            and abs(cmath.phase(old.down / index.down)) < 0.12
            for old in self.indices
        )

    def lies_as(self, sighting: Sighting | Laying, lengths: float = 0.5) -> bool:
        """Whether a sighting, of whatever card, has an index where this card has one."""
        return any(_near(old, new, lengths) for old in self.indices for new in sighting.indices)


def card_of(laying: Laying | None) -> Card | Unseen:
    return parse_card(laying.card) if laying and laying.card else UNSEEN


def are_opposite(some: Sequence[Index], others: Sequence[Index]) -> bool:
    """Whether any two point opposite ways, as a card's two ends do."""
    return any((one.down / other.down).real < -0.7 for one in some for other in others)


def _near(one: Index, other: Index, lengths: float) -> bool:
    length = abs(one.down)
    return abs(one.middle - other.middle) < lengths * length and abs(one.down - other.down) < 0.45 * length
