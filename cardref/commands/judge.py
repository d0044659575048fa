"""`cardref judge`: rules on typed game records."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardref.errors import InputError
from cardref.terminal import note


def judge(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A record, or a .jsonl file with one on each line.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each record.")] = False,
) -> None:
    """Judge a typed game record."""
    from cardref.commands.judge_table import table
    from referee.records import judge_record, load_record, record_lines, write_output
    from referee.rules import MalformedError

    try:
        data = _read(file)
    except InputError as error:
        if as_json:
            typer.echo(json.dumps({"error": str(error)}))
        raise
    if file.suffix.lower() == ".jsonl":
        records = [(f"line {number}: ", line) for number, line in record_lines(data)]
        if not records:
            note("The file holds no records.")
    else:
        records = [("", data)]

    faults = []
    for place, text in records:
        try:
            judged = judge_record(load_record(text))
        except MalformedError as error:
            faults.append(f"{place}{error}")
            if as_json:
                typer.echo(json.dumps({"error": faults[-1]}))
        else:
            typer.echo(json.dumps(write_output(judged)) if as_json else table(judged, place))
    if faults:
        others = f" ({len(faults)} records are malformed; --json lists them all)" if len(faults) > 1 else ""
        raise InputError(f"{file}: {faults[0]}{others}")


def _read(file: Path) -> bytes:
    from referee.records import MAX_FILE_BYTES

    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{file} is larger than {MAX_FILE_BYTES // 1_000_000} MB, the limit for a record file."
        )
    return data
