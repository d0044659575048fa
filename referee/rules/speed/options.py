"""Speed's house rules."""

from typing import ClassVar, Literal

from pydantic import Field

from referee.rules.options import GameOptions, Value


class Options(GameOptions):
    refill: Literal["auto", "recorded"] = Field(
        default="auto",
        description="Whether a hand counts as refilled at once, or each drawn card is a move of its own.",
    )
    redeal: bool = Field(
        default=False,
        description="A stalemate is replayed, and players who are stuck may agree to deal again.",
    )
    match: Literal["single", "best-of-3", "points"] = Field(
        default="single",
        description="One round, two rounds won, or a point for each card that the loser has left.",
    )
    target: int = Field(default=25, ge=1, description="The score that wins a match for points.")

    presets: ClassVar[dict[str, dict[str, Value]]] = {"match": {"match": "best-of-3", "redeal": True}}
