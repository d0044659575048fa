"""What kind of film to make. Where a style gives a range or a choice, the seed picks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final

Range = tuple[float, float]


class Seating(Enum):
    TOP_AND_BOTTOM = auto()
    LEFT_AND_RIGHT = auto()
    SIDE_BY_SIDE = auto()


class Incident(Enum):
    """What happens in a game besides plain legal play."""

    FOUL = auto()  # lies a second or two, and is taken back
    STANDING_FOUL = auto()
    LOST_RACE = auto()
    FEINT = auto()
    EMPTY_HAND = auto()  # passes over a pile, or rests by it
    UNSEEN_CARD = auto()
    TOGETHER = auto()  # two players at once, or nearly
    SQUARING_UP = auto()
    BANNED_FINISH = auto()  # in Vändtia, with `finish_ban`
    # In Vändtia, and in no ready-made style.
    BURN_LEFT = auto()  # a burnt pile stays, and the new one is started on top of it
    BURN_MISSED = auto()  # nobody notices the fourth card, and play goes on as if the pile had not burnt
    BURN_TAKEN = auto()  # the next player picks up a burnt pile
    FALSE_SWEEP = auto()  # a pile that did not burn is swept away


@dataclass(frozen=True, slots=True)
class Style:
    """Lengths are in card heights, times in seconds and angles in degrees, unless the name says otherwise."""

    name: str

    # The game.
    incidents: Mapping[Incident, int] = field(default_factory=dict)  # how many of each
    short: bool = False  # two players, the usual rules and a badly shuffled deck, so that it is soon over
    deadlocks: tuple[int, int] = (1, 4)
    rebuild_chance: float = 0.0  # of a game with so many deadlocks that the reserves run out

    # The players.
    seatings: tuple[Seating, ...] = (Seating.TOP_AND_BOTTOM,) * 2 + tuple(Seating)
    tempo: float = 1.0  # 2 makes gestures twice as quick
    thinking: Range = (0.5, 1.4)
    run_chance: float = 0.0  # that a player's next card follows the last at once
    press_chance: float = 0.1  # that a card is pressed down under the flat hand, which lingers
    idleness: Range = (2.5, 5.0)  # before a flip
    untidiness: float = 0.08
    creep: float = 0.0  # how far a card may push its pile
    open_fan_chance: float = 0.0  # that the camera sees the faces of a player's cards

    # The things on the table.
    deck: str | None = None
    back: str | None = None  # the deck to take it from
    texture: str | None = None
    index_px: Range = (20, 36)
    clutter: int = 0

    # The camera and the light.
    size: tuple[int, int] | None = None  # left to the game: 720p for Speed, and 1080p for the others
    rates: tuple[int, ...] = (30, 30, 30, 24, 25, 20)
    roll: float = 8.0
    tilt: float = 15.0
    shutter: float = 1 / 120
    brightness: Range = (0.85, 1.0)
    warmth: Range = (-0.1, 0.25)
    noise: float = 1.5  # in grey levels
    flicker: float = 0.0
    glare: float = 0.0
    light_change: bool = False
    bump: bool = False


# Its game of Speed has an early foul, a deadlock in the middle and a win, in under a minute.
DEMO_SEED: Final = 3

DEMO: Final = Style(
    "demo",
    incidents={Incident.FOUL: 1, Incident.FEINT: 1},
    short=True,
    deadlocks=(1, 1),
    seatings=(Seating.TOP_AND_BOTTOM,),
    tempo=1.1,
    thinking=(0.45, 0.9),
    press_chance=0.0,
    idleness=(5.0, 5.0),
    untidiness=0.06,
    deck="english-aguilar",
    back="english-poker",
    texture="wood-scopia-roundtable-112",
    index_px=(31, 31),
    size=(1280, 720),
    rates=(30,),
    roll=2.0,
    tilt=4.0,
    shutter=1 / 160,
    brightness=(1.0, 1.0),
    warmth=(0.05, 0.05),
    noise=1.0,
)

CALM: Final = Style(
    "calm",
    incidents={Incident.FOUL: 2, Incident.FEINT: 1, Incident.EMPTY_HAND: 2, Incident.TOGETHER: 1},
    open_fan_chance=0.15,
)

FAST: Final = Style(
    "fast",
    incidents={
        Incident.FOUL: 2,
        Incident.LOST_RACE: 1,
        Incident.FEINT: 2,
        Incident.EMPTY_HAND: 1,
        Incident.TOGETHER: 3,
    },
    rebuild_chance=0.6,
    tempo=1.5,
    thinking=(0.25, 0.7),
    run_chance=0.85,
    idleness=(1.2, 3.0),
    untidiness=0.13,
    creep=0.03,
    open_fan_chance=0.25,
    clutter=2,
    roll=12.0,
    tilt=22.0,
    shutter=1 / 60,
    brightness=(0.45, 0.8),
    warmth=(0.0, 0.5),
    noise=3.5,
    flicker=0.025,
    glare=0.4,
    bump=True,
)

MESSY: Final = Style(
    "messy",
    incidents={
        Incident.FOUL: 2,
        Incident.STANDING_FOUL: 2,
        Incident.LOST_RACE: 1,
        Incident.FEINT: 3,
        Incident.EMPTY_HAND: 3,
        Incident.UNSEEN_CARD: 1,
        Incident.TOGETHER: 2,
        Incident.SQUARING_UP: 2,
    },
    rebuild_chance=0.25,
    tempo=1.15,
    thinking=(0.35, 1.2),
    run_chance=0.4,
    press_chance=0.25,
    untidiness=0.18,
    creep=0.08,
    open_fan_chance=0.75,
    clutter=3,
    roll=12.0,
    tilt=22.0,
    shutter=1 / 90,
    brightness=(0.65, 1.0),
    warmth=(-0.25, 0.4),
    noise=2.5,
    flicker=0.012,
    glare=0.2,
    light_change=True,
)

STYLES: Final = {style.name: style for style in (DEMO, CALM, FAST, MESSY)}
