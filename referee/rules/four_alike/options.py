"""Four alike's house rules."""

from typing import ClassVar

from pydantic import Field

from referee.rules.options import GameOptions, Value


class Options(GameOptions):
    forced_swap: int = Field(
        default=0, ge=0, description="After this many seconds without a swap, everybody must swap. 0 is off."
    )
    strict_call: bool = Field(default=False, description="Every pile must be laid aside before the call.")

    presets: ClassVar[dict[str, dict[str, Value]]] = {"brisk": {"forced_swap": 20}}
