"""Videos and photos as people bring them read as the clean picture does."""

import os
from fractions import Fraction
from functools import cache

import av
import cv2
import numpy as np
import pytest
from PIL import Image

from tests.vision.layouts import photo_of
from vision.errors import VisionError
from vision.observer import Observer
from vision.photos import load_photo
from vision.videos import Video

CARDS = ["2H", "9D", "KS"]
QUICK = {
    "libx264": {"preset": "ultrafast", "crf": "16"},
    "libx265": {"preset": "ultrafast", "crf": "16", "x265-params": "log-level=none:pools=none"},
    "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8", "crf": "16"},
    "mjpeg": {"qmax": "3"},
}
TENTHS = (0, 0.1, 0.2, 0.3, 0.4, 0.5)
SPECK = np.zeros((32, 32, 3), np.uint8)


@cache
def clean():
    return photo_of(" ".join(CARDS))[:288, :640].copy()


def save(
    path,
    picture,
    times=TENTHS,
    codec="libx264",
    pixels="yuv420p",
    rotation=0,
    sound=0,
    options=None,
    mirror=False,
    muxing=None,
    **tags,
):
    frame = (
        picture if isinstance(picture, av.VideoFrame) else av.VideoFrame.from_ndarray(picture, format="bgr24")
    )
    frame = av.video.reformatter.VideoReformatter().reformat(
        frame, format=pixels, dst_color_range=tags.get("color_range")
    )
    with av.open(str(path), "w", container_options=muxing) as video:
        rate = round(1 / (times[1] - times[0]))
        stream = video.add_stream(codec, rate, options=options or QUICK.get(codec))
        stream.cctx.width, stream.cctx.height, stream.cctx.pix_fmt = frame.width, frame.height, pixels
        stream.cctx.time_base = frame.time_base = Fraction(1, 1200)
        for tag, value in tags.items():
            setattr(stream.cctx, tag, value)
        if rotation or mirror:
            stream.set_display_rotation(rotation, hflip=mirror)
        if sound:
            track = video.add_stream("pcm_s16le", 8000, layout="mono")
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * sound), np.int16), layout="mono")
            silence.sample_rate, silence.pts = 8000, 0
            video.mux(track.encode(silence))
        for t in times:
            frame.pts = round(t * 1200)
            video.mux(stream.encode(frame))
        video.mux(stream.encode())
    return path


def as_hdr(picture, transfer):
    """By BT.2100, with white at 203 nits."""
    to_2020 = np.array([(0.6274, 0.3293, 0.0433), (0.0691, 0.9195, 0.0114), (0.0164, 0.088, 0.8956)])
    nits = 203 * (picture[..., ::-1] / 255) ** 2.4 @ to_2020.T + 1e-6
    weights = (0.2627, 0.678, 0.0593)
    if transfer == "pq":
        power = (nits / 10_000) ** 0.1593017578125
        signal = ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375
    else:
        scene = nits / 1000 * (nits @ weights / 1000)[..., None] ** (-0.2 / 1.2)
        bright = 0.17883277 * np.log((12 * scene - 0.28466892).clip(1e-6)) + 0.55991073
        signal = np.where(scene <= 1 / 12, np.sqrt(3 * scene), bright)
    luma = signal @ weights
    planes = [64 + 876 * luma, *(512 + 896 * (signal[..., c] - luma) / (2 - 2 * weights[c]) for c in (2, 0))]
    frame = av.VideoFrame(*picture.shape[1::-1], "yuv444p10le")
    for plane, values in zip(frame.planes, planes, strict=True):
        plane.update(values.round().astype("<u2").tobytes())
    return frame


def assert_as_clean(path, detector, levels=3):
    video, observer = Video(path), Observer(detector)
    frames = list(video)
    assert sorted(card.card for card in [observer.observe(frame) for frame in frames][-1].cards) == CARDS
    picture = cv2.resize(frames[-1].resized(*frames[-1].size), (640, 288), interpolation=cv2.INTER_AREA)
    assert cv2.absdiff(picture, clean()).mean() < levels
    assert not video.broke_off


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        pytest.param("Åsa's 100% kväll #1 %d [ø].MP4", {}, id="odd-name"),
        pytest.param("a.webm", {"codec": "libvpx-vp9"}, id="webm"),
        pytest.param("a.mov", {"codec": "libx265", "pixels": "yuv420p10le"}, id="ten-bit-hevc"),
        pytest.param("a.mkv", {"color_range": 2}, id="full-range"),
        pytest.param("a.webm", {"codec": "libvpx-vp9", "color_range": 2}, id="full-range-webm"),
        pytest.param("a.mov", {"codec": "mjpeg", "pixels": "yuvj422p", "color_range": 2}, id="motion-jpeg"),
        pytest.param("a.mov", {"codec": "png", "pixels": "rgba"}, id="screen-recording"),
        pytest.param("a.ts", {}, id="transport-stream"),
        pytest.param("a.mkv", {"sound": 3}, id="sound-outlasts-picture"),
    ],
)
def test_formats(detector, tmp_path, name, settings):
    assert_as_clean(save(tmp_path / name, clean(), **settings), detector)


@pytest.mark.parametrize("degrees", [90, 180, -90])
def test_rotation_metadata(detector, tmp_path, degrees):
    lying = np.ascontiguousarray(np.rot90(clean(), -degrees // 90))
    assert_as_clean(save(tmp_path / "a.mov", lying, rotation=degrees), detector)


@pytest.mark.parametrize("degrees", [0, 90])
def test_mirroring_metadata(detector, tmp_path, degrees):
    lying = np.ascontiguousarray(np.rot90(clean()[:, ::-1], -degrees // 90))
    assert_as_clean(save(tmp_path / "a.mov", lying, rotation=degrees, mirror=True), detector)


@pytest.mark.parametrize(("transfer", "code"), [("hlg", 18), ("pq", 16)])
def test_hdr_is_tone_mapped(detector, tmp_path, transfer, code):
    tags = {"color_trc": code, "color_primaries": 9, "colorspace": 9}
    path = save(tmp_path / "a.mov", as_hdr(clean(), transfer), codec="libx265", pixels="yuv420p10le", **tags)
    assert_as_clean(path, detector, levels=8)


def test_4k(detector, tmp_path):
    assert_as_clean(save(tmp_path / "a.mp4", cv2.resize(clean(), (3840, 1728))), detector)


def test_pixels_that_are_not_square(detector, tmp_path):
    narrow = cv2.resize(clean(), (480, 288), interpolation=cv2.INTER_AREA)
    path = save(tmp_path / "a.mp4", narrow, sample_aspect_ratio=Fraction(4, 3))
    assert next(iter(Video(path))).size == (640, 288)


@pytest.mark.parametrize(("fps", "kept"), [(15, 15), (30, 30), (50, 25), (60, 30), (120, 30)])
def test_a_fast_video_is_thinned_and_keeps_its_times(tmp_path, fps, kept):
    path = save(tmp_path / "a.mp4", SPECK, [n / fps for n in range(2 * fps)], options={"preset": "fast"})
    times = [frame.t for frame in Video(path)]
    assert len(times) == pytest.approx(2 * kept, abs=4)
    assert (times[0], times[-1]) == pytest.approx((0, 2), abs=0.07)


def test_a_variable_frame_rate_keeps_its_times(tmp_path):
    times = [0, 0.04, 0.08, 0.5, 0.54, 2, 2.1]
    assert [f.t for f in Video(save(tmp_path / "a.mp4", SPECK, times))] == pytest.approx(times, abs=0.002)


def test_time_runs_on_through_recordings_joined_together(tmp_path):
    part = save(tmp_path / "a.ts", SPECK, [n / 10 for n in range(20)]).read_bytes()
    (tmp_path / "both.ts").write_bytes(part * 2)
    assert [f.t for f in Video(tmp_path / "both.ts")] == pytest.approx([n / 10 for n in range(40)])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mp4", b"", "empty file"),
        ("a.mp4", None, "cut short"),
        ("a.txt", b"Ann won.\n" * 999, "not a video"),
        ("a.mp4", b"ffconcat version 1.0\nfile other.ts\n", "not a video"),
        (
            "a.m3u8",
            b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.ts\n#EXT-X-ENDLIST\n",
            "not a video",
        ),
        ("a.y4m", b"YUV4MPEG2 W9000 H9000 F30:1 C420\nFRAME\n", "8192 px"),
    ],
    ids=["empty", "index-lost", "text", "concat-list", "playlist", "absurdly-large"],
)
def test_what_is_no_video_is_refused_with_its_cause(tmp_path, name, content, cause):
    save(tmp_path / "other.ts", SPECK)
    whole = save(tmp_path / "whole.mp4", clean()).read_bytes()
    (tmp_path / name).write_bytes(whole[: len(whole) // 2] if content is None else content)
    with pytest.raises(VisionError, match=cause):
        list(Video(tmp_path / name))


def test_a_photo_is_no_video(tmp_path):
    photo().save(tmp_path / "a.png")
    with pytest.raises(VisionError, match="is a photo"):
        Video(tmp_path / "a.png")


def test_a_folder_is_no_video(tmp_path):
    with pytest.raises(VisionError, match="Cannot open"):
        Video(tmp_path)


def test_a_truncated_video_is_read_as_far_as_it_goes(tmp_path):
    path = save(tmp_path / "a.mkv", SPECK, [n / 10 for n in range(100)], codec="ffv1")
    os.truncate(path, path.stat().st_size * 2 // 3)
    video = Video(path)
    assert 30 < len(list(video)) < 80
    assert video.broke_off


def test_a_recording_that_never_got_a_length_is_known_to_be_torn(tmp_path):
    path = save(tmp_path / "a.mkv", clean(), codec="ffv1", muxing={"live": "1"})
    whole = Video(path)
    assert (whole.duration, len(list(whole)), whole.broke_off) == (None, 6, False)
    os.truncate(path, path.stat().st_size - 5000)
    torn = Video(path)
    assert (len(list(torn)), torn.broke_off) == (5, True)


def photo():
    return Image.fromarray(clean()[..., ::-1])


@pytest.mark.parametrize("suffix", ["jpg", "heic", "webp", "png", "avif"])
def test_a_photo_is_turned_as_its_exif_says(tmp_path, suffix):
    exif = Image.Exif()
    exif[0x0112] = 6
    photo().rotate(90, expand=True).save(tmp_path / f"på.{suffix}", exif=exif.tobytes(), quality=90)
    assert cv2.absdiff(load_photo(tmp_path / f"på.{suffix}"), clean()).mean() < 3


def test_transparent_paper_is_white_and_sixteen_bits_are_not_clipped(tmp_path):
    Image.new("RGBA", (8, 8), (0, 0, 0, 0)).save(tmp_path / "clear.png")
    Image.fromarray(np.full((8, 8), 100 << 8, np.uint16)).save(tmp_path / "scan.png")
    assert [load_photo(tmp_path / name).mean() for name in ("clear.png", "scan.png")] == [255, 100]


def test_a_truncated_photo_is_refused_and_postscript_is_no_photo(tmp_path):
    photo().save(tmp_path / "a.jpg")
    os.truncate(tmp_path / "a.jpg", 9000)
    with pytest.raises(VisionError, match="truncated"):
        load_photo(tmp_path / "a.jpg")
    photo().save(tmp_path / "b.jpg", format="EPS")
    assert load_photo(tmp_path / "b.jpg") is None


def test_a_title_that_is_not_utf8_does_not_matter(tmp_path):
    path = tmp_path / "title.mkv"
    with av.open(str(path), "w") as video:
        video.metadata["title"] = "Vandtia"
        stream = video.add_stream("mpeg4", 10, width=64, height=48)
        video.mux([*stream.encode(av.VideoFrame(64, 48, "yuv420p")), *stream.encode()])
    path.write_bytes(path.read_bytes().replace(b"Vandtia", "Vändtia".encode("latin-1")))
    assert len(list(Video(path))) == 1
