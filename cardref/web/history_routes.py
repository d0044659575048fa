"""Recorded matches, their pictures, and the standings."""

import json
from base64 import b64encode
from typing import Annotated, Any, Final

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from cardref.archive.archive import Summary
from cardref.archive.figures import Figures, Standing, standings_csv
from cardref.archive.store import InPlayError
from cardref.live.moves import MoveLine, move_lines
from cardref.live.referee import LiveReferee
from referee.rules.wording import Language

_PRIVATE: Final = {"Cache-Control": "no-store"}  # or a deleted video would live on in the browser


class Page(BaseModel):
    total: int
    matches: list[Summary]


class VideoPart(BaseModel):
    url: str
    start: float = Field(description="Where its time 0 is on the match's clock.")
    end: float
    mirrored: bool


class Result(BaseModel):
    status: str
    winner: str | None


class Past(BaseModel):
    summary: Summary
    revision: int
    result: Result = Field(description="Of this revision. The summary follows the latest.")
    options: dict[str, Any]
    moves: list[MoveLine]
    video: list[VideoPart] = Field(description="Empty while the match is being played.")


class Picture(BaseModel):
    t: float
    url: str = Field(description="A JPEG, as a data URL.")


class OtherRules(BaseModel):
    options: dict[str, Any]


def download(name: str) -> dict[str, str]:
    return _PRIVATE | {"Content-Disposition": f'attachment; filename="{name}"'}


def history_routes(referee: LiveReferee) -> APIRouter:
    router, archive = APIRouter(prefix="/api"), referee.archive

    def let_go_if_over(match_id: str) -> None:
        """A match stays open after its win, for a challenge or a correction."""
        state = referee.state.value
        if state.play and (state.play.position.status.is_final or state.camera.condition == "ended"):
            referee.end(match_id)

    @router.get("/matches")
    def matches(
        limit: Annotated[int, Query(ge=1, le=1000)] = 50, offset: Annotated[int, Query(ge=0, le=10**9)] = 0
    ) -> Page:
        """The newest first."""
        return Page(total=archive.count(), matches=archive.matches(limit, offset))

    @router.get("/matches/{match_id}")
    def past(match_id: str, lang: Language = "en", revision: int | None = None) -> Past:
        summary, judged = archive.summary(match_id), archive.revision(match_id, revision)
        try:
            parts = archive.video(match_id)
        except InPlayError:
            parts = []
        video = [
            VideoPart(
                url=f"/api/matches/{summary.id}/video/{n}", start=p.start, end=p.end, mirrored=p.mirrored
            )
            for n, p in enumerate(parts)
        ]
        options, moves = judged.record.get("options", {}), move_lines(judged.lines, lang)
        result = Result.model_validate(judged.record)
        return Past(
            summary=summary, revision=judged.number, result=result, options=options, moves=moves, video=video
        )

    @router.get("/matches/{match_id}/record")
    def record(match_id: str, revision: int | None = None) -> Response:
        """The game record with its rulings, as a file."""
        text = json.dumps(archive.revision(match_id, revision).record, indent=1)
        return Response(text, media_type="application/json", headers=download(f"cardref-{match_id}.json"))

    @router.get("/matches/{match_id}/video/{part}", response_class=FileResponse)
    def video(match_id: str, part: int) -> FileResponse:
        if not 0 <= part < len(parts := archive.video(match_id)):
            raise HTTPException(404, "There is no such video.")
        return FileResponse(parts[part].path, media_type="video/mp4", headers=_PRIVATE)

    @router.get("/matches/{match_id}/challenge")
    def challenge(
        match_id: str,
        response: Response,
        t: Annotated[float, Query(ge=0, le=1e9)],
        before: Annotated[float, Query(ge=0, le=5)] = 1.5,
        after: Annotated[float, Query(ge=0, le=5)] = 1.0,
    ) -> list[Picture]:
        """The frames round a moment, if any are held. While the match is played, hands are hidden."""
        response.headers.update(_PRIVATE)
        return [
            Picture(t=still.t, url=f"data:image/jpeg;base64,{b64encode(still.jpeg).decode()}")
            for still in archive.challenge(match_id, t, before, after)
        ]

    @router.post("/matches/{match_id}/judge", status_code=204)
    def judge_again(match_id: str, rules: OtherRules) -> None:
        """Makes a new revision. The earlier ones stay."""
        let_go_if_over(match_id)
        archive.judge_again(match_id, rules.options)

    @router.delete("/matches/{match_id}", status_code=204)
    def delete(match_id: str) -> None:
        let_go_if_over(match_id)
        archive.delete(match_id)

    @router.delete("/matches/{match_id}/video", status_code=204)
    def delete_video(match_id: str) -> None:
        let_go_if_over(match_id)
        archive.delete_video(match_id)

    @router.get("/standings")
    def standings(game: str | None = None) -> list[Standing]:
        return archive.standings(game)

    @router.get("/standings.csv", response_class=Response)
    def standings_file(game: str | None = None) -> Response:
        table = standings_csv(archive.standings(game))
        return Response(table, media_type="text/csv", headers=download("standings.csv"))

    @router.get("/figures")
    def figures(player: str, game: str | None = None) -> list[Figures]:
        """One entry for each of a player's matches, the oldest first."""
        return archive.figures(player, game)

    return router
