import cv2
import numpy as np
import pytest

from tests.training.tables import sprites
from vision.lettering import SUITS
from vision.scenes.art import Art
from vision.scenes.stencils import cut_index


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    cv2.setNumThreads(1)


def _deck(name):
    return next(deck for deck in Art.gather().decks if deck.name == name)


@pytest.fixture(scope="session")
def english():
    return sprites(_deck("english-aguilar"))


@pytest.fixture(scope="session")
def odd():
    """The Russian deck, never trained on. Its Д may pass for a D, so the queens get a letter that cannot."""
    deck = _deck("russian-atlas")
    for suit in SUITS:
        face = deck.faces["Q" + suit]
        left, top, right, bottom = cut_index(face, "Q")[0].box
        corner = face[top:bottom, left:right]
        ink = corner.reshape(-1, 3)[corner.sum(2).argmin()].tolist()
        height, width = corner.shape[:2]
        corner[:] = 255
        strokes = np.array([(0.05, 0.05), (0.25, 0.95), (0.5, 0.3), (0.75, 0.95), (0.95, 0.05)]) * (
            width,
            height,
        )
        cv2.polylines(corner, [strokes.astype(int)], False, ink, 4, cv2.LINE_AA)
        face[::-1, ::-1][top:bottom, left:right] = corner
    return sprites(deck)


@pytest.fixture
def refused(cardref):
    """Runs a command that must end in a one-line error, and gives that line."""

    def run(*arguments):
        status, out, err = cardref(*arguments)
        assert (status, out) == (2, "")
        assert err.splitlines()[-1].startswith("cardref: ")
        return err.splitlines()[-1]

    return run


@pytest.fixture
def tiny_recipe(tmp_path):
    """Writes a recipe that trains in seconds. It holds out all but one deck, which saves loading them."""

    def write(steps=4, seed=1, rate=0.003):
        others = [deck.name for deck in Art.gather().decks if deck.name != "english-poker"]
        course = f"steps = {steps}\nlearning_rate = {rate}\nindex_lengths = [16, 40]\nnew_scenes = 4\n"
        path = tmp_path / "recipe.toml"
        path.write_text(
            f"seed = {seed}\nheld_out = {others}\n"
            f"[finder]\n{course}batch = 4\nscene_side = 96\n[reader]\n{course}batch = 48\nscene_side = 96\n"
            f"[counter]\n{course}batch = 4\nscene_side = 96\n[speller]\n{course}batch = 4\nscene_side = 96\n"
        )
        return path

    return write
