from referee.rules import parse_card, vandtia
from referee.watchers.vandtia.mending import force


def test_a_misread_swap_never_leaves_more_copies_of_a_card_than_there_are_decks():
    ace, nine = parse_card("AC"), parse_card("9D")
    position = vandtia.GAME.start(vandtia.Options(decks=2), 2, None)
    for _ in range(3):
        position = force(position, vandtia.Swap(0, (ace,), (nine,)))
    assert position.players[0].up.count(ace) == 1
