"""`cardref train`: trains a detector from synthetic scenes."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from cardref.errors import InputError


def train(
    out: Annotated[Path, typer.Argument(metavar="DIR", help="Where the detector and its checkpoints go.")],
    art: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="More decks, textures, fonts or hands. May be repeated."),
    ] = None,
    recipe: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings. [default: those that ship]")
    ] = None,
    threads: Annotated[int, typer.Option(min=1, help="Processor threads to use.")] = 1,
) -> None:
    """Train a detector. Run it again to go on after an interruption."""
    if not all(find_spec(name) for name in ("torch", "ultralytics", "onnx")):
        raise InputError(
            'Training needs more packages: run `pip install ".[train]"` in the project\'s folder.'
        )

    from cardref.commands.progress import progress_bars
    from vision.networks import SHIPPED
    from vision.training.recipe import Recipe

    settings = Recipe.load(recipe or SHIPPED / "recipe.toml")

    from vision.training.run import train_detector

    with progress_bars() as bars:
        courses = {"finder": settings.finder, "reader": settings.reader}
        tasks = {
            name: bars.add_task(name, total=course.steps, start=False) for name, course in courses.items()
        }

        def report(network: str, done: int, steps: int, loss: float) -> None:
            bars.start_task(tasks[network])
            bars.update(tasks[network], completed=done, description=f"{network}, loss {loss:.3f}")
            if bars.disable and (done % 500 == 0 or done == steps):
                typer.echo(f"{network}: step {done} of {steps}, loss {loss:.3f}", err=True)

        try:
            train_detector(settings, art or [], out, report, threads)
        except OSError as error:
            raise InputError(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.") from None
    typer.echo(f"The detector is in {out}. Use it with --model.")
