"""`cardref detect`: lists the cards in photos and videos."""

from pathlib import Path
from typing import Annotated

import typer

from cardref.commands import flags
from cardref.errors import InputError
from vision.errors import VisionError


def detect(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Photos, videos, or folders of photos.")
    ],
    as_json: flags.Json = False,
    draw: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save pictures with the cards marked.")
    ] = None,
    model: flags.Model = None,
    letters: flags.Letters = None,
    data: flags.Data = None,
) -> None:
    """List the cards in photos or videos."""
    from cardref.commands.findings import findings
    from vision.photos import photos_in

    detector, faults = flags.detectors(model, letters, data).open(), []
    paths = [path for file in files for path in (photos_in(file) if file.is_dir() else [file])]
    for path in paths:
        try:
            for finding in findings(path, detector):
                typer.echo(finding.json() if as_json else finding.line())
                if draw:
                    finding.draw(draw)
        except VisionError as error:  # one bad file does not cost the rest of a batch
            faults.append(str(error))
    if faults:
        raise InputError(" ".join(faults))
