"""Takes in the `records/*.json` files that cardref 0.1 wrote. The files stay."""

import hashlib
import sqlite3
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from cardref.archive.lines import Line, untimed
from cardref.archive.revisions import Revision, SetUp
from cardref.archive.store import transaction
from referee import english
from referee.records import judge_record, load_record, read_move
from referee.rules import Code, MalformedError, Ruling, explain

_VERDICTS = {"ok": "legal", "too-late": "too-late", "unsure": "unsure"}


def take_in(db: sqlite3.Connection, folder: Path) -> list[str]:
    """Those that are new or have changed. Returns a sentence for each file that cannot be read."""
    known, faults = dict(db.execute("SELECT file, stamp FROM matches WHERE file IS NOT NULL")), []
    db.execute("PRAGMA synchronous = NORMAL")  # the files are still there after a power cut
    for path in sorted(folder.glob("[!.]*.json")):
        name = path.name.encode(errors="replace").decode()
        try:
            stat = path.stat()
            if known.get(name) == (stamp := f"{stat.st_size} {stat.st_mtime_ns}"):
                continue
            revision = _revision(load_record(path.read_bytes()))
        except (OSError, MalformedError) as error:
            faults.append(f"{path} is left out: {error}.")
            continue
        except KeyError, TypeError, ValueError:
            faults.append(f"{path} is left out: it is not a record that `cardref watch` wrote.")
            continue
        started, match = stat.st_mtime, hashlib.sha256(name.encode()).hexdigest()[:8]
        with suppress(ValueError):
            started = datetime.strptime(path.stem, "speed-%Y%m%d-%H%M%S-%f").timestamp()
        with transaction(db):
            db.execute(
                "INSERT INTO matches VALUES (?, ?, ?, '', NULL, 1, 0, ?, ?)"
                " ON CONFLICT (id) DO UPDATE SET stamp = excluded.stamp",
                (match, started, revision.set_up.game, name, stamp),
            )
            revision.save(db, match)
    return faults


def _revision(record: Any) -> Revision:
    judged = judge_record(record)  # only to check it: the rulings stay as they were shown
    game, names, lines = judged.game.name, list(judged.names), []
    for move, ruling in zip(record["moves"], record["rulings"], strict=True):
        text = ruling.get("message") or explain(Ruling(Code.OK, read_move(game, move, names)), names).sentence
        player = None if text.startswith(english.SOMEBODY) else move.get("by")
        code, place = ruling["ruling"], move.get("pile", 1) - 1
        verdict, advice = _VERDICTS.get(code, "foul"), ruling.get("advice", "")
        lines.append(Line(float(move["t"]), place, verdict, code, player, untimed(move), text, advice))
    if not {"status", "winner"} <= set(record):
        raise KeyError("status")
    set_up = SetUp(game, names, judged.position.options.model_dump())
    return Revision(1, "imported", set_up, record, lines)
