"""Starting, correcting and ending the match in play."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel, Field, StringConstraints

from cardref.archive.store import ArchiveError
from cardref.live.referee import LiveReferee, NotNowError
from referee.corrections import Correction
from referee.match import Match
from referee.rules import GAMES, find_game
from referee.rules.options import Value


class NewMatch(BaseModel):
    game: str = "speed"
    players: list[Annotated[str, StringConstraints(strip_whitespace=True)]] = Field(
        description="Clockwise in the picture, from the seat at the bottom edge."
    )
    options: dict[str, Any] = Field(default={}, description="As in a record.")

    def match(self) -> Match:
        return Match(self.game, self.players, find_game(self.game).options.read(self.options))


class GameInfo(BaseModel):
    name: str
    players: tuple[int, int] = Field(description="The fewest and the most.")
    defaults: dict[str, Value]
    choices: dict[str, list[Value]] = Field(
        description="Each option's values. None for a free number or text."
    )
    presets: dict[str, dict[str, Value]]


def match_routes(referee: LiveReferee) -> APIRouter:
    router = APIRouter(prefix="/api")

    def need_a_picture() -> None:
        if referee.feed.state.condition == "ended":
            raise NotNowError("There is no picture any more. Choose a camera, or start cardref again.")

    @router.get("/games")
    async def games() -> list[GameInfo]:
        return [
            GameInfo(
                name=game.name,
                players=(game.players[0], game.players[-1]),
                defaults=game.options().model_dump(),
                choices={name: list(game.options.choices(name)) for name in game.options.model_fields},
                presets={name: dict(preset) for name, preset in game.options.presets.items()},
            )
            for game in GAMES.values()
        ]

    @router.get("/options")
    async def options(game: str = "speed") -> dict[str, Any]:
        """A game's house rules, as a JSON schema."""
        return find_game(game).options.model_json_schema()

    @router.post("/match", status_code=204)
    def begin(request: NewMatch) -> None:
        """Ends the match in play, if there is one. The names join the roster."""
        need_a_picture()
        referee.begin(request.match())
        with suppress(ArchiveError):  # a full disk, or a name too long to keep
            referee.archive.change_settings(
                roster=[*request.players, *referee.archive.settings().roster][:200]
            )

    @router.delete("/match", status_code=204)
    def end() -> None:
        referee.end()

    @router.post("/match/corrections", status_code=204)
    def correct(
        correction: Annotated[Correction, Body()],
        match: Annotated[
            str | None, Query(description="409 unless this is the id of the one in play.")
        ] = None,
    ) -> None:
        referee.correct(correction, match)

    @router.post("/matches/{match_id}/resume", status_code=204)
    def resume(match_id: str) -> None:
        need_a_picture()
        referee.resume(match_id)

    return router
