"""`cardref train`: trains a detector on synthetic scenes, or fine-tunes one on labelled photos."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cardref.commands import training
from cardref.detectors import need_torch
from cardref.errors import InputError, file_errors
from cardref.terminal import note, printable

_TUNING_STEPS = 3000


class Network(StrEnum):
    FINDER = "finder"
    READER = "reader"


def train(
    out: Annotated[Path, typer.Argument(metavar="DIR", help="Where the detector and its checkpoints go.")],
    photos: Annotated[
        list[Path] | None,
        typer.Option(metavar="SET", help="Fine-tune on this YOLO or Roboflow export. May be repeated."),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The detector to fine-tune. [default: the shipped one]")
    ] = None,
    art: training.ExtraArt = None,
    recipe: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings. [default: those that ship]")
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=1, help=f"How long to fine-tune. [default: {_TUNING_STEPS}]")
    ] = None,
    only: Annotated[Network | None, typer.Option(help="Train one of the two networks.")] = None,
    threads: training.Threads = 1,
) -> None:
    """Train a detector, or fine-tune one. Run it again to go on after an interruption."""
    if not photos and (model or steps):
        raise InputError("--model and --steps are for fine-tuning. Give the labelled photos with --photos.")
    need_torch()

    from cardref.commands.train_photos import FineTuning
    from vision.networks import SHIPPED
    from vision.scenes.art import Art
    from vision.training.recipe import NETWORKS, Recipe
    from vision.workfolder import Workfolder, write_whole

    plan = Recipe.load(recipe) if recipe else Recipe.shipped()
    start, networks = model or SHIPPED, [only.value] if only else NETWORKS
    if photos:
        plan = plan.for_tuning(steps or _TUNING_STEPS)
    trained = set()
    with file_errors(), training.stages() as progress:
        gathered = Art.gather(art or [], without=plan.held_out)
        sources = {"art": art, "photos": photos, "model": [model] if model else []}
        settings = {name: training.resolved(paths) for name, paths in sources.items()} | plan.settings()
        folder = Workfolder(out, "train", settings)
        tuning = FineTuning(photos, start, progress) if photos else None
        folder.claim()
        for name in NETWORKS:
            if name not in networks and not (out / f"{name}.onnx").exists():
                write_whole(out / f"{name}.onnx", (start / f"{name}.onnx").read_bytes())
                note(f"The {name} is a copy of the one in {start}, until you train it.")

        def report(network: str, done: int, steps: int, loss: float) -> None:
            trained.add(network)
            progress(network, done, steps, loss)

        if tuning:
            lines = tuning.run(plan, gathered, out, report, threads, networks)
        else:
            from vision.training.run import train_detector

            train_detector(plan, art or [], out, report, threads, networks)
            lines = []
    if not trained:
        lines.append(
            f"It had already finished. To go on, raise {'--steps' if photos else 'the steps in the recipe'}."
        )
    typer.echo("\n".join(map(printable, [*lines, f"The detector is in {out}. Use it with --model."])))
