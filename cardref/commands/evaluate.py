"""`cardref evaluate`: measures a detector on labelled photos."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cardref.commands import flags, training
from cardref.errors import InputError, file_errors


class Split(StrEnum):
    TRAIN = "train"
    VAL = "val"
    TEST = "test"


def evaluate(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="SET...", help="Folders with a truth.jsonl or data.yaml, or a folder of those."
        ),
    ],
    split: Annotated[Split | None, typer.Option(help="Only this part of a YOLO data set.")] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where the pictures go. [default: evaluation, in the data folder]"),
    ] = None,
    as_json: flags.Json = False,
    model: flags.Model = None,
    letters: flags.Letters = None,
    data: flags.Data = None,
) -> None:
    """Measure precision and recall on labelled photos."""
    from cardref.commands.evaluate_report import Report
    from vision.evaluation.run import Evaluation
    from vision.workfolder import Workfolder

    folder = out or flags.data_folder(data) / "evaluation"
    with file_errors():
        sets = [s for s in training.labelled_sets(paths) if split is None or s.split in (split, None)]
        if not sets:
            raise InputError(f"There is no {split} split in {', '.join(map(str, paths))}.")
        names = [each.name for each in sets]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"Two sets are called {twice[0]}. Evaluate them one at a time.")
        evaluation = Evaluation(flags.detectors(model, letters, data).open())
        Workfolder(folder, "evaluate", {}).claim()
        work = [(each.name, example) for each in sets for example in each.examples]
        with training.stages() as progress:
            for done, (name, example) in enumerate(work, 1):
                evaluation.add(name, example)
                progress("photos", done, len(work))
        report = Report(evaluation, folder)
        report.draw()
    typer.echo(report.json() if as_json else report.text())
