"""The real `cardref watch`, in a process of its own, for the live benchmarks."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


@dataclass(frozen=True)
class Watch:
    process: subprocess.Popen[str]
    address: str
    launched: float

    def socket(self, name: str) -> Any:
        return connect(f"{self.address.replace('http', 'ws')}ws/{name}", proxy=None, max_queue=None)

    def boards(self) -> Iterator[tuple[float, dict[str, Any]]]:
        """Each with when it came, until the video or the process ends."""
        try:
            with self.socket("board") as socket:
                for text in socket:
                    yield time.perf_counter(), (board := json.loads(text))
                    if board["camera"]["condition"] == "ended":
                        return
        except ConnectionClosed:
            return


@contextmanager
def watching(source: Path | str, game: str, data: Path, options: Iterable[str] = ()) -> Iterator[Watch]:
    flags = ["--game", game, "--players", "Ann,Bo", "--port", "0", "--no-browser", "--data", str(data)]
    flags += [f"--option={option}" for option in options]
    command, launched = [sys.executable, "-m", "cardref", "watch", str(source), *flags], time.perf_counter()
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        address = re.search(r"http://\S+", process.stderr.readline())[0]
        try:
            yield Watch(process, address, launched)
        finally:
            process.terminate()
            process.communicate()
