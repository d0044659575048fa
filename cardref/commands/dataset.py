"""`cardref dataset`: writes synthetic scenes as a YOLO data set."""

from pathlib import Path
from typing import Annotated

import typer

from cardref.commands import training
from cardref.terminal import printable


def dataset(
    out: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or one that this command began.")],
    count: Annotated[
        int, typer.Option(min=10, max=1_000_000, help="How many scenes. A tenth are for validation.")
    ] = 1000,
    size: Annotated[int, typer.Option(min=128, max=736, help="A scene's side, in pixels.")] = 640,
    seed: Annotated[int, typer.Option(help="The same seed and art give the same scenes.")] = 0,
    art: training.ExtraArt = None,
) -> None:
    """Write synthetic scenes as a YOLO data set. Run it again to go on, or to add more."""
    import cv2

    from vision.labelled.synthetic import SHEET, write_dataset
    from vision.scenes.art import Art
    from vision.training.recipe import Recipe
    from vision.workfolder import Workfolder

    cv2.setNumThreads(1)
    with training.file_errors(), training.stages() as progress:
        gathered = Art.gather(art or [], without=Recipe.shipped().held_out)
        Workfolder(out, "dataset", {"seed": seed, "size": size, "art": training.resolved(art)}).claim()
        for done in write_dataset(out, gathered, count, size, seed):
            progress("scenes", done, count)
    typer.echo(printable(f"The data set is {out / 'data.yaml'}. Look at {out / SHEET}."))
