import os
import sys

import pytest
from filelock import FileLock

from cardref import simulator
from cardref.cli import main
from cardref.simulator import DEMO, DEMO_SEED, SpeedFilm
from tests.app.videos import FPS, save
from vision.detector import Detector


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test sees, or touches, what the user has stored."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("CARDREF_DATA", str(folder))
    return folder


@pytest.fixture
def cardref(monkeypatch, capsys):
    """Runs a command, and gives its exit status, standard output and standard error."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["cardref", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def detector():
    return Detector()


@pytest.fixture(scope="session")
def demo_film():
    return SpeedFilm(DEMO_SEED, DEMO)


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """Gives the path of a file that `make(path)` writes once, however many workers want it."""
    own = tmp_path_factory.getbasetemp()
    folder = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    def made(name, make):
        with FileLock(folder / f"{name}.lock"):
            if not (folder / name).exists():
                make(draft := own / f"draft-{name}")
                draft.rename(folder / name)
        return folder / name

    return made


@pytest.fixture(scope="session")
def opening_clip(demo_film, made_once):
    """The demo's first plays, as a file."""
    name = f"Åsa's första{':' * (sys.platform != 'win32')} game.mp4"
    return made_once(name, lambda path: demo_film.save(path, end=7))


@pytest.fixture(scope="session")
def demo_video(made_once):
    """Gives a game's demo film, and the whole of it as a file."""

    def video(game):
        film = simulator.demo_film(game)
        pictures = (film.picture(n / FPS) for n in range(int(film.duration * FPS)))
        return film, made_once(f"{game}.mp4", lambda path: save(path, pictures, film.size))

    return video
