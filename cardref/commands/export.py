"""`cardref export`: writes a recorded match as a record or an annotated video."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardref.commands import flags
from cardref.errors import InputError, file_errors
from cardref.terminal import note


def export(
    match: flags.MatchId,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="A new .json or .mp4 file, not standard output."),
    ] = None,
    revision: flags.RevisionNumber = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the record, which is the default.")] = False,
    data: flags.Data = None,
) -> None:
    """Write a match as a record for `cardref judge`, or as a video with its verdicts."""
    archive = flags.open_archive(data)
    record = json.dumps(archive.revision(match, revision).record)
    if out is None:
        typer.echo(record)
        return
    if as_json or out.suffix.lower() not in (".json", ".jsonl", ".mp4"):
        raise InputError("--out takes a name that ends in .json or .mp4, and does not go with --json.")
    if out.suffix.lower() == ".mp4":
        import cv2

        from cardref.archive.annotated import write_annotated
        from cardref.commands.progress import progress_bars

        cv2.setNumThreads(1)
        with progress_bars() as bars:
            bar = bars.add_task("Exporting")
            write_annotated(
                archive, match, out, revision, lambda t, end: bars.update(bar, completed=t, total=end)
            )
    else:
        with file_errors(), out.open("x", encoding="utf-8") as file:
            file.write(record + "\n")
    note(f"Wrote {out}.")
