"""Honest players for seeded games. They see all cards, and work out for themselves what is legal."""

from dataclasses import replace
from itertools import islice

from referee.rules import DECK, GAMES, UNSEEN, Code, Rank, Show, Status, four_alike, judge, speed, vandtia

OPENING = [3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 2, 10]
FREE_OPTIONS = {"target": [1, 10, 25], "forced_swap": [0, 20], "finish_ban": ["", "10", "2 10 A", "2 5 10 A"]}


def random_options(game, rng):
    model = GAMES[game].options
    return model.read(
        {name: rng.choice(model.choices(name) or FREE_OPTIONS[name]) for name in model.model_fields}
    )


class Dealer:
    def __init__(self, rng, decks=1):
        self.cards = iter(rng.sample(DECK * decks, len(DECK) * decks))

    def zone(self, size=None):
        return tuple(islice(self.cards, size))

    def zones(self, count, size):
        return tuple(self.zone(size) for _ in range(count))


def speed_layout(rng):
    dealer = Dealer(rng)
    return speed.Layout(hands=dealer.zones(2, 5), stocks=dealer.zones(2, 15), reserve=dealer.zone())


def shuffled(game, options, seats, rng):
    """The layout of a fresh deal, with every card named."""
    if game == "speed":
        return speed_layout(rng)
    if game == "four-alike":
        dealer = Dealer(rng)
        return four_alike.Layout(dealer.zone(4), tuple(dealer.zones(12 // seats, 4) for _ in range(seats)))
    table = options.table_cards
    dealer = Dealer(rng, decks=2 if options.decks == 2 or seats * (3 + 2 * table) > 52 else 1)
    return vandtia.Layout(*(dealer.zones(seats, size) for size in (3, table, table)), dealer.zone())


def deal(game, rng):
    """A deal under random options, as a position with every card known and one with none."""
    options = random_options(game, rng)
    seats = rng.choice(GAMES[game].players)
    if game == "vandtia" and options.decks == 1:
        seats = min(seats, 52 // (3 + 2 * options.table_cards))
    start = GAMES[game].start
    return start(options, seats, shuffled(game, options, seats, rng)), start(options, seats)


def honest_move(truth, rng):
    """A legal move in a position whose cards are all known."""
    return {"speed": _speed, "four-alike": _four_alike, "vandtia": _vandtia}[truth.game](truth, rng)


def honest_game(truth, rng, length):
    """The moves of an honest game, each with its ruling and the true position after it."""
    for _ in range(length):
        if truth.status.is_final:
            return
        ruling, truth = judge(truth, honest_move(truth, rng))
        assert ruling.code is Code.OK, ruling
        yield ruling, truth


def as_seen(ruling, rng):
    """A move as a camera would report it: no deal is seen, nor every card read."""
    move = ruling.move
    if isinstance(move, speed.Deal):
        return speed.Deal()
    picked_up = isinstance(move, vandtia.Chance) and any(event.kind == "pickup" for event in ruling.events)
    if (picked_up or isinstance(move, speed.Play)) and rng.random() < 0.1:
        return replace(move, cards=(UNSEEN,))
    return move


def _some(cards, rng):
    return tuple(rng.sample(cards, rng.randint(1, len(cards))))


def _speed(table, rng):
    if table.status is Status.ROUND_OVER:
        return speed.Deal(speed_layout(rng))
    by = rng.randrange(2)
    if table.hands[by] and rng.random() < 0.05:
        return Show(by, _some(table.hands[by], rng))
    plays = [
        speed.Play(seat, (card,), pile)
        for seat in range(2)
        for card in table.hands[seat]
        for pile, top in enumerate(table.tops)
        if top and (card.rank - top.rank) % 13 in (1, 12)
    ]
    draws = [speed.Draw(seat) for seat in range(2) if table.stocks[seat] and len(table.hands[seat]) < 5]
    if plays and rng.random() < 0.1:
        pile = rng.randrange(2)
        racing = {play.by: play.cards for play in plays if play.pile == pile}
        if len(racing) == 2:
            return speed.Race(racing[0] + racing[1], pile)
    if plays or draws:
        return rng.choice(plays + draws)
    if table.started and table.options.redeal and rng.random() < 0.05:
        return speed.Deal(speed_layout(rng))
    spare = table.reserve if len(table.reserve) > 1 else table.reserve + table.buried
    return speed.Flip(tuple(rng.sample(spare, 2)))


def _four_alike(table, rng):
    by = rng.randrange(len(table.players))
    player = table.players[by]
    if table.options.forced_swap and rng.random() < 0.02:
        return four_alike.Timeout()
    if not player.left:
        return four_alike.Call(by)
    if player.lifted is None:
        return four_alike.Lift(by, rng.choice([n for n in range(len(player.piles)) if n not in player.aside]))
    pile = player.piles[player.lifted]
    ranks = [card.rank for card in pile]
    if len(set(ranks)) == 1:
        return four_alike.Done(by, pile)
    spare, *_, keeper = sorted(pile, key=lambda card: (ranks.count(card.rank), card.rank))
    wanted = [card for card in table.centre if card.rank == keeper.rank]
    if wanted or rng.random() < 0.5:
        given = spare if wanted or rng.random() < 0.9 else keeper
        return four_alike.Swap(by, (given,), (rng.choice(wanted or table.centre),))
    return Show(by, _some(pile, rng)) if rng.random() < 0.1 else four_alike.Drop(by)


def _vandtia(table, rng):
    by = rng.choice([seat for seat in range(len(table.players)) if seat not in table.out])
    if rng.random() < (0.8 if table.turn is None else 0.2) and (
        extras := _moves_without_turn(table, by, rng)
    ):
        return rng.choice(extras)
    if table.turn is None:
        held = [(seat, card) for seat, player in enumerate(table.players) for card in player.hand]
        lowest = min(held, key=lambda entry: OPENING.index(entry[1].rank))
        by, card = lowest if table.options.opening == "lowest" else rng.choice(held)
        return vandtia.Play(by, (card,))
    return _take_turn(table, table.turn, rng)


def _take_turn(table, by, rng):
    player, options = table.players[by], table.options
    source = player.hand or player.up
    if not source:
        return vandtia.Blind(by, (rng.choice(player.down),))
    plays = [
        vandtia.Play(by, cards) for cards in _sets(table, by, source, rng) if _fits(table, cards[0].rank)
    ]
    if plays and (options.must_play or not table.pile.cards or rng.random() < 0.95):
        return rng.choice(plays)
    if table.stock and (
        options.chance == "required" or (options.chance == "optional" and rng.random() < 0.5)
    ):
        return vandtia.Chance(by, table.stock[:1])
    return vandtia.Pickup(by)


def _moves_without_turn(table, by, rng):
    player, options, opened = table.players[by], table.options, table.turn is not None
    moves = [Show(by, _some(player.hand, rng))] if player.hand and rng.random() < 0.2 else []
    for cards in _sets(table, by, player.hand, rng):
        for to, other in enumerate(table.players):
            allowed = (
                not opened or options.lay_anytime == "any" or (options.lay_anytime == "own" and to == by)
            )
            if allowed and any(card.rank == cards[0].rank for card in other.up):
                moves.append(vandtia.Lay(by, cards, to))
    if not opened and player.hand:
        given, (taken, *kept) = rng.choice(player.hand), rng.sample(player.up, len(player.up))
        ranks = {card.rank for card in kept}
        if not options.stack_equal if given.rank in ranks else len(ranks) < options.table_cards:
            moves.append(vandtia.Swap(by, (given,), (taken,)))
    elif opened and options.insert and table.pile.cards:
        sets = _sets(table, by, player.hand or player.up, rng)
        moves += [vandtia.Play(by, cards) for cards in sets if cards[0].rank == table.pile.top.rank]
    return moves


def _sets(table, by, source, rng):
    """Some cards of each rank, one fewer where all of them would be a forbidden finish."""
    options = table.options
    for rank in sorted({card.rank for card in source}):
        cards = _some([card for card in source if card.rank == rank], rng)
        barred = rank in options.banned_ranks or (options.ban_helpers and table.helped and table.turn == by)
        if barred and not table.stock and len(cards) == table.left[by]:
            cards = cards[1:]
        if cards:
            yield cards


def _fits(table, rank):
    printed = [card.rank for card in table.pile.cards]
    clear = 0 if table.options.transparent == "off" else int(table.options.transparent)
    values = list(printed)
    if table.pile.reset_height:
        values[-table.pile.reset_height] = Rank.TWO
    value = next((value for value in values if value != clear), clear if values else 0)
    fourth = table.options.fourth == "anywhere" and printed.count(rank) >= 3
    return rank >= value or rank in (2, 10, clear) or fourth
