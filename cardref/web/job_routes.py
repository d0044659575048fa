"""Videos in and out, and the progress of slow work."""

import asyncio
from typing import Annotated, Final

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field, ValidationError
from starlette.requests import ClientDisconnect

from cardref.archive.uploads import referee_file
from cardref.detectors import Detectors
from cardref.live.jobs import Job, Jobs, Progress
from cardref.live.referee import LiveReferee
from cardref.web.history_routes import download
from cardref.web.match_routes import NewMatch
from vision.errors import VisionError

_MOST_BYTES: Final = 4 << 30
UPLOADS: Final = {"/api/videos": _MOST_BYTES}
_FILE: Final = "video.mp4"  # whatever it is: the content decides


class Work(BaseModel):
    jobs: list[Progress]
    upload_limit: int = Field(description="In bytes. 0 in the demo, which takes no upload.")


def job_routes(referee: LiveReferee, jobs: Jobs, detectors: Detectors, uploads: bool) -> APIRouter:
    router, archive = APIRouter(prefix="/api"), referee.archive

    def job_called(job_id: str) -> Job:
        if (job := jobs.all.get(job_id)) is None:
            raise HTTPException(404, "There is no such job.")
        return job

    @router.post("/videos", status_code=202)
    async def upload(
        request: Request,
        match: Annotated[str, Query(description="The body of `POST /api/match`, as JSON.")],
        name: Annotated[str, Query(max_length=300)] = "video",
    ) -> Progress:
        """The body is a video file. It is refereed into the history, and then deleted."""
        if not uploads:
            raise HTTPException(409, "The demo keeps nothing. Start cardref without `demo`.")
        try:
            new = NewMatch.model_validate_json(match).match()
        except ValidationError:
            raise HTTPException(400, "`match` must be JSON, with a game and its players.") from None
        job = jobs.new("upload", name)
        path = job.folder / _FILE

        def work(job: Job) -> None:
            try:
                done = referee_file(archive, path, new, detectors.open(), name, job.report)
            except VisionError as error:
                raise VisionError(str(error).replace(str(path), name)) from None
            job.progress.matches, job.progress.message = done.matches, " ".join(done.notices)

        try:
            with path.open("wb") as file:
                async for chunk in request.stream():
                    await asyncio.to_thread(file.write, chunk)
        except BaseException as error:
            jobs.remove(job.progress.id)
            if isinstance(error, OSError):
                raise HTTPException(507, f"Cannot take the video: {error.strerror}.") from None
            if isinstance(error, ClientDisconnect):
                raise HTTPException(400, "The upload broke off.") from None
            raise
        return jobs.start(job, work)

    @router.post("/matches/{match_id}/annotated", status_code=202)
    def annotate(match_id: str, revision: int | None = None) -> Progress:
        """Makes the video with its verdicts, to be fetched as the job's file."""
        from cardref.archive.annotated import write_annotated  # loads Pillow, which play does not need

        archive.footage(match_id)  # refuses at once what cannot be exported
        return jobs.start(
            jobs.new("export", match_id),
            lambda job: write_annotated(archive, match_id, job.folder / _FILE, revision, job.report),
        )

    @router.get("/jobs")
    async def all_jobs() -> Work:
        return Work(
            jobs=[job.progress for job in list(jobs.all.values())], upload_limit=_MOST_BYTES * uploads
        )

    @router.get("/jobs/{job_id}")
    async def one_job(job_id: str) -> Progress:
        return job_called(job_id).progress

    @router.get("/jobs/{job_id}/file", response_class=FileResponse)
    async def job_file(job_id: str) -> FileResponse:
        job = job_called(job_id)
        if (job.progress.kind, job.progress.state) != ("export", "done"):
            raise HTTPException(409, "That job has no file.")
        return FileResponse(job.folder / _FILE, headers=download(f"cardref-{job.progress.name}.mp4"))

    @router.delete("/jobs/{job_id}", status_code=204)
    def remove_job(job_id: str) -> None:
        """Cancels it, or forgets it and its file."""
        jobs.remove(job_id)

    return router
