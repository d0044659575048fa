"""Compares what the referee made of a game with the truth.

Moves are paired in order, when the called time is within 1.5 s of the true span from `t` to `t_visible`.
A true `??` counts as read and credited whatever is called for it, and the card that covers it may be unsure.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

Record = dict[str, Any]
Pairs = list[tuple[Record, Record]]
TOLERANCE_S = 1.5
UNSCORED = ("lift", "drop", "draw", "show", "timeout", "call")


def called_moves(record: Record) -> list[Record]:
    """Each move with its ruling, and whether that is a foul."""
    pairs = zip(record["moves"], record["rulings"], strict=True)
    return [move | ruling | {"foul": ruling["ruling"] not in ("ok", "unsure")} for move, ruling in pairs]


def score(truth: Record, record: Record, whistled: Sequence[Record] = (), since: float = 0) -> Counter[str]:
    """`whistled` is every foul that was shown, if only for a moment.

    Before `since`, only false fouls count. `false` is the sum of `false_at_end`, `withdrawn` and
    `false_lifts`. Lifts are scored only as fouls, and must name the right player.
    """
    all_true, all_called = called_moves(truth), called_moves(record)
    true_moves, called = ([m for m in moves if m["do"] not in UNSCORED] for moves in (all_true, all_called))
    _stretch_unseen(true_moves)
    pairs = _pair(truth["game"], true_moves, called)
    counterpart = {id(true): call for true, call in pairs}
    paired = {id(call) for _, call in pairs}

    counts = Counter(games=1, winners=int(truth["winner"] == record["winner"]))
    for true in true_moves:
        call = counterpart.get(id(true))
        if true["t"] < since:
            continue
        read = _unseen(true) or (call is not None and _content(true) == _content(call))
        credited = _unseen(true) or (read and true.get("by") in (None, call.get("by")))
        counts.update(moves=1, read=int(read), credited=int(credited), fouls=int(true["foul"]))
        if call:
            excused = true["foul"] or _unseen(true) or true.get("covers_unseen")
            counts.update(caught=int(true["foul"] and call["foul"]))
            counts.update(unsure=int(call["ruling"] == "unsure" and not excused))
    counts["invented"] = sum(id(call) not in paired and call["t"] >= since for call in called)
    counts["false_at_end"] = sum(c["foul"] for c in called) - sum(t["foul"] and c["foul"] for t, c in pairs)

    true_lifts, lifts = (
        [m for m in ms if m["foul"] and m["do"] in UNSCORED] for ms in (all_true, all_called)
    )
    lift_pairs = [(true, call) for true, call in _align(true_lifts, lifts) if true["by"] == call.get("by")]
    made, caught = (
        sum(true["t"] >= since for true in each) for each in (true_lifts, [true for true, _ in lift_pairs])
    )
    counts.update(fouls=made, caught=caught, lift_fouls=made, lifts_caught=caught)
    counts["false_lifts"] = len(lifts) - len(lift_pairs)
    counts["withdrawn"] = len(withdrawn(whistled, [call for call in all_called if call["foul"]]))
    counts["false"] = counts["false_at_end"] + counts["withdrawn"] + counts["false_lifts"]
    return counts


def withdrawn(whistled: Sequence[Record], upheld: Sequence[Record]) -> list[Record]:
    """The fouls that were shown and are no longer. One whose time or wording was only amended is upheld."""

    def same(one: Record, other: Record) -> bool:
        ours, theirs = (
            set(f"{move.get('cards', '')} {move.get('for', '')}".split()) for move in (one, other)
        )
        # A run of cards is timed by its last.
        within_s = TOLERANCE_S * max(1, len(theirs - ours) + 1)
        return abs(one["t"] - other["t"]) <= within_s and bool(ours & theirs or ours == theirs)

    gone: list[Record] = []
    for foul in whistled:
        if not any(same(foul, other) for other in (*upheld, *gone)):
            gone.append(foul)
    return gone


def _unseen(move: Record) -> bool:
    return "??" in move.get("cards", "").split()


def _content(move: Record) -> tuple[object, ...]:
    cards = move.get("cards", "").split()
    named = cards if move["do"] in ("flip", "race") else set(cards)
    return move["do"], named, set(move.get("for", "").split()), move.get("pile")


def _stretch_unseen(moves: list[Record]) -> None:
    """Nobody can know of a card that never shows until the next one on its pile does."""
    for number, move in enumerate(moves):
        if _unseen(move):
            for later in moves[number + 1 :]:
                if later.get("pile") in (move.get("pile"), None) and not _unseen(later):
                    move["t_visible"], later["covers_unseen"] = later["t_visible"], True
                    break


def _pair(game: str, true_moves: list[Record], called: list[Record]) -> Pairs:
    """Order means nothing between Speed's two piles, or between the players of four alike."""
    pairs: Pairs = []
    if game == "speed":
        for pile in (1, 2, None):
            pairs += _align(*([m for m in moves if m.get("pile") == pile] for moves in (true_moves, called)))
        return pairs

    def unpaired(moves: list[Record]) -> list[Record]:
        taken = {id(move) for pair in pairs for move in pair}
        return [move for move in moves if id(move) not in taken]

    if game == "four-alike":
        for player in dict.fromkeys(move.get("by") for move in true_moves):
            own = _align([move for move in true_moves if move.get("by") == player], unpaired(called))
            pairs += [(true, call) for true, call in own if _content(true) == _content(call)]
    return pairs + _align(unpaired(true_moves), unpaired(called))


def _align(true_moves: Sequence[Record], called: Sequence[Record]) -> Pairs:
    """The chain of pairs, in order, with most moves read; then most pairs, seen and near in time."""
    chains: list[tuple[float, int, int, Pairs]] = [(0, -1, -1, [])]
    for row, true in enumerate(true_moves):
        for column, call in enumerate(called):
            if true["t"] - TOLERANCE_S <= call.get("t", math.inf) <= true["t_visible"] + TOLERANCE_S:
                worth, *_, pairs = max(
                    (c for c in chains if c[1] < row and c[2] < column), key=lambda c: c[0]
                )
                worth += 1000 * (_content(true) == _content(call)) + (0.5 if _unseen(true) else 1)
                chains.append((worth - abs(true["t"] - call["t"]) / 100, row, column, [*pairs, (true, call)]))
    return max(chains, key=lambda chain: chain[0])[3]
