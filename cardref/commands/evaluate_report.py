"""An evaluation as tables, as JSON and as pictures."""

import json
from collections.abc import Mapping
from pathlib import Path

from cardref.commands.training import share
from cardref.terminal import printable
from vision.evaluation.confusion import confusion_plot
from vision.evaluation.run import Evaluation
from vision.evaluation.scores import Tally, by_card, total
from vision.sheets import contact_sheet
from vision.workfolder import write_whole


class Report:
    def __init__(self, evaluation: Evaluation, folder: Path) -> None:
        results = evaluation.results
        self._outcomes = [result.outcome for result in results]
        self._failures = [result for result in results if result.failed]
        self._sets = {
            name: total(result.outcome for result in results if result.set_name == name)
            for name in dict.fromkeys(result.set_name for result in results)
        }
        self._thumbnails = evaluation.gallery
        self._plot, self._gallery = folder / "confusion.png", folder / "failures.jpg"

    def draw(self) -> None:
        write_whole(self._plot, confusion_plot(self._outcomes))
        if self._failures:
            write_whole(self._gallery, contact_sheet(self._thumbnails))
        else:  # an earlier run's would mislead
            self._gallery.unlink(missing_ok=True)

    def json(self) -> str:
        failures = [
            {"set": f.set_name, "image": str(f.image), "extra": f.outcome.extra, "missed": f.outcome.missed}
            for f in self._failures
        ]
        return json.dumps(
            {
                "photos": len(self._outcomes),
                **total(self._outcomes).figures(),
                "sets": {name: tally.figures() for name, tally in self._sets.items()},
                "cards": {card: tally.figures() for card, tally in by_card(self._outcomes).items()},
                "failures": failures,
                "confusion": str(self._plot),
                "gallery": str(self._gallery) if failures else None,
            }
        )

    def text(self) -> str:
        lines = [
            *_table("card", by_card(self._outcomes)),
            *_table("set", {**self._sets, "all sets": total(self._outcomes)}),
            f"{len(self._failures)} of {len(self._outcomes)} photos have a mistake.",
            f"Confusion plot: {self._plot}",
        ]
        if self._failures:
            lines.append(f"Gallery of {len(self._thumbnails)} of them: {self._gallery}")
        return "\n".join(map(printable, lines))


def _table(heading: str, rows: Mapping[str, Tally]) -> list[str]:
    width = max(map(len, [heading, *rows]))
    cells = [(heading, "right", "extra", "missed", "precision", "recall")] + [
        (name, str(t.right), str(t.extra), str(t.missed), share(t.precision), share(t.recall))
        for name, t in rows.items()
    ]
    return [name.ljust(width) + "".join(cell.rjust(11) for cell in rest) for name, *rest in cells] + [""]
