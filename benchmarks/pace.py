"""How fast the commands are, on an otherwise idle machine: `python -m benchmarks.pace [VIDEO]`.

VIDEO is a game of Speed with its truth beside it, as NAME.json; without one, a game is rendered. It needs the
`train` extra, to build the usual pipeline that replay is compared with.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import av
import cv2
import numpy as np
import onnxruntime
from websockets.sync.client import connect

from benchmarks.scoring import Record, called_moves
from cardref.simulator import CALM, SpeedFilm
from vision.videos import Video

CARDREF = [sys.executable, "-m", "cardref"]
USUAL_FRAMES = 400


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command_s(*arguments: object) -> float:
    command = [*CARDREF, *map(str, arguments)]
    return min(timed(lambda: subprocess.run(command, capture_output=True, check=True)) for _ in range(2))


def usual_pipeline_fps(video: Path, folder: Path) -> float:
    """A 52-class yolov8n on every frame at half its width, on every core. Untrained weights time the same."""
    import torch

    from vision.training.loop import write_onnx  # before ultralytics, which it keeps offline

    # isort: split
    from ultralytics.nn.tasks import DetectionModel

    model = DetectionModel("yolov8n.yaml", nc=52, verbose=False).fuse(verbose=False)
    model.model[-1].export, model.model[-1].format = True, "onnx"
    width, height = (side // 2 for side in next(iter(Video(video))).size)
    example = torch.zeros(1, 3, height + -height % 32, width + -width % 32)
    write_onnx(model, example, {"picture": {}, "boxes": {}}, folder / "usual.onnx")
    network = onnxruntime.InferenceSession(folder / "usual.onnx")

    def run() -> None:
        for _, frame in zip(range(USUAL_FRAMES), Video(video), strict=False):
            padding = 0, -height % 32, 0, -width % 32
            picture = cv2.copyMakeBorder(frame.resized(width, height), *padding, cv2.BORDER_CONSTANT)
            network.run(None, {"picture": cv2.dnn.blobFromImage(picture, 1 / 255, swapRB=True)})

    return USUAL_FRAMES / timed(run)


def verdict_delays(video: Path, truth: Record, folder: Path) -> dict[str, list[float]]:
    """Seconds from a card first showing an index at rest to its verdict at a WebSocket client."""
    command = [*CARDREF, "watch", video, "--game", "speed", "--port", "0", "--no-browser", "--data", folder]
    arrived: dict[float, float] = {}
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as watch:
        address = re.search(r"http(://\S+)", watch.stderr.readline())[1]
        start = time.perf_counter()  # the first frame is played as this line is printed
        with connect(f"ws{address}ws/board", proxy=None) as boards:
            while not (board := json.loads(boards.recv()))["notice"]:
                for move in board["moves"]:
                    arrived.setdefault(move["t"], time.perf_counter() - start)
        watch.terminate()
    delays: dict[str, list[float]] = {"legal play": [], "foul": []}
    for true in called_moves(truth):
        t = min(arrived, key=lambda t, true=true: abs(t - true["t_visible"]))
        if true["do"] == "play" and true["cards"] != "??" and abs(t - true["t_visible"]) < 0.2:
            delays["foul" if true["foul"] else "legal play"].append(arrived[t] - true["t_visible"])
    return delays


def measure(video: Path, truth: Record, folder: Path) -> None:
    with av.open(video) as container:
        frames, length = container.streams.video[0].frames, container.duration / av.time_base
    replay_s = command_s("replay", video, "--game", "speed", "--json")
    decode_s, usual = timed(lambda: sum(1 for _ in Video(video))), usual_pipeline_fps(video, folder)
    print(f"replay: {replay_s:.1f} s with start-up, {replay_s / length:.3f} of the film's {length:.0f} s")
    print(f"  {frames / replay_s:.0f} frames/s, {frames / replay_s / usual:.1f} times the usual {usual:.0f}")
    print(f"  {replay_s / decode_s:.1f} times as long as decoding alone")
    for kind, delays in verdict_delays(video, truth, folder).items():
        median, late = np.percentile(delays, (50, 95)) * 1000
        print(f"live, {kind}: median {median:.0f} ms, p95 {late:.0f} ms, of {len(delays)}")
    photos = []
    for number, frame in enumerate(Video(video)):
        if number % (frames // 20) == 0:
            photos.append(folder / f"{number}.jpg")
            cv2.imencode(".jpg", frame.resized(1920, 1080))[1].tofile(photos[-1])
    one_s, all_s = command_s("detect", photos[-1]), command_s("detect", *photos)
    more_s = (all_s - one_s) / (len(photos) - 1)
    print(f"detect: {one_s:.2f} s for one 1920 px photo, {more_s * 1000:.0f} ms each more")
    print(f"--help: {command_s('--help'):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path, nargs="?")
    video = parser.parse_args().video
    with tempfile.TemporaryDirectory() as name:
        if video:
            truth = json.loads(video.with_suffix(".json").read_bytes())
        else:
            film, video = SpeedFilm(2000, CALM), Path(name, "game.mp4")
            film.save(video)
            truth = film.truth
        measure(video, truth, Path(name))


if __name__ == "__main__":
    main()
