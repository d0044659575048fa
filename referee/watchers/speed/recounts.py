"""Calls a round of Speed, and again with another count if the players do not agree with the first."""

from typing import Final

from referee.rules import UNSEEN, Seat, speed
from referee.sheet import ENDED_S
from referee.watchers.speed.account import Account
from referee.watchers.speed.calling import Caller, SpeedSheet
from referee.watchers.speed.credits import credit
from referee.watchers.speed.mending import in_play, recounted

_RECOUNTS: Final = 6


def call_round(sheet: SpeedSheet, account: Account, now: float) -> SpeedSheet:
    """If the players do not agree with the count of their cards, a doubtful card was miscounted."""
    credits = credit(account.plays, account.seats)
    raced = {laying.on for laying in credits if laying.taken_back}  # the loser's card says whose these are
    guesses = [laying for laying, by in credits.items() if by.clarity < 0.6 and not laying.taken_back]
    guesses = sorted((laying for laying in guesses if laying not in raced), key=lambda g: credits[g].clarity)
    if account.waiting:
        sheet.review_by(now + 0.05)
    added = [0, 0]
    for _ in range(_RECOUNTS):
        called = sheet.copy()
        goes_on, left = Caller(called, account, credits, now).goes_on, called.position.left
        if goes_on and 0 in left:
            seat, more = left.index(0), True
        elif (last := _stopped_short(called, 1 + max(account.unwatched_cards, _doubts(called)))) is not None:
            seat, more = last, False
        else:
            break
        guess = next((laying for laying in guesses if (credits[laying].seat == seat) == more), None)
        # A card that was only inferred is likelier to be nobody's than an arm is to be the other player's.
        inferred = more and _inferred(called, seat) > added[seat]
        if guess and not inferred and (more or not account.unwatched_cards):
            guesses.remove(guess)
            credits[guess] = credits[guess].other()
        elif _doubts(called) or (account.unwatched_cards and not more):
            sheet.position = recounted(sheet.position, seat, 1 if more else -left[seat])
            sheet.recounted = True
            added[seat] += more
        else:
            break
    return called


def _doubts(sheet: SpeedSheet) -> int:
    return min(2, sum(bool(call.doubt) for call in sheet.calls))


def _inferred(sheet: SpeedSheet, seat: Seat) -> int:
    moves = (call.ruling.move for call in sheet.calls if call.doubt)
    return sum(isinstance(move, speed.Play) and move.by == seat and UNSEEN in move.cards for move in moves)


def _stopped_short(sheet: SpeedSheet, at_most: float) -> Seat | None:
    """The player whose card ended the round, though they have some left by the count."""
    last = sheet.calls[-1] if sheet.final and sheet.calls and in_play(sheet.position) else None
    if last is None or not isinstance(last.ruling.move, speed.Play) or last.taken_back or last.corrected:
        return None
    seat = last.ruling.move.by
    return seat if sheet.position.left[seat] <= at_most and sheet.now > last.t + ENDED_S else None
