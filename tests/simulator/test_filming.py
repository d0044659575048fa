from dataclasses import replace
from random import Random

import av
import cv2
import numpy as np
import pytest

from cardref.errors import InputError
from cardref.simulator import DEMO_SEED, FAST, Seating, SpeedFilm
from cardref.simulator.motion import Pose, Track
from cardref.simulator.painter import Painter
from vision.scenes.hands import PIXELS, Arm


def test_same_seed_gives_the_same_frames_in_any_order(film, art):
    first, again = film("fast", 1), SpeedFilm(1, FAST, art)
    bump = first.set.camera.bumped_at
    times = [0, 4, 4.1, 6, bump + 0.1, bump + 1, first.duration]
    pictures = [first.picture(t) for t in times]
    assert again.truth == first.truth
    assert all(np.array_equal(again.picture(t), p) for t, p in zip(times[::-1], pictures[::-1], strict=True))
    assert (pictures[0].shape, pictures[0].dtype) == ((720, 1280, 3), np.uint8)
    assert film("fast", 0).truth["moves"] != first.truth["moves"]


def test_last_card_is_painted_where_it_lies(film):
    demo = film("demo", DEMO_SEED)
    (piece,) = demo.landings[-1].pieces.values()
    card = demo.stage.card(piece, demo.duration)
    to_picture = np.column_stack(card.placed(demo.set.camera.home.homography))
    size = card.sprite.size.astype(int).tolist()
    upright = cv2.warpAffine(demo.picture(demo.duration), to_picture, size, flags=cv2.WARP_INVERSE_MAP)
    faces = next(deck for deck in demo.set.art.decks if deck.name == demo.truth["film"]["deck"]).faces
    likeness = {
        name: np.corrcoef(face[::4, ::4].flat, upright[::4, ::4].flat)[0, 1] for name, face in faces.items()
    }
    assert max(likeness, key=likeness.get) == demo.truth["moves"][-1]["cards"]


def test_interrupted_track_goes_on_from_where_it_was():
    track = Track(Pose(0))
    track.move(0, 2, Pose(4))
    track.move(1, 2, Pose(1j))
    assert [track.pose(t).at for t in (0, 1, 1.5, 2, 9)] == [0, 2, 1 + 0.5j, 1j, 1j]


@pytest.mark.parametrize(("name", "seed"), [("fast", 1), ("messy", 0)])
def test_nothing_moves_faster_than_a_hand_can(film, name, seed):
    game, step = film(name, seed), 1 / 40
    times = np.arange(0, game.duration, step).tolist()
    for thing in (*game.stage.pieces, *game.stage.hands):
        path = np.array([thing.track.planned(t).at for t in times])
        metres_a_second = np.abs(np.diff(path)).max() * 0.088 / step
        assert metres_a_second < 4


@pytest.mark.parametrize(
    ("seating", "edges"),
    [
        pytest.param(Seating.TOP_AND_BOTTOM, {"p1": np.s_[-1, :], "p2": np.s_[0, :]}, id="top-and-bottom"),
        pytest.param(Seating.LEFT_AND_RIGHT, {"p1": np.s_[:, 0], "p2": np.s_[:, -1]}, id="left-and-right"),
        pytest.param(Seating.SIDE_BY_SIDE, {"p1": np.s_[-1, 600:], "p2": np.s_[-1, :680]}, id="side-by-side"),
    ],
)
def test_arm_runs_from_the_card_to_its_players_edge(film, seating, edges):
    game = film("calm", 0, seatings=(seating,))
    homography = game.set.camera.home.homography
    for move in game.truth["moves"][1:9]:
        hand = game.stage.hands[2 + game.truth["players"].index(move["by"])]
        canvas = np.zeros((720, 1280, 3), np.uint8)
        for part in game.stage.arm(hand, move["t"], homography, game.size):
            part.sprite.draw(canvas, *part.placed(homography))
        arm = (canvas.max(2) > 10).astype(np.uint8)
        assert cv2.connectedComponents(arm)[0] == 2
        assert arm[edges[move["by"]]].sum() > 50


def test_photographed_hand_is_used_and_scaled_by_its_wrist(art, tmp_path):
    photo = np.zeros((500, 200, 4), np.uint8)
    photo[:300, 20:180] = photo[300:, 50:150] = 0, 255, 0, 255
    cv2.imwrite(str(tmp_path / "ann-flat.png"), photo)
    hand, _ = Arm(replace(art, hands=(tmp_path / "ann-flat.png",)), Random(0)).parts(0, 5)
    canvas = np.zeros((500, 200, 3), np.uint8)
    hand.sprite.draw(canvas, np.eye(2), np.zeros(2))
    assert canvas[100, 70].tolist() == [0, 255, 0]
    assert (canvas[300, :, 1] > 128).sum() / PIXELS == pytest.approx(0.62, abs=0.02)


def test_saved_video_has_the_frames_at_their_times(film, tmp_path):
    demo = film("demo", DEMO_SEED)
    demo.save(tmp_path / "demo.mp4", end=0.3)
    with av.open(str(tmp_path / "demo.mp4")) as video:
        assert video.streams.video[0].cctx.name == "h264"
        decoded = [(frame.time, frame.to_ndarray(format="bgr24")) for frame in video.decode(video=0)]
    for (t, picture), (read_t, read) in zip(demo.frames(end=0.3), decoded, strict=True):
        assert read_t == pytest.approx(t)
        assert cv2.absdiff(picture, read).mean() < 4


def test_unwritable_path_is_an_input_error(film, tmp_path):
    with pytest.raises(InputError, match="Cannot write"):
        film("demo", DEMO_SEED).save(tmp_path / "missing" / "demo.mp4", end=0.1)


@pytest.mark.parametrize("shutter", [1 / 500, 1 / 160, 1 / 40])
def test_motion_blur_leaves_a_hand_opaque(film, shutter):
    demo = film("demo", DEMO_SEED)
    paints = [
        Painter(demo.stage, table, demo.set.camera, shutter, demo.set.sun).paint
        for table in (demo.set.table, film("fast", 1).set.table)
    ]
    homography, t = demo.set.camera.home.homography, demo.landings[0].t + 0.04
    for hand in demo.stage.hands[2:]:
        part = demo.stage.arm(hand, t, homography, demo.size)[0]
        region, opacity = part.sprite.draw(np.zeros((720, 1280, 3), np.uint8), *part.placed(homography))
        inside = cv2.erode(opacity, np.ones((31, 9))) == 255
        assert inside.sum() > 5000
        assert cv2.absdiff(*(paint(t)[region] for paint in paints))[inside].max() < 8
