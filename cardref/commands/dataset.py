"""`cardref dataset`: writes synthetic scenes, or pictures from recorded matches, as a YOLO data set."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from cardref.commands import flags, training
from cardref.errors import InputError, file_errors
from cardref.terminal import note, printable


def dataset(
    out: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or one that this command began.")],
    count: Annotated[
        int, typer.Option(min=10, max=1_000_000, help="How many scenes. A tenth are for validation.")
    ] = 1000,
    size: Annotated[int, typer.Option(min=128, max=736, help="A scene's side, in pixels.")] = 640,
    seed: Annotated[int, typer.Option(help="The same seed and art give the same scenes.")] = 0,
    art: training.ExtraArt = None,
    matches: Annotated[
        list[str] | None,
        typer.Option(metavar="ID,ID", help="Use these recorded matches, or `all`, instead of scenes."),
    ] = None,
    data: flags.Data = None,
) -> None:
    """Write a YOLO data set: of synthetic scenes, to which a second run adds, or from recorded matches."""
    if matches:
        _from_matches(out, [each.strip() for given in matches for each in given.split(",")], data)
        return

    import cv2

    from vision.labelled.synthetic import SHEET, write_dataset
    from vision.scenes.art import Art
    from vision.training.recipe import Recipe
    from vision.workfolder import Workfolder

    cv2.setNumThreads(1)
    with file_errors(), training.stages() as progress:
        gathered = Art.gather(art or [], without=Recipe.shipped().held_out)
        Workfolder(out, "dataset", {"seed": seed, "size": size, "art": training.resolved(art)}).claim()
        for done in write_dataset(out, gathered, count, size, seed):
            progress("scenes", done, count)
    typer.echo(printable(f"The data set is {out / 'data.yaml'}. Look at {out / SHEET}."))


def _from_matches(out: Path, ids: list[str], data: Path | None) -> None:
    from cardref.archive.lessons import Lesson, lessons, write_lessons
    from vision.labelled.synthetic import SHEET
    from vision.workfolder import is_vacant

    archive = flags.open_archive(data)
    chosen = archive.matches() if "all" in ids else [archive.summary(each) for each in dict.fromkeys(ids)]
    usable = [match for match in chosen if match.has_video and match.has_log and match.state != "live"]
    if left_out := len(chosen) - len(usable) if usable else 0:
        note(f"{left_out} of the matches are left out: they have no video, or are being played.")
    if not usable:
        raise InputError("None of these matches has ended with its video kept. See `cardref settings`.")
    with file_errors(), training.stages() as progress:
        # Or a label that has been corrected since would stay beside its correction.
        if not is_vacant(out):
            raise InputError(f"{out} is not empty. Give a new folder.")

        def every() -> Iterator[Lesson]:
            for done, match in enumerate(usable, 1):
                yield from lessons(archive, match.id)
                progress("matches", done, len(usable))

        if not (count := write_lessons(out, every())):
            raise InputError("No card in these matches was both settled and clear in the video.")
    typer.echo(
        printable(f"{count} model-labelled pictures are in {out / 'data.yaml'}. Look at {out / SHEET}.")
    )
