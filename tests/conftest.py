import sys

import pytest

from cardref.cli import main
from cardref.simulator import DEMO, DEMO_SEED, SpeedFilm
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
def opening_clip(demo_film, tmp_path_factory):
    """The demo's first plays, as a file."""
    path = tmp_path_factory.mktemp("films") / "Åsa's första: game.mp4".replace(
        ":", ":" * (sys.platform != "win32")
    )
    demo_film.save(path, end=7)
    return path
