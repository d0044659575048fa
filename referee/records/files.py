"""From the bytes of a record file to JSON values."""

import codecs
import json
from typing import NoReturn

from referee.rules import MalformedError

MAX_FILE_BYTES = 32_000_000


def record_lines(data: bytes) -> list[tuple[int, bytes]]:
    """The records of a JSON Lines file, each with its line number."""
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def load_record(data: bytes) -> object:
    try:
        return json.loads(data, parse_constant=_refuse)
    except UnicodeDecodeError:
        raise MalformedError("this is not UTF-8 text; save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, " if "\n" in error.doc else ""
        raise MalformedError(f"invalid JSON at {where}column {error.colno}: {error.msg}") from None
    except RecursionError:
        raise MalformedError("invalid JSON: it is nested too deeply") from None
    except ValueError as error:
        raise MalformedError(f"invalid JSON: {error}") from None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")
