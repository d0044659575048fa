"""What the commands that make data, train and measure have in common."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardref.terminal import note

if TYPE_CHECKING:
    from vision.evaluation.exam import Change
    from vision.labelled.examples import LabelledSet

ExtraArt = Annotated[
    list[Path] | None,
    typer.Option("--art", metavar="DIR", help="More decks, textures, fonts or hands. May be repeated."),
]
Threads = Annotated[int, typer.Option(min=1, max=256, help="Processor threads to use.")]


def resolved(paths: Sequence[Path] | None) -> list[Path]:
    return [path.resolve() for path in paths or []]


def share(value: float | None) -> str:
    return "-" if value is None else f"{value:.4f}"


def before_and_after(title: str, change: Change) -> str:
    before, after = change.before, change.after
    return (
        f"{title}: recall {share(before.recall)} -> {share(after.recall)}, "
        f"precision {share(before.precision)} -> {share(after.precision)}"
    )


@contextmanager
def stages() -> Iterator[Callable[..., None]]:
    """Gives `report(stage, done, total, loss=None)`: a bar for each stage, or a line for each tenth."""
    from cardref.commands.progress import progress_bars

    with progress_bars() as bars:
        tasks, tenths = {}, dict[str, int]()

        def report(stage: str, done: int, total: int, loss: float | None = None) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=total)
            remark = "" if loss is None else f", loss {loss:.3f}"
            bars.update(tasks[stage], completed=done, description=stage + remark)
            if bars.disable and done * 10 // total > tenths.get(stage, 0):
                tenths[stage] = done * 10 // total
                note(f"{stage}: {done} of {total}{remark}")

        yield report


def labelled_sets(paths: Sequence[Path]) -> list[LabelledSet]:
    from vision.labelled.sets import find_sets

    sets = [each for path in dict.fromkeys(paths) for each in find_sets(path)]
    if ignored := sorted({name for each in sets for name in each.ignored}):
        note(f"These classes are not cards, and are left out: {', '.join(ignored)}.")
    return sets
