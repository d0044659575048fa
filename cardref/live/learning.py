"""Runs `cardref learn-deck` for the page. It has its own process, since torch is large and stays loaded."""

import json
import re
import subprocess
import sys
import threading
from collections.abc import Sequence

from cardref.detectors import Detectors
from cardref.errors import InputError
from cardref.live.jobs import Job


def learn_deck(job: Job, pictures: Sequence[bytes], detectors: Detectors) -> None:
    """Teaches the detector in use, and installs the new one in its stead; or raises `InputError`."""
    files = [job.folder / f"deck-{number}.png" for number in range(len(pictures))]
    for file, picture in zip(files, pictures, strict=True):
        file.write_bytes(picture)
    flags = ["--json", f"--data={detectors.data}", f"--model={detectors.in_use}"]
    command = [sys.executable, "-m", "cardref", "learn-deck", *flags, *map(str, files)]
    pipe, last = subprocess.PIPE, ""
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace") as process:
        assert process.stdout
        assert process.stderr
        threading.Thread(target=_stop_if_cancelled, args=(job, process), daemon=True).start()
        for line in process.stderr:
            last = line.strip() or last
            if steps := re.search(r": (\d+) of (\d+)", line):
                job.progress.share = int(steps[1]) / int(steps[2])
        result = process.stdout.read()
    job.report(1, 1)
    if process.returncode:
        raise InputError(last.removeprefix("cardref: "))
    if objection := json.loads(result)["objection"]:
        raise InputError(f"The new detector was not kept: {objection}. Nothing has changed.")
    detectors.model = None


def _stop_if_cancelled(job: Job, process: subprocess.Popen[str]) -> None:
    while process.poll() is None:
        if job.cancelled.wait(0.2):
            process.terminate()
            return
