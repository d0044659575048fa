"""Puts observations to the referee, and tabulates how it did."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from benchmarks.scoring import Record
from referee.calls import Verdict
from referee.match import Match
from referee.records import write_move
from referee.rules import find_game
from vision.sightings import Observation

COLUMNS = ("games", "winners", "moves", "read", "credited", "unsure", "invented", "fouls", "caught", "false")
OF_MOVES = ("read", "credited", "unsure", "invented")


def referee(observations: Iterable[Observation], truth: Record) -> tuple[Record, list[Record]]:
    """The record, and every foul that was shown on the way. The referee is told the names and the options."""
    game = truth["game"]
    match = Match(game, truth["players"], find_game(game).options.read(truth["options"]))
    whistled, shown = {}, None
    for observation in observations:
        match.observe(observation)
        if match.calls is not shown:
            shown = match.calls
            for call in shown:
                if call.verdict in (Verdict.FOUL, Verdict.TOO_LATE):
                    whistled[call.t, call.ruling.move] = None
    match.finish()
    return match.record(), [write_move(game, move, match.players) | {"t": t} for t, move in whistled]


class Report:
    """Totals by game, and within each by difficulty."""

    def __init__(self) -> None:
        self.totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        print(" " * 24, *(f"{column:>8}" for column in COLUMNS))

    def add(self, truth: Record, counts: Counter[str], name: str | None = None) -> None:
        """A game with a name gets a line of its own."""
        if name:
            print(f"{name:24}", *(f"{counts[column]:8}" for column in COLUMNS), flush=True)
        for group in (f"{truth['game']}, {truth['film']['difficulty']}", f"{truth['game']}, all", "total"):
            self.totals[group].update(counts)

    def close(self) -> None:
        total = self.totals.pop("total", Counter())
        for group, counts in (*sorted(self.totals.items()), ("total", total)):
            cells = (
                f"{counts[c] / max(1, counts['moves']):8.1%}" if c in OF_MOVES else f"{counts[c]:8}"
                for c in COLUMNS
            )
            print(f"{group:24}", *cells)
        print(
            f"False fouls: {100 * total['false'] / max(1, total['games']):.1f} in 100 games; "
            f"{total['withdrawn']} of the {total['false']} were shown and then withdrawn."
        )
        if total["lift_fouls"]:
            print(f"Two piles in hand, of these: {total['lifts_caught']} of {total['lift_fouls']} caught.")
