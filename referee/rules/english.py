"""Everything that the referee says about a move, in English.

A sentence may name the move's `{by}`, `{to}`, `{cards}`, `{taken}` and `{pile}`, and the ruling's `{player}`,
`{card}`, `{top}`, `{fitting}` and `{lower}` (what fits though it is below the top). Most entries are a pair:
what happened, and what to do now.
"""

from referee.rules import four_alike, speed, vandtia
from referee.rules.cards import Rank
from referee.rules.moves import Move, Resync, Show
from referee.rules.rulings import Code, Detail, EventKind

AND, OR = "and", "or"
NOTHING = "nothing"
UNREAD = "an unread card"
STANDS = "Play went on, so it stays."

RANKS = {rank: f"a {rank}" for rank in Rank} | {
    Rank.EIGHT: "an 8",
    Rank.JACK: "a jack",
    Rank.QUEEN: "a queen",
    Rank.KING: "a king",
    Rank.ACE: "an ace",
}

LEGAL: dict[type[Move], str] = {
    Show: "{by} showed {cards}.",
    Resync: "The referee took a new look at the table.",
    speed.Play: "{by} played {cards} on pile {pile}.",
    speed.Race: "{cards} reached pile {pile} at the same time.",
    speed.Flip: "{cards} were turned up.",
    speed.Draw: "{by} drew a card.",
    speed.Deal: "The cards were dealt again.",
    four_alike.Lift: "{by} lifted pile {pile}.",
    four_alike.Drop: "{by} put the pile down.",
    four_alike.Swap: "{by} swapped {cards} for {taken}.",
    four_alike.Done: "{by} laid {cards} aside.",
    four_alike.Call: "{by} called Stress.",
    four_alike.Timeout: "Nobody has swapped for a while.",
    vandtia.Swap: "{by} put {cards} face up and took {taken}.",
    vandtia.Lay: "{by} laid {cards} on {to}'s face-up cards.",
    vandtia.Play: "{by} played {cards}.",
    vandtia.Chance: "{by} took a chance and got {cards}.",
    vandtia.Blind: "{by} turned over {cards}.",
    vandtia.Pickup: "{by} did not play a card.",
}

_CHECK = "Check the cards on the table."

FOULS: dict[Code, tuple[str, str]] = {
    Code.GAME_OVER: ("The game is already over.", "Start a new game."),
    Code.OPTION_OFF: ("That is not allowed with these house rules.", "Take it back."),
    Code.WRONG_PHASE: ("The game has not started yet.", "Wait for the start."),
    Code.PLAYER_OUT: ("{player} is already out and has no cards.", "The others play on."),
    Code.NO_PILE: ("{by} is not holding a pile.", "Lift a pile first."),
    Code.TWO_PILES: ("{by} is already holding pile {pile}.", "Put it down before lifting another."),
    Code.PILE_DONE: ("{by}'s pile {pile} is already finished.", "Leave it, and lift another."),
    Code.CENTRE_COUNT: (
        "{by} gave {cards} and took {taken}; the centre must keep four cards.",
        "Put things back, then swap one for one.",
    ),
    Code.ONE_AT_A_TIME: ("{by} must move one card at a time.", "Put things back and try again with one."),
    Code.MIXED_RANKS: (
        "{by} laid {cards} together, but they are not alike.",
        "Take them back and choose one kind.",
    ),
    Code.OUT_OF_TURN: ("It is {player}'s turn, not {by}'s.", "Take it back and let {player} play."),
    Code.EMPTY_STOCK: ("{by} cannot draw; the stock is empty.", "Go on without drawing."),
    Code.HAND_LIMIT: ("{by} already holds five cards.", "Put the card back on the stock."),
    Code.WRONG_SOURCE: (
        "{by} must play the hand first, then the face-up cards, and last the face-down ones.",
        "Put the cards back.",
    ),
    Code.NOT_HELD: ("{player} does not have {card} there.", _CHECK),
    Code.DUPLICATE_CARD: ("{card} has already been seen somewhere else.", "Check the card, and the deck."),
    Code.NOT_IN_CENTRE: (
        "{by} reached for {card}, but it is not in the centre.",
        "Keep {cards} and choose again.",
    ),
    Code.REFILL_FIRST: ("{player} has fewer than five cards.", "Fill the hand first."),
    Code.EMPTY_PILE: ("The pile is empty, so anything fits.", "{by} plays a card."),
    Code.CAN_PLAY: ("{player} can still play {card}.", "Put things back and play a card."),
    Code.MUST_CHANCE: ("{by} must take a chance before picking up.", "Try the top card of the stock."),
    Code.WRONG_OPENER: (
        "{by} opened with {cards}, but {player}'s {card} comes before that.",
        "Take it back; the lowest card opens.",
    ),
    Code.TOO_LATE: ("{player} got there just before {by}.", "Bad luck! Take {cards} back."),
    Code.NOT_ADJACENT: ("{by} played {cards} on {top}; only {fitting} fits.", "Take {cards} back."),
    Code.TOO_LOW: (
        "{by} played {cards}, which is lower than {top}; of the lower cards, only {lower} fits.",
        "Take {cards} back.",
    ),
    Code.NOT_FOUR_ALIKE: ("{by} laid {cards} aside, but that is not four alike.", "Pick the pile up again."),
    Code.FALSE_CALL: ("{by} called Stress, but pile {pile} is not four alike.", "Play on."),
    Code.UNPROVEN_CALL: (
        "{by} called Stress, but some cards have not been seen.",
        "Show every pile and call again.",
    ),
    Code.NO_MATCH: ("{to} has no face-up card like {cards}.", "Take {cards} back."),
    Code.MUST_STACK: (
        "{by} already has a card like {cards} face up.",
        "Undo the swap and lay it on that card.",
    ),
    Code.NO_PLACE: ("{by} has no free place for {cards}.", "Undo the swap."),
    Code.BANNED_FINISH: ("{by} may not go out on {cards}.", "Take {cards} back."),
}

# Where one kind of move needs other words than FOULS has.
MOVE_FOULS: dict[tuple[type[Move], Code], tuple[str, str]] = {
    (speed.Race, Code.NOT_ADJACENT): (
        "{cards} both miss {top}; only {fitting} fits.",
        "Take both cards back.",
    ),
    (speed.Flip, Code.NOT_HELD): ("{card} is not among the cards to turn up.", _CHECK),
    (speed.Draw, Code.OPTION_OFF): ("Draws are not recorded; a hand counts as refilled at once.", "Play on."),
    (speed.Deal, Code.OPTION_OFF): ("Dealing again in mid-round is not allowed.", "Finish the round."),
    (four_alike.Timeout, Code.OPTION_OFF): ("There is no time limit in this game.", "Play on."),
    (vandtia.Swap, Code.WRONG_PHASE): ("{by} may not swap once the first card is played.", "Undo the swap."),
    (vandtia.Lay, Code.OPTION_OFF): (
        "{by} may not lay off there once the first card is played.",
        "Take {cards} back.",
    ),
    (vandtia.Chance, Code.OPTION_OFF): (
        "Taking a chance is not allowed.",
        "Play a card or pick up the pile.",
    ),
    (vandtia.Chance, Code.NOT_HELD): ("{card} is not the top card of the stock.", _CHECK),
    (vandtia.Pickup, Code.WRONG_SOURCE): ("{by} has only face-down cards left.", "Turn one of them over."),
}

DETAILS: dict[Detail, tuple[str, str]] = {
    Detail.BETWEEN_ROUNDS: ("The round is over.", "Deal again."),
    Detail.BY_COUNTING: (
        "Counting the cards shows that {fitting} can still be played.",
        "Put things back and look again.",
    ),
    Detail.EMPTY_HAND: ("{by} has no card in hand to play.", "Draw from the stock first."),
    Detail.NOT_ASIDE: (
        "{by} called Stress, but pile {pile} is not laid aside.",
        "Lay every pile aside first.",
    ),
    Detail.HELPED: (
        "{by} played a banned card in this turn, and so may not go out in it.",
        "Take {cards} back.",
    ),
    Detail.PASSED: ("{by} passed.", ""),
}

EVENTS: dict[EventKind, str] = {
    EventKind.WIN: "{player} wins!",
    EventKind.HINDSIGHT: "{player} held a card earlier that should have been played.",
    EventKind.STALEMATE: "Stalemate: nobody can ever play again.",
    EventKind.DEADLOCK: "Nobody can play. Turn up two new cards.",
    EventKind.REBUILD: "The cards under the tops were shuffled into a new reserve.",
    EventKind.REPLAY: "Both cards fit. Take them back and try again.",
    EventKind.ROUND: "{player} wins the round. Deal again.",
    EventKind.COMPLETE: "{player} has four alike.",
    EventKind.FORCED_SWAP: "Everybody must swap a card now.",
    EventKind.SWAP_MISSED: "{player} did not swap in time.",
    EventKind.BURN: "The pile burns.",
    EventKind.INSERT: "{player} slipped in out of turn with a matching card.",
    EventKind.PICKUP: "{player} picks up the pile.",
    EventKind.OUT: "{player} is out.",
    EventKind.LOSER: "{player} is the last one with cards.",
}
