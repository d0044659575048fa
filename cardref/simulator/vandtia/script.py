"""Bots play Vändtia. The script says what they do and in what order, but not when."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from cardref.errors import InputError
from cardref.simulator.shuffling import shuffled
from cardref.simulator.style import Incident, Style
from cardref.simulator.vandtia import bots
from cardref.simulator.vandtia.bots import TableMove
from referee.rules import Card, Code, EventKind, Rank, Ruling, Seat, Status, Zone, vandtia
from referee.rules.vandtia import Layout, Options, Position
from referee.rules.vandtia.options import HAND

_ATTEMPTS = 600
_FOULS = (Code.TOO_LOW, Code.TOO_LOW, Code.OUT_OF_TURN, Code.OUT_OF_TURN, Code.MIXED_RANKS)
_ASIDES = (Incident.FEINT, Incident.EMPTY_HAND, Incident.SQUARING_UP)
_SLIPS = (Incident.BURN_LEFT, Incident.BURN_MISSED, Incident.BURN_TAKEN, Incident.FALSE_SWEEP)
_KNOWN = (Incident.FOUL, Incident.STANDING_FOUL, Incident.BANNED_FINISH, Incident.TOGETHER, *_ASIDES, *_SLIPS)


@dataclass(frozen=True, slots=True)
class Act:
    """A move, with all that follows from it."""

    move: TableMove
    ruling: Ruling
    draws: int
    hasty: bool = False  # hard on the heels of the last card
    slip: Incident | None = None  # what the players then do wrong with the pile
    resync: Layout | None = None  # the table that the slip leaves, if the rules would not have it so

    def announces(self, kind: EventKind) -> bool:
        return any(event.kind is kind for event in self.ruling.events)


@dataclass(frozen=True, slots=True)
class Aside:
    """Something that a hand does beside the game."""

    incident: Incident
    by: Seat


@dataclass(frozen=True, slots=True)
class Script:
    deal: Position
    beats: tuple[Act | Aside, ...]


def write_script(players: int, options: Options, style: Style, rng: Random) -> Script:
    """Deal until a game is soon won and has all that the style asks for. Later deals may run longer."""
    fresh = vandtia.start(options, players)
    cards = len(fresh.stock) + sum(fresh.left)
    usual = 0.45 * cards if style.short else 0.95 * cards
    for attempt in range(_ATTEMPTS):
        deck = shuffled(cards // 52, 0.15 if style.short else 1, rng)
        game = _Game(_deal(deck, players, options), style, round(usual), rng)
        if script := game.play(usual + attempt * (0.03 if style.short else 0.7)):
            return script
    raise InputError(f"No game in {_ATTEMPTS} had all the incidents of {style.name}. Ask for fewer.")


def _deal(deck: list[Card], players: int, options: Options) -> Position:
    def each(size: int) -> tuple[Zone, ...]:
        return tuple(tuple(deck.pop() for _ in range(size)) for _ in range(players))

    hands, up, down = each(HAND), each(options.table_cards), each(options.table_cards)
    return vandtia.start(options, players, Layout(hands, up, down, tuple(deck)))


class _Game:
    """One deal. The judge is shown every card, so that it can be asked about any move."""

    def __init__(self, deal: Position, style: Style, usual_moves: int, rng: Random) -> None:
        self._deal = self._position = deal
        self._style, self._rng = style, rng
        self._beats: list[Act | Aside] = []
        self._moves = 0
        self._due = [
            (rng.randrange(2, usual_moves * 2 // 3), kind)
            for kind, times in style.incidents.items()
            for _ in range(times * (2 if kind is Incident.FOUL and not style.short else 1))
            if kind in _KNOWN and not (style.short and kind in _ASIDES)
        ]
        self._foul = rng.choice(_FOULS[: 1 if style.short else None])
        self._tried_to_finish: set[Seat] = set()
        self._left_lying = False

    def play(self, most_moves: float) -> Script | None:
        self._prepare()
        while self._position.status is Status.PLAYING and self._moves < most_moves:
            turn = self._position.turn
            assert turn is not None
            acted = self._incident(turn) or self._out_of_turn()
            if not (acted or self._make(bots.turns(self._position, turn, self._rng))):
                return None
            last = self._beats[-1]
            if self._left_lying and isinstance(last, Act) and last.announces(EventKind.PICKUP):
                return None
        won = self._position.status is Status.WON
        return Script(self._deal, tuple(self._beats)) if won and not self._due else None

    def _prepare(self) -> None:
        seats, rng = range(len(self._position.players)), self._rng
        if not self._style.short and rng.random() < 0.75:
            for by in rng.choices(seats, k=rng.randint(1, 4)):
                self._make(bots.swaps(self._position, by))
            for _ in range(rng.randint(0, 2)):
                self._make(bots.lay_offs(self._position, rng))
        self._make(bots.openings(self._position, rng))

    def _out_of_turn(self) -> bool:
        position, rng = self._position, self._rng
        if position.options.lay_anytime != "off" and rng.random() < 0.12:
            return self._make(bots.lay_offs(position, rng))
        return rng.random() < 0.6 and self._make(bots.insertions(position, rng))

    def _make(self, moves: Iterable[TableMove], code: Code = Code.OK) -> bool:
        """Make the first move that gets this ruling, if there is one."""
        before = self._position
        for move in moves:
            ruling, after = vandtia.judge(before, move)
            stands = isinstance(move, vandtia.Play) and move.stands
            if ruling.code is code and (not stands or (ruling.accepted and not ruling.events)):
                tried = ruling.accepted and isinstance(move, vandtia.Chance)
                act = Act(move, ruling, len(before.stock) - len(after.stock) - tried)
                self._position, self._moves = after, self._moves + ruling.accepted
                self._beats.append(self._embellished(act, before) if code is Code.OK else act)
                return True
        return False

    def _take(self, incident: Incident) -> bool:
        """Whether such an incident is due. If so, it no longer is, and the others wait a little."""
        due = next((due for due in self._due if due[1] is incident and due[0] <= self._moves), None)
        if due:
            self._due.remove(due)
            self._due = [(max(moves, self._moves + 2), kind) for moves, kind in self._due]
        return due is not None

    def _incident(self, turn: Seat) -> bool:
        position, rng = self._position, self._rng
        last_cards = position.options.finish_ban and not position.players[turn].down
        tempted = turn not in self._tried_to_finish and self._style.incidents.get(Incident.FOUL)
        due = any(kind is Incident.BANNED_FINISH and moves <= self._moves for moves, kind in self._due)
        if last_cards and (tempted or due):
            self._tried_to_finish.add(turn)
            if self._make(bots.blunders(position, turn, rng, stands=False), Code.BANNED_FINISH):
                self._take(Incident.BANNED_FINISH)
                return True
        for kind in [kind for moves, kind in self._due if moves <= self._moves]:
            if kind in _ASIDES and position.pile.cards and position.players[turn].hand:
                self._beats.append(Aside(kind, turn))
                return self._take(kind)
            if kind in (Incident.FOUL, Incident.STANDING_FOUL):
                stands = kind is Incident.STANDING_FOUL
                code = rng.choice(_FOULS[:-1]) if stands else self._foul
                if self._make(bots.blunders(position, turn, rng, stands=stands), code):
                    self._foul = rng.choice(_FOULS)
                    return self._take(kind)
        return False

    def _embellished(self, act: Act, before: Position) -> Act:
        move, after = act.move, self._position
        burns = act.announces(EventKind.BURN)
        lying, self._left_lying = self._left_lying, self._left_lying and not burns
        if not isinstance(move, vandtia.Play) or lying or len(before.pile.cards) < 2:
            return act
        if act.announces(EventKind.INSERT) or len(move.cards) == 1:
            act = replace(act, hasty=before.turn != after.turn or act.announces(EventKind.INSERT))
            act = replace(act, hasty=act.hasty and self._take(Incident.TOGETHER))
        if after.out or after.turn is None:
            return act
        table, pile = _layout(after), move.cards[::-1] + before.pile.cards
        unburnt = replace(table, burned=before.burned, turn=after.next_after(move.by))
        if burns and self._take(Incident.BURN_LEFT):
            self._left_lying = True
            return replace(act, slip=Incident.BURN_LEFT)
        if burns and move.cards[0].rank is not Rank.TEN and self._take(Incident.BURN_MISSED):
            return self._slip(act, Incident.BURN_MISSED, replace(unburnt, pile=pile))
        if burns and self._take(Incident.BURN_TAKEN):
            taker = after.next_after(move.by)
            hands = tuple(p.hand + pile * (seat == taker) for seat, p in enumerate(after.players))
            return self._slip(
                act, Incident.BURN_TAKEN, replace(unburnt, hands=hands, turn=after.next_after(taker))
            )
        if not burns and self._take(Incident.FALSE_SWEEP):
            swept = replace(table, pile=(), burned=pile + after.burned, turn=move.by)
            return self._slip(act, Incident.FALSE_SWEEP, swept)
        return act

    def _slip(self, act: Act, slip: Incident, table: Layout) -> Act:
        _, self._position = vandtia.judge(self._position, vandtia.Resync(table))
        return replace(act, slip=slip, resync=table)


def _layout(position: Position) -> Layout:
    hands, up, down = zip(*((p.hand, p.up, p.down) for p in position.players), strict=True)
    return Layout(hands, up, down, position.stock, position.pile.cards, position.burned, position.turn)
