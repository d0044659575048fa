"""The watchers, by the name of their game."""

from collections.abc import Callable
from typing import Any

from referee.watchers.four_alike.watcher import FourAlikeWatcher
from referee.watchers.speed.watcher import SpeedWatcher
from referee.watchers.vandtia.watcher import VandtiaWatcher
from referee.watchers.watcher import Watcher

WATCHERS: dict[str, Callable[[Any, int | None], Watcher[Any]]] = {
    "speed": SpeedWatcher,
    "four-alike": FourAlikeWatcher,
    "vandtia": VandtiaWatcher,
}
