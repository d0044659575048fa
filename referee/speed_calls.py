"""Calls a round of Speed: puts what the watcher saw to the rules, and accuses only on clear evidence."""

from dataclasses import replace
from typing import Final

from referee.calls import Call, Doubt
from referee.rules import UNSEEN, Card, Code, Ruling, Status, Unseen, Zone, parse_card, speed, unseen
from referee.rules.seats import put
from referee.table.credits import credit
from referee.table.flips import Flipped, Played, fits_its_pile
from referee.table.laying import UNSEEN_PLAY_S, Laying, card_of
from referee.table.seats import Credit
from referee.table.speed import Account

# A foul that lies this long while play goes on elsewhere is being ignored.
STANDS_S: Final = 4.0
# A card that is gone again this soon was never let go.
_SNATCHED_S: Final = 0.25
_RECOUNTS: Final = 4
_MISFITS: Final = (Code.NOT_ADJACENT, Code.TOO_LATE)


def call_round(position: speed.Position, account: Account, now: float) -> tuple[list[Call], speed.Position]:
    """If the players go on after a win by counting, a doubtful card was the other's, or was never played."""
    credits = credit(account.plays, account.seats)
    guesses = [laying for laying, by in credits.items() if not by.certain and not laying.taken_back]
    guesses.sort(key=lambda laying: credits[laying].clarity)
    for _ in range(_RECOUNTS):
        called = _Caller(position, account, credits, now)
        if not called.goes_on or 0 not in called.position.left:
            break
        winner = called.position.left.index(0)
        if guess := next((laying for laying in guesses if credits[laying].seat == winner), None):
            guesses.remove(guess)
            credits[guess] = credits[guess].other()
        elif any(call.doubt for call in called.calls):
            position = replace(
                position, stocks=put(position.stocks, winner, (*position.stocks[winner], UNSEEN))
            )
        else:
            break
    return called.calls, called.position


class _Caller:
    def __init__(
        self, position: speed.Position, account: Account, credits: dict[Laying, Credit], now: float
    ) -> None:
        self.position, self._credits = position, credits
        self.calls: list[Call] = []
        self.goes_on = False
        self._account, self._now = account, now
        self._tops: list[Laying | None] = [None, None]  # as the position has them
        for act in account.acts:
            if self.position.status not in (Status.PLAYING, Status.DEADLOCK):
                # A card that was on its way as the last one landed means nothing, and nor does tidying up.
                layings = act.layings if isinstance(act, Flipped) else (act.laying,)
                late = layings[0].t > self.calls[-1].t + 0.7 and all(laying.whole for laying in layings)
                self.goes_on |= late and (isinstance(act, Flipped) or fits_its_pile(act.laying))
                continue
            if isinstance(act, Flipped):
                self._flip(act)
            else:
                self._play(act)

    def _flip(self, flipped: Flipped) -> None:
        t = max(laying.t for laying in flipped.layings)
        tops = tuple(card_of(laying) for laying in flipped.layings)
        cards = tuple(card for card in tops if isinstance(card, Card))
        if not cards:
            return  # both piles are out of sight, which says nothing
        self._tops = list(flipped.layings)
        if len(cards) == 1:
            self._adopt(tops)
            self.calls.append(Call(t, Ruling(Code.OK, speed.Resync(self._layout(tops))), Doubt.UNREAD))
            return
        ruling, self.position = speed.judge(self.position, speed.Flip(cards))
        # A foul here rests on counting every card of the round, and one may have been missed unnoticed.
        doubt = Doubt.JOINED if not flipped.in_full else None if ruling.accepted else Doubt.MISSED
        self.calls.append(Call(t, ruling, doubt))
        if not ruling.accepted:
            self._adopt(tops)

    def _play(self, played: Played) -> None:
        laying, pile = played.laying, played.pile
        if self._is_no_move(played):
            return
        by = self._credits[laying]
        move = speed.Play(by.seat, (card_of(laying),), pile)
        ruling, after = speed.judge(self.position, move)
        doubt = Doubt.UNREAD if laying.card is None else None
        if ruling.code in _MISFITS:
            doubt = self._doubt(played)
            if doubt is None and not (laying.left_lying or laying.covered):
                return
            if doubt is Doubt.MISSED and self._cards_between(played) == 1 and not played.half_flip:
                self._count_unseen(played)
                if laying.second_reach:  # the card was slid in under the hand that hid the pile
                    by = self._account.seats.whose(laying.second_reach)
                    move = replace(move, by=by.seat)
            stays = not laying.taken_back and (doubt is not None or self._played_on(laying))
            ruling, after = speed.judge(self.position, move)
            if ruling.code in _MISFITS and stays:
                ruling, after = speed.judge(self.position, replace(move, stands=True))
        elif ruling.code is not Code.OK:
            # The card is thought to be elsewhere. A misreading is far likelier than a second copy.
            doubt, after = Doubt.MISREAD, speed.judge(self.position, replace(move, cards=(UNSEEN,)))[1]
        if laying.taken_back and (doubt or ruling.accepted):
            return
        self.calls.append(Call(laying.t, ruling, doubt, by.certain, laying.taken_back))
        self.position = after
        if doubt or ruling.accepted:
            self._tops[pile] = laying
        if doubt and after.status in (Status.PLAYING, Status.DEADLOCK):
            self._adopt(tuple(card_of(top) for top in self._tops))

    def _is_no_move(self, played: Played) -> bool:
        laying, top = played.laying, card_of(self._tops[played.pile])
        if laying.taken_back:  # a card that came off with the one under it is nobody's fault
            return (laying.on is not None and laying.on.taken_back) or laying.free_s < _SNATCHED_S
        if laying.released:
            return False
        following = next((a.laying for a in self._account.plays if a.laying.on is laying), None)
        # One card cannot lie between two that fit each other: the next card shows that none was laid.
        if following and following.card and isinstance(top, Card) and speed.fits(card_of(following), top):
            return not following.taken_back
        # Seen only under a hand, a card that does not fit was more likely shown than laid.
        return not speed.fits(card_of(laying), top)

    def _doubt(self, played: Played) -> Doubt | None:
        """Why a card that does not fit may be no foul. Nine on seven is what a missed eight looks like."""
        laying, top = played.laying, self._tops[played.pile]
        if top is None or not (laying.well_read and top.well_read) or laying.reach is None:
            return Doubt.MISREAD
        if laying.taken_back:  # the players agree
            return None
        unseen_s = UNSEEN_PLAY_S * self._cards_between(played)
        unexplained = laying.after_gap or laying.on is not top or laying.hidden_s > unseen_s
        strays = (parse_card(name) for name in top.stray_corners)
        unexplained |= any(speed.fits(c, card_of(top)) and speed.fits(card_of(laying), c) for c in strays)
        return Doubt.MISSED if unexplained or played.half_flip else None

    def _cards_between(self, played: Played) -> int:
        """The fewest cards that would lead from the top to this one."""
        card, top = card_of(played.laying), card_of(self._tops[played.pile])
        if isinstance(card, Unseen) or isinstance(top, Unseen):
            return 0
        apart = abs(card.rank - top.rank)
        return abs(min(apart, 13 - apart) - 1)

    def _count_unseen(self, played: Played) -> None:
        """Count the one card that would make this play legal, unless it would end the game."""
        laying = played.laying
        by = self._account.seats.whose(laying.hider or laying.reach)
        if self.position.left[by.seat] > 1:
            ruling, self.position = speed.judge(self.position, speed.Play(by.seat, (UNSEEN,), played.pile))
            t = max(laying.t - max(laying.hidden_s, 0.2) / 2, *(call.t for call in self.calls))
            self.calls.append(Call(t, ruling, Doubt.UNREAD, by.certain))

    def _played_on(self, foul: Laying) -> bool:
        ignored = self._now - foul.t > STANDS_S and any(
            a.laying.t > foul.t + 0.5 for a in self._account.plays
        )
        return foul.covered or ignored

    def _layout(self, tops: Zone) -> speed.Layout:
        """The same number of cards everywhere, with only the tops known."""
        position = self.position
        if tops[0] == tops[1]:
            tops = (UNSEEN, UNSEEN)
        return speed.Layout(
            hands=tuple(unseen(len(hand)) for hand in position.hands),
            stocks=tuple(unseen(len(stock)) for stock in position.stocks),
            piles=tuple(
                (top, *unseen(len(pile[1:]))) for top, pile in zip(tops, position.piles, strict=True)
            ),
            reserve=unseen(len(position.reserve)),
        )

    def _adopt(self, tops: Zone) -> None:
        """Go on from the tops in sight. History has a hole, so nothing may be proven from it any more."""
        self.position = speed.judge(self.position, speed.Resync(self._layout(tops)))[1]
