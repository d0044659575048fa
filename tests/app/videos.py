"""Writes pictures as a video, quickly."""

import av

FPS = 15


def save(path, pictures, size, pixels="yuv420p", rotation=0):
    with av.open(str(path), "w") as video:
        stream = video.add_stream("libx264", FPS, options={"preset": "ultrafast", "crf": "18"})
        (stream.cctx.width, stream.cctx.height), stream.cctx.pix_fmt = size, pixels
        if rotation:
            stream.set_display_rotation(rotation)
        for picture in pictures:
            video.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))
        video.mux(stream.encode())


def pictures_of(path):
    with av.open(str(path)) as video:
        for frame in video.decode(video=0):
            yield frame.to_ndarray(format="bgr24")


def bare_table(film):
    film.picture(0)
    return film.set.light.expose(film._painter._bare, 0)
