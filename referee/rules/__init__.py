"""The rulebook, as pure functions over frozen positions. docs/rules.md has the rules by number.

    >>> from referee.rules import explain, parse_cards, speed
    >>> position = speed.start(speed.Options.parse(["preset=match"]))
    >>> ruling, position = speed.judge(position, speed.Flip(parse_cards("4C QH")))
    >>> ruling, position = speed.judge(position, speed.Play(by=1, cards=parse_cards("9D"), pile=1))
    >>> ruling.code.value, ruling.accepted
    ('not-adjacent', False)
    >>> explain(ruling, ["Ann", "Bo"]).sentence
    'Bo played 9♦ on a queen; only a jack or a king fits.'

Cards. `Card(rank, suit)` prints as `10H`, and `.pretty` as `10♥`; `parse_card` and `parse_cards` read every
spelling. A `Zone` is a tuple of `Card | Unseen`, top first. Lay out `UNSEEN` or `unseen(5)`, but test with
`isinstance`: unseen cards in a hand differ in their denials. Seats and piles are numbered from 0.

Games. `speed`, `four_alike` and `vandtia` each have `Options`, `Layout` (the cards on a table), `Position`,
their moves, `start(options, players, layout=None)` and `judge(position, move) -> (ruling, position)`.
`GAMES` and `find_game` give the same by name, and this package's `judge` takes any game's position.
Every position has `status`, `winner`, `turn`, `tops`, `left` and `scores`.

Rulings. A `Ruling` has a `code`, its `move`, `facts` and `events`. It is `accepted` if the move took effect;
otherwise the position comes back as the same object. `explain(ruling, names)` gives the `sentence`, the
`advice` on what to do now and the `announcements`; `announce(event, names)` words a single event.

Options. `Options.parse(["KEY=VALUE", ...])` reads a command line, `Options.read(mapping)` a record, and
`options.write()` writes one. `model_fields`, `choices(name)` and `presets` describe them for a form.

Errors. A foul is a ruling. `MalformedError`, with a one-line message, is for what cannot be judged: a bad
card or option, or an impossible layout. `referee.records` reads and writes moves, rulings and records.
"""

from referee.rules import four_alike, speed, vandtia
from referee.rules.cards import (
    DECK,
    UNSEEN,
    Card,
    Cards,
    Rank,
    Suit,
    Unseen,
    Zone,
    parse_card,
    parse_cards,
    unseen,
    write_cards,
)
from referee.rules.errors import MalformedError
from referee.rules.game import Game, Position
from referee.rules.moves import Move, Resync, Show
from referee.rules.options import GameOptions
from referee.rules.registry import GAMES, find_game, judge
from referee.rules.rulings import Code, Event, EventKind, Facts, Ruling, Status
from referee.rules.seats import Seat
from referee.rules.wording import Explanation, announce, explain

__all__ = [
    "DECK",
    "GAMES",
    "UNSEEN",
    "Card",
    "Cards",
    "Code",
    "Event",
    "EventKind",
    "Explanation",
    "Facts",
    "Game",
    "GameOptions",
    "MalformedError",
    "Move",
    "Position",
    "Rank",
    "Resync",
    "Ruling",
    "Seat",
    "Show",
    "Status",
    "Suit",
    "Unseen",
    "Zone",
    "announce",
    "explain",
    "find_game",
    "four_alike",
    "judge",
    "parse_card",
    "parse_cards",
    "speed",
    "unseen",
    "vandtia",
    "write_cards",
]
