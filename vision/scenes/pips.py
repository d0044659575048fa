"""Where the large pips of a number card stand."""

from random import Random

Place = tuple[float, float]  # from the middle of the card: -1 to 1 across it, and down it


def pip_places(count: int, rng: Random) -> list[Place]:
    """As nearly every maker has them, from one pip to ten."""

    def sides(*rows: float) -> list[Place]:
        return [(x, y) for y in rows for x in (-1, 1)]

    def middle(*rows: float) -> list[Place]:
        return [(0, y) for y in rows]

    three_rows, four_rows = sides(-1, 0, 1), sides(-1, -1 / 3, 1 / 3, 1)
    between = rng.uniform(0.42, 0.55)
    layouts = {
        1: middle(0),
        2: middle(-1, 1),
        3: middle(-1, 0, 1),
        4: sides(-1, 1),
        5: sides(-1, 1) + middle(0),
        6: three_rows,
        7: three_rows + middle(-between if rng.random() < 0.9 else 0),
        8: three_rows + middle(-between, between) if rng.random() < 0.75 else four_rows,
        9: four_rows + middle(0 if rng.random() < 0.85 else -2 / 3),
        10: four_rows + middle(-2 / 3, 2 / 3),
    }
    return layouts[count]
