"""The watchers, by the name of their game."""

from collections.abc import Callable
from typing import Any

from referee.watchers.speed.watcher import SpeedWatcher
from referee.watchers.watcher import Watcher

WATCHERS: dict[str, Callable[[Any, int | None], Watcher[Any]]] = {"speed": SpeedWatcher}
