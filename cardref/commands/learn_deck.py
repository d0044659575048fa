"""`cardref learn-deck`: adapts the detector to a deck, from pictures of it laid out in order."""

import json
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from cardref.commands import flags, training
from cardref.detectors import need_torch
from cardref.errors import InputError, file_errors
from cardref.terminal import printable

if TYPE_CHECKING:
    from vision.adapting.tiles import Tile
    from vision.detector import Detector
    from vision.training.deck import Verdict

_LAYOUT = "Lay each suit in a straight, even row from ace to king, and film it sharply from above."


def learn_deck(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Photos or a short video of the deck, a suit to a row, A to K."
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Put the result in a new folder, and do not install it."),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The detector to start from. [default: the one in use]")
    ] = None,
    steps: Annotated[int, typer.Option(min=1, help="How long to train.")] = 600,
    threads: training.Threads = 1,
    as_json: flags.Json = False,
    data: flags.Data = None,
) -> None:
    """Learn a deck that is misread. Every command then uses the result."""
    need_torch()

    from vision.workfolder import is_vacant

    detectors = flags.detectors(model, None, data)
    start, target, earlier = detectors.in_use, out or detectors.own, None
    with file_errors(), training.stages() as progress:
        if out and not is_vacant(out):
            raise InputError(f"{out} is not empty. Give a new folder.")
        tiles = _whole_deck(files, detectors.open(), progress)

        from vision.training import deck

        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".learning-", dir=target.parent) as scratch:
            draft = Path(scratch) / "model"
            verdict = deck.learn_deck(start, tiles, draft, steps, progress, threads)
            if not verdict.objection:
                earlier = _install(draft, target)
    typer.echo((_json if as_json else _text)(verdict, target, earlier, out is None))


def _whole_deck(files: Sequence[Path], detector: Detector, progress: Callable[..., None]) -> list[Tile]:
    """A gap may mean that the cards after it were miscounted, so all 52 must be there."""
    from vision.adapting.sources import laid_out_tiles, views
    from vision.lettering import CARDS
    from vision.photos import photos_in

    paths = [path for file in files for path in (photos_in(file) if file.is_dir() else [file])]
    tiles = []
    for done, path in enumerate(paths, 1):
        tiles += [tile for view in views(path) for tile in laid_out_tiles(view, detector)]
        progress("looking", done, len(paths))
    if not tiles:
        raise InputError(f"No row of cards in order was found. {_LAYOUT}")
    seen = {tile.corners[0].card for tile in tiles}
    if missing := [card for card in CARDS if card not in seen]:
        raise InputError(f"These cards were not found in their places: {' '.join(missing)}. {_LAYOUT}")
    return tiles


def _install(draft: Path, target: Path) -> Path | None:
    """Returns where the detector that was there is now kept."""
    from vision.workfolder import is_vacant

    earlier = None
    if not is_vacant(target):
        names = (target.with_name(f"{target.name}-{number}") for number in count(1))
        earlier = target.rename(next(name for name in names if not name.exists()))
    if target.exists():  # empty, but perhaps the current folder
        for file in draft.iterdir():
            file.rename(target / file.name)
    else:
        draft.rename(target)
    return earlier


def _json(verdict: Verdict, target: Path, earlier: Path | None, installing: bool) -> str:
    exams = {name: getattr(verdict, name) for name in ("this_deck", "other_decks", "learnt_decks")}
    figures = {
        name: e and {"before": e.before.figures(), "after": e.after.figures()} for name, e in exams.items()
    }
    return json.dumps(
        {
            **figures,
            "objection": verdict.objection,
            "model": None if verdict.objection else str(target),
            "installed": installing and not verdict.objection,
            "earlier_model": earlier and str(earlier),
        }
    )


def _text(verdict: Verdict, target: Path, earlier: Path | None, installing: bool) -> str:
    exams = {
        "This deck, in new views made from your pictures": verdict.this_deck,
        "Other decks, in rendered scenes": verdict.other_decks,
        "Decks learnt before": verdict.learnt_decks,
    }
    lines = [training.before_and_after(title, exam) for title, exam in exams.items() if exam]
    if verdict.objection:
        lines.append(f"The new detector was not kept: {verdict.objection}. Nothing has changed.")
    else:
        use = "Every command now uses it." if installing else "Use it with --model."
        lines.append(f"The new detector is in {target}. {use}")
    if earlier:
        lines.append(f"The one that was there is now {earlier}.")
    return "\n".join(map(printable, lines))
