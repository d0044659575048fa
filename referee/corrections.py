"""What people tell the referee. They have the last word.

A correction names a call by its time and place, not by its number, so that it still means the same when the
match is judged again.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

Seconds = Annotated[float, Field(allow_inf_nan=False)]


class _Told(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Rule(_Told):
    """Settles a call.

    `confirm`: the move was as the referee read it. `strike`: there was no such move. `overrule`: it was no
    foul. `play-on`: the foul stands, and play goes on as the cards lie.
    """

    do: Literal["confirm", "strike", "overrule", "play-on"]
    t: Seconds
    place: int = 0


class Amend(_Told):
    """The move of a call was this one, written as in a game record."""

    do: Literal["amend"] = "amend"
    t: Seconds
    place: int = 0
    move: dict[str, Any]


class Add(_Told):
    """A move that the referee missed or cannot see, such as a call of "Stress". By default made now."""

    do: Literal["add"] = "add"
    t: Seconds | None = None
    move: dict[str, Any]


class Signal(_Told):
    """Concerns the match as it is now.

    `pause` and `unpause`: nothing is watched in between. `as-it-lies`: go on from the cards in sight.
    `deadlock`: the players say that they are stuck, and are asked to show their cards. `for-places`: after a
    win in Vändtia, the others play on. `undo`: the latest correction of a call is withdrawn.
    """

    do: Literal["pause", "unpause", "as-it-lies", "deadlock", "for-places", "undo"]


Correction = Annotated[Rule | Amend | Add | Signal, Field(discriminator="do")]
CORRECTION: TypeAdapter[Correction] = TypeAdapter(Correction)
