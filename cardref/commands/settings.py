"""`cardref settings`: prints and changes what is stored about video."""

import json
from typing import Annotated

import typer

from cardref.commands import flags
from cardref.terminal import printable


def settings(
    keep_video: Annotated[
        str | None, typer.Option(metavar="yes|no", help="Whether video of matches may be kept.")
    ] = None,
    video_budget_gb: Annotated[float | None, typer.Option(help="No more video is kept than this.")] = None,
    delete_video_after_days: Annotated[
        int | None, typer.Option(help="Delete older video, now and from now on. 0 is never.")
    ] = None,
    as_json: flags.Json = False,
    data: flags.Data = None,
) -> None:
    """Print the stored settings, or change those about video."""
    archive = flags.open_archive(data)
    given = {
        "keep_video": keep_video,
        "video_budget_gb": video_budget_gb,
        "delete_video_after_days": delete_video_after_days,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    if delete_video_after_days == 0:
        stored = archive.change_settings(**{**changes, "delete_video_after_days": None})
    else:
        stored = archive.change_settings(**changes) if changes else archive.settings()
    values = stored.model_dump() | {"video_used_gb": round(archive.shelf.used() / 1e9, 3)}
    rows = (printable(f"{name}: {json.dumps(value, ensure_ascii=False)}") for name, value in values.items())
    typer.echo(json.dumps(values) if as_json else "\n".join(rows))
