"""The referee's doubts and remarks in English, by their codes. What it says of a move is in `rules`."""

SOMEBODY = "Somebody"

DOUBTS = {
    "unread": "A card could not be read.",
    "misread": "The referee may have misread a card, so play goes on.",
    "joined": "The referee did not see the start, so the cards left may be fewer.",
    "missed": "The referee may have missed a card, so play goes on.",
    "player": "The referee could not see whose move that was, so play goes on.",
}

REMARKS = {
    "stuck": ("Nobody has played for a while.", "If nobody can, turn up two new cards, or show your hands."),
    "show": ("Show your cards.", "Hold them up to the camera, over the table."),
    "seats": (
        "The deal does not match the number of players.",
        "Check the names, and that every card is in view.",
    ),
    "buried-burn": ("That is the fourth of its kind in the pile, so the pile burns.", "Put it aside."),
    "not-swept": ("The pile has burnt, but is still there.", "Put the burnt cards aside."),
    "took-burnt": ("{player} picked up a pile that had burnt.", "Put those cards aside."),
    "swept-unburnt": ("The pile was put aside, but it had not burnt.", "Put it back."),
    "for-places": ("The others may play on for places.", "To do so, choose it on the page."),
    "spare-card": ("There are five cards in the centre.", "Whoever gave one must take one."),
    "short-centre": ("There are only three cards in the centre.", "Whoever took one must give one."),
    "two-piles-up": ("Two of {player}'s piles are off the table.", "Only one may be held at a time."),
}
