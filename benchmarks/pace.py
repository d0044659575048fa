"""How fast cardref is, on an otherwise idle machine: `python -m benchmarks.pace [--keep DIR]`.

It renders a 720p game of Speed and a 1080p game of Vändtia, and measures replay, live refereeing, memory and
`detect` on them. It needs the `train` extra, to build the usual pipeline that replay is compared with,
and mediamtx on the PATH.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import av
import cv2
import onnxruntime
import psutil

from benchmarks import live
from cardref.simulator import CALM
from vision.videos import Video

CARDREF = [sys.executable, "-m", "cardref"]
USUAL_FRAMES = 300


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


def replay(video: Path, game: str, folder: Path) -> None:
    with av.open(video) as container:
        frames, length = container.streams.video[0].frames, container.duration / av.time_base
    replay_s = command_s("replay", video, "--game", game, "--json")
    decode_s, usual = timed(lambda: sum(1 for _ in Video(video))), usual_pipeline_fps(video, folder)
    print(f"replay: {replay_s:.1f} s with start-up, for a film of {length:.0f} s")
    print(f"  {frames / replay_s:.0f} frames/s, {frames / replay_s / usual:.1f} times the usual {usual:.0f}")
    print(f"  {replay_s / decode_s:.1f} times as long as decoding alone")


def replay_mb(video: Path, times: int, folder: Path) -> float:
    """The most memory that replay takes, for a video played so many times in a row."""
    looped = folder / "looped.mp4"
    with av.open(video) as source, av.open(looped, "w") as output:
        stream = output.add_stream_from_template(source.streams.video[0])
        length = source.streams.video[0].duration
        packets = [(bytes(p), p.pts, p.dts, p.is_keyframe, p.time_base) for p in source.demux() if p.size]
        for turn in range(times):
            for data, pts, dts, key, time_base in packets:
                packet = av.Packet(data)
                packet.pts, packet.dts, packet.is_keyframe = pts + turn * length, dts + turn * length, key
                packet.time_base, packet.stream = time_base, stream
                output.mux(packet)
    most = 0
    with psutil.Popen([*CARDREF, "replay", looped, "--game", "speed"], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                most = max(most, process.memory_info().rss)
            time.sleep(0.2)
    return most / 1e6


def detect(video: Path, folder: Path) -> None:
    photos = []
    for number, frame in enumerate(Video(video)):
        if number % 150 == 0:
            photos.append(folder / f"{number}.jpg")
            cv2.imencode(".jpg", frame.resized(1920, 1080))[1].tofile(photos[-1])
    one_s, all_s = command_s("detect", photos[-1]), command_s("detect", *photos)
    more_s = (all_s - one_s) / (len(photos) - 1)
    print(f"detect: {one_s:.2f} s for one 1920 px photo, {more_s * 1000:.0f} ms each more")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the films here, and use them again")
    keep = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (films := keep or folder).mkdir(parents=True, exist_ok=True)
        for game in live.RATES:
            print(f"{game}:", flush=True)
            live.filmed(game, replace(CALM, rates=(30,)), video := films / f"{game}-30.mp4")
            replay(video, game, folder)
            live.measure(game, films)
        detect(video, folder)
        once, tenfold = (replay_mb(films / "speed-30.mp4", times, folder) for times in (1, 10))
        print(f"replay's memory: {once:.0f} MB, and {tenfold:.0f} MB for a video ten times as long")
        print(f"--help: {command_s('--help'):.2f} s")


if __name__ == "__main__":
    main()
