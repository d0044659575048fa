"""What the camera could see, worked out from the same figures that are painted."""

import numpy as np

from cardref.simulator.camera import Camera
from cardref.simulator.stage import Piece, Stage

_STEP_S = 1 / 30
_SAMPLES = 4, 8  # across and along an index


def first_seen(stage: Stage, camera: Camera, piece: Piece, since: float, until: float) -> float | None:
    """When one of the card's indices is first wholly uncovered, if ever."""
    times = np.arange(since, until, _STEP_S).tolist()
    return next((t for t in times if shows_index(stage, camera, piece, t)), None)


def shows_index(stage: Stage, camera: Camera, piece: Piece, t: float) -> bool:
    view, card = camera.view(t), stage.card(piece, t)
    homography = view.homography
    layers = stage.layers(t)
    pieces = [other for layer in layers.values() for other in layer]
    near = [stage.card(other, t) for other in pieces[pieces.index(piece) + 1 :]]
    figures = [figure for figure in near if abs(figure.pose.at - card.pose.at) < 1.4]
    figures += [part for hand in reversed(stage.hands) for part in stage.arm(hand, t, homography, view.size)]
    covers = [(figure.sprite, *figure.placed(homography)) for figure in figures]

    linear, offset = card.placed(homography)
    for start, end in np.array(stage.pack.indices) * card.sprite.size:
        # Draw each cover on a patch of a few pixels, which is the index.
        to_patch = np.linalg.inv(linear * (end - start) / np.subtract(_SAMPLES, 1))
        corner, patch = linear @ start + offset, np.zeros((*_SAMPLES[::-1], 3), np.uint8)
        drawn = (sprite.draw(patch, to_patch @ a, to_patch @ (b - corner)) for sprite, a, b in covers)
        if not any(cover and cover[1].max() > 128 for cover in drawn):
            return True
    return False
