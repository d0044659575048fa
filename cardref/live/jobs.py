"""Slow work that is asked for on the page. One job runs at a time, and gives way to the referee."""

import logging
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Final, Literal

from pydantic import BaseModel, Field

from cardref.capture.feed import Feed
from cardref.errors import InputError
from vision.errors import VisionError

Kind = Literal["upload", "export", "learn"]
Stage = Literal["waiting", "running", "done", "failed", "cancelled"]

_GIVE_WAY_S: Final = 0.06  # of the referee's backlog
_KEPT: Final = 10


class Progress(BaseModel):
    id: str
    kind: Kind
    name: str = Field(description="Of the uploaded file, or the id of the exported match.")
    state: Stage = "waiting"
    share: float | None = Field(default=None, description="From 0 to 1, if it is known.")
    message: str = Field(default="", description="Why it failed, or what to know about the result.")
    matches: list[str] = Field(default=[], description="Those found in an uploaded video.")


class CancelledError(Exception):
    pass


@dataclass(slots=True)
class Job:
    progress: Progress
    folder: Path  # for its files, which only this account can read
    feed: Feed
    cancelled: threading.Event = field(default_factory=threading.Event)

    def report(self, done: float, total: float | None) -> None:
        """Raises `CancelledError` if the job is no longer wanted, and waits while the referee is behind."""
        self.progress.share = min(1, done / total) if total else None
        while not self.cancelled.is_set() and self.feed.backlog > _GIVE_WAY_S:
            self.cancelled.wait(0.05)
        if self.cancelled.is_set():
            raise CancelledError


class Jobs:
    def __init__(self, feed: Feed) -> None:
        self.all: dict[str, Job] = {}
        self._feed, self._worker = feed, ThreadPoolExecutor(1, "job")

    def new(self, kind: Kind, name: str = "") -> Job:
        over = [job for job in list(self.all.values()) if job.progress.state not in ("waiting", "running")]
        for job in over[:-_KEPT]:
            self.remove(job.progress.id)
        progress = Progress(id=secrets.token_hex(4), kind=kind, name=name)
        job = self.all[progress.id] = Job(progress, Path(mkdtemp(prefix="cardref-")), self._feed)
        return job

    def start(self, job: Job, work: Callable[[Job], None]) -> Progress:
        self._worker.submit(_do, job, work)
        return job.progress

    def remove(self, job_id: str) -> None:
        """Cancel it, if it is not over, and delete its files."""
        if job := self.all.pop(job_id, None):
            job.cancelled.set()
            if job.progress.state != "running":
                rmtree(job.folder, ignore_errors=True)

    def close(self) -> None:
        for job_id in list(self.all):
            self.remove(job_id)
        self._worker.shutdown()


def _do(job: Job, work: Callable[[Job], None]) -> None:
    progress = job.progress
    progress.state = "running"
    state: Stage = "failed"
    try:
        job.report(0, None)
        work(job)
        state = "done"
    except CancelledError:
        state = "cancelled"
    except (InputError, VisionError, OSError) as error:
        progress.message = getattr(error, "strerror", None) or str(error)
    except Exception:
        progress.message = "It stopped on an error."
        logging.exception("A job failed.")
    finally:
        if (state, progress.kind) != ("done", "export") or job.cancelled.is_set():
            rmtree(job.folder, ignore_errors=True)
        progress.state = state
