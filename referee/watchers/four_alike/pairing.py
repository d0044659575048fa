"""Weighs all the ways in which the halves of swaps may belong together, and to whom.

A player does one thing at a time, so whatever is made of one half bears on those around it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import exp
from typing import Final, NamedTuple

# Between two swaps, a hand goes back to its cards.
_BREATH_S: Final = 1.5
_BREATHLESS: Final = 4.0  # the logarithm of the odds against no time at all
# The odds that a player begins something else in the middle of a swap, and before a foul is put right.
_MID_SWAP: Final = 0.02
_MID_FOUL: Final = 0.1
_NEGLIGIBLE: Final = 2e-5
_MOST_STATES: Final = 60


class Option(NamedTuple):
    """What a half may be the beginning of."""

    weight: float
    seat: int
    partner: int | None  # the number of a later half
    swap: bool  # the partner is another card


# The later halves that are spoken for, and the time of each player's last half if that still matters.
_State = tuple[frozenset[tuple[int, int, bool]], tuple[float | None, ...]]
_Step = tuple[_State, _State, float, Option | None]


def weigh(
    times: Sequence[float], options: Sequence[Sequence[Option]], seats: int
) -> list[dict[Option, float]]:
    """The chance of each option. The halves are in order of time, and each must be able to stand alone."""
    reached: list[dict[_State, float]] = [{(frozenset(), (None,) * seats): 1.0}]
    steps: list[list[_Step]] = []
    for number, t in enumerate(times):
        then = times[min(number + 1, len(times) - 1)]
        taken = [step for state in reached[-1] for step in _steps(state, number, t, then, options[number])]
        weights = defaultdict[_State, float](float)
        for before, after, weight, _ in taken:
            weights[after] += reached[-1][before] * weight
        best = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_STATES]
        most = weights[best[0]]
        reached.append({each: weights[each] / most for each in best if weights[each] > _NEGLIGIBLE * most})
        steps.append(taken)

    onwards, chances = dict.fromkeys(reached.pop(), 1.0), []
    while steps:
        so_far, earlier = reached.pop(), defaultdict[_State, float](float)
        shares = defaultdict[Option | None, float](float)
        for before, after, weight, option in steps.pop():
            if rest := onwards.get(after):
                earlier[before] += weight * rest
                shares[option] += so_far[before] * weight * rest
        total = sum(shares.values())
        chances.append({option: share / total for option, share in shares.items() if option})
        onwards = {state: weight / total for state, weight in earlier.items()}
    return chances[::-1]


def _steps(state: _State, number: int, t: float, then: float, options: Sequence[Option]) -> Iterator[_Step]:
    claims, lasts = state
    kept = [last if last is not None and then - last < _BREATH_S else None for last in lasts]

    def acted(seat: int) -> tuple[float | None, ...]:
        return (*kept[:seat], t if then - t < _BREATH_S else None, *kept[seat + 1 :])

    def haste(seat: int) -> float:
        last = lasts[seat]
        return 1 if last is None else exp(-_BREATHLESS * (1 - (t - last) / _BREATH_S))

    for claim in claims:
        if claim[0] == number:
            _, seat, swap = claim
            yield state, (claims - {claim}, acted(seat)), 1 if swap else haste(seat) ** 0.5, None
            return
    spoken_for = {claim[0] for claim in claims}
    occupied = {seat: _MID_SWAP if swap else _MID_FOUL for _, seat, swap in claims}
    for option in options:
        weight, seat, partner, swap = option
        if partner not in spoken_for:
            after = claims if partner is None else claims | {(partner, seat, swap)}
            yield (
                state,
                (after, acted(seat)),
                weight * haste(seat) * occupied.get(seat, 1),
                option,
            )
