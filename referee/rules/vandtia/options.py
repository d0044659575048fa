"""Vändtia's house rules."""

from typing import ClassVar, Literal

from pydantic import Field, field_validator

from referee.rules.cards import DECK, Rank, Ranks, parse_ranks
from referee.rules.options import GameOptions, Value

HAND = 3
_TRANSPARENT = {"5": Rank.FIVE, "7": Rank.SEVEN}


class Options(GameOptions):
    decks: Literal["auto", 1, 2] = Field(
        default="auto", description="How many decks are used. Left to the referee, two when one is too few."
    )
    table_cards: Literal[3, 4] = Field(
        default=3, description="How many cards each player gets face down, and as many face up."
    )
    opening: Literal["lowest", "any"] = Field(
        default="lowest", description="Whether the lowest card in any hand opens, or anybody with anything."
    )
    fourth: Literal["anywhere", "top"] = Field(
        default="anywhere", description="Where in the pile four of one rank must lie to burn it."
    )
    chance: Literal["optional", "required", "off"] = Field(
        default="optional",
        description="Whether a player may, must or may not try the stock's top card instead of picking up.",
    )
    must_play: bool = Field(default=False, description="A player who can play may not chance or pick up.")
    two_again: bool = Field(default=True, description="After a 2, the same player plays again.")
    insert: bool = Field(default=True, description="The top card's rank may be played out of turn.")
    insert_burn: Literal["inserter", "next", "unchanged"] = Field(
        default="inserter", description="Who gets the turn when a card played out of turn burns the pile."
    )
    transparent: Literal["off", "5", "7"] = Field(
        default="off", description="A rank that fits on anything and leaves the card beneath it to beat."
    )
    run_through: bool = Field(default=False, description="A transparent card does not interrupt four alike.")
    finish_ban: str = Field(default="", description='The ranks that nobody may go out on, such as "2 10 A".')
    ban_helpers: bool = Field(
        default=False, description="Nobody may go out in a turn in which they played a banned rank."
    )
    stack_equal: bool = Field(default=False, description="Equal face-up cards must share a place.")
    lay_anytime: Literal["off", "own", "any"] = Field(
        default="off", description="Whose face-up cards a player may lay off on after the opening."
    )
    play_on: bool = Field(default=False, description="After the win, the others play on until one is left.")
    reset_on_out: bool = Field(
        default=False, description="When playing on, the top card counts as a 2 once somebody goes out."
    )

    presets: ClassVar[dict[str, dict[str, Value]]] = {
        "west-coast": {
            "transparent": "5",
            "finish_ban": "2 5 10 A",
            "ban_helpers": True,
            "stack_equal": True,
        },
        "strict": {"must_play": True, "chance": "required"},
        "relaxed": {"opening": "any", "fourth": "top", "insert": False},
        "party": {"lay_anytime": "own", "insert_burn": "unchanged", "play_on": True, "reset_on_out": True},
    }

    @property
    def dealt_each(self) -> int:
        return HAND + 2 * self.table_cards

    def decks_for(self, players: int) -> int:
        return self.decks if self.decks != "auto" else 1 if players * self.dealt_each <= len(DECK) else 2

    @property
    def banned_ranks(self) -> Ranks:
        return parse_ranks(self.finish_ban)

    @property
    def transparent_rank(self) -> Rank | None:
        return _TRANSPARENT.get(self.transparent)

    @field_validator("transparent", mode="before")
    @classmethod
    def _number_as_rank(cls, value: object) -> object:
        return str(value) if type(value) is int else value

    @field_validator("finish_ban")
    @classmethod
    def _standard_spelling(cls, text: str) -> str:
        return " ".join(map(str, sorted(parse_ranks(text))))
