"""How each game's positions and moves are written. One table serves both reading and writing."""

from referee.records.fields import (
    SEAT,
    SWITCH,
    ZONE,
    Field,
    Form,
    Kind,
    Names,
    cards,
    entry,
    expect,
    layout,
    list_of,
    or_null,
    pile_number,
)
from referee.rules import Move, Resync, Show, four_alike, speed, vandtia
from referee.rules.errors import unknown

_BY = Field("by", SEAT)
_CARDS = Field("cards", cards())
_MAYBE_UNREAD = Field("cards", cards(may_be_unseen=True))
_STANDS = Field("stands", SWITCH, required=False)
_ZONES = list_of(ZONE)


class Notation:
    """One game's position, and its moves by their `do`."""

    def __init__(self, position: Kind, **moves: Form) -> None:
        self.position = position
        self.moves = moves | {
            "show": Form(Show, (_BY, _CARDS)),
            "resync": Form(Resync, (Field("position", position, attribute="layout"),)),
        }
        self._verbs = {form.type: verb for verb, form in self.moves.items()}

    def read_move(self, value: object, names: Names) -> Move:
        source = expect(dict, value)
        move: Move = entry(source, "do", self._form).read(source, names)
        return move

    def write_move(self, move: Move, names: Names) -> dict[str, object]:
        verb = self._verbs[type(move)]
        keys = self.moves[verb].write(move, names)
        mover = {"by": keys["by"]} if "by" in keys else {}
        return {**mover, "do": verb, **keys}

    def _form(self, value: object) -> Form:
        verb = expect(str, value)
        if verb not in self.moves:
            raise unknown("move", verb, self.moves)
        return self.moves[verb]


def _speed() -> Notation:
    position = layout(speed.Layout, hands=_ZONES, stocks=_ZONES, piles=_ZONES, reserve=ZONE)
    pile, pair = Field("pile", pile_number(2)), Field("cards", cards(exactly=2))
    return Notation(
        position,
        play=Form(speed.Play, (_BY, _MAYBE_UNREAD, pile, _STANDS)),
        race=Form(speed.Race, (pair, pile)),
        flip=Form(speed.Flip, (pair,)),
        draw=Form(speed.Draw, (_BY,)),
        deal=Form(speed.Deal, (Field("position", position, required=False, attribute="layout"),)),
    )


def _four_alike() -> Notation:
    any_cards = cards(may_be_empty=True)
    return Notation(
        layout(four_alike.Layout, centre=ZONE, piles=list_of(_ZONES)),
        lift=Form(four_alike.Lift, (_BY, Field("pile", pile_number()))),
        drop=Form(four_alike.Drop, (_BY,)),
        swap=Form(
            four_alike.Swap, (_BY, Field("cards", any_cards), Field("for", any_cards, attribute="taken"))
        ),
        done=Form(four_alike.Done, (_BY, _CARDS)),
        call=Form(four_alike.Call, (_BY,)),
        timeout=Form(four_alike.Timeout),
    )


def _vandtia() -> Notation:
    return Notation(
        layout(
            vandtia.Layout,
            hands=_ZONES,
            up=_ZONES,
            down=_ZONES,
            stock=ZONE,
            pile=ZONE,
            burned=ZONE,
            turn=or_null(SEAT),
        ),
        swap=Form(vandtia.Swap, (_BY, _CARDS, Field("for", cards(), attribute="taken"))),
        lay=Form(vandtia.Lay, (_BY, _CARDS, Field("to", SEAT))),
        play=Form(vandtia.Play, (_BY, _CARDS, _STANDS)),
        chance=Form(vandtia.Chance, (_BY, _MAYBE_UNREAD)),
        blind=Form(vandtia.Blind, (_BY, _CARDS)),
        pickup=Form(vandtia.Pickup, (_BY,)),
    )


NOTATIONS = {speed.GAME.name: _speed(), four_alike.GAME.name: _four_alike(), vandtia.GAME.name: _vandtia()}


def read_move(game: str, value: object, names: Names) -> Move:
    """A move of the named game, from its JSON object."""
    return NOTATIONS[game].read_move(value, names)


def write_layout(game: str, layout: object, names: Names) -> object:
    """A position of the named game, as its JSON object."""
    return NOTATIONS[game].position.write(layout, names)


def write_move(game: str, move: Move, names: Names) -> dict[str, object]:
    """A move of the named game, as its JSON object."""
    return NOTATIONS[game].write_move(move, names)
