"""Small labelled sets, laid out as other tools write them."""

import cv2
import numpy as np

from tests.training.tables import lay
from vision.lettering import CARDS

# Roboflow numbers its classes in text order.
NAMES = sorted(card[:-1] + card[-1].lower() for card in CARDS)
_HEIGHT = 220


def row_photo(path, deck, cards, turn=0.2):
    """Saves a photo of cards side by side. Returns each card's box, as YOLO has it."""
    size = np.array([260 * max(1, len(cards)), 300])
    table, boxes = np.full((size[1], size[0], 3), (60, 100, 40), np.uint8), {}
    for number, card in enumerate(cards):
        middle = np.array([130 + 260 * number, 150])
        lay(table, deck[card], middle, _HEIGHT, turn)
        upright = deck[card].size * _HEIGHT / deck[card].size[1]
        extent = upright * abs(np.cos(turn)) + upright[::-1] * abs(np.sin(turn))
        boxes[card] = (*middle / size, *extent / size)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(".jpg", table)[1].tobytes())
    return boxes


def roboflow_export(folder, deck, **splits):
    """Each split is a list of photos, and each photo a string of cards. The boxes mark whole cards."""
    for split, photos in splits.items():
        (folder / split / "labels").mkdir(parents=True)
        for number, cards in enumerate(photos):
            name = f"photo{number}_jpg.rf.0a1b"
            boxes = row_photo(folder / split / "images" / f"{name}.jpg", deck, cards.split())
            lines = [
                " ".join(map(str, (NAMES.index(card[:-1] + card[-1].lower()), *box)))
                for card, box in boxes.items()
            ]
            (folder / split / "labels" / f"{name}.txt").write_text("\n".join(lines))
    (folder / "data.yaml").write_text(
        "train: ../train/images\nval: project-3/valid/images\ntest: ../test/images\n"
        f"nc: 52\nnames: {NAMES}\ndownload: open({str(folder / 'ran')!r}, 'w')\n"
    )
    return folder
