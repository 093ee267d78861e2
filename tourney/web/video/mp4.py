"""Writes an MP4 that any player or survey tool takes: H.264 in yuv420p, AAC, and the index at the start."""

import heapq
import os
import tempfile
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import IO, Any

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace

from tourney.errors import WriteError, already_exists
from tourney.web.video.scenes import Style

_BT709 = 1  # as ffmpeg numbers it. A player guesses the colours of a video that does not say.
_QUALITY = {"crf": "23", "preset": "fast"}


def write_mp4(path: Path, style: Style, pictures: Iterable[bytes], sound: Iterable[bytes], sample_rate: int) -> None:
    """`pictures` are JPEG files. Then `sound` is read, as 16-bit stereo. The file appears whole or not at all."""
    draft = path.with_name(f".tourney-{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=path.parent) as silent:
            _encode_pictures(silent, style, pictures)
            silent.seek(0)
            _add_sound(silent, sound, sample_rate, draft)
        if os.path.lexists(path):
            raise already_exists(path)
        draft.rename(path)
    except (OSError, av.FFmpegError) as error:
        raise WriteError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _encode_pictures(file: IO[bytes], style: Style, pictures: Iterable[bytes]) -> None:
    decoder = av.CodecContext.create("mjpeg", "r")
    with av.open(file, "w", format="mp4") as container:
        video = container.add_stream("libx264", style.fps, _QUALITY | {"g": str(2 * style.fps)})
        assert isinstance(video, av.VideoStream)
        video.width, video.height, video.pix_fmt = style.width, style.height, "yuv420p"
        codec = video.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        for number, picture in enumerate(pictures):
            [decoded] = decoder.decode(av.Packet(picture))
            frame = decoded.reformat(format="rgb24").reformat(
                style.width, style.height, "yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
            )
            frame.pts, frame.time_base, frame.pict_type = number, Fraction(1, style.fps), 0
            container.mux(video.encode(frame))
        container.mux(video.encode())


def _add_sound(silent: IO[bytes], sound: Iterable[bytes], sample_rate: int, path: Path) -> None:
    """Picture and sound take turns in the file, so that it plays while it is still arriving."""
    options = {"movflags": "+faststart"}
    with av.open(silent, "r") as source, av.open(f"file:{path}", "w", format="mp4", options=options) as container:
        video = container.add_stream_from_template(source.streams.video[0])
        audio = container.add_stream("aac", sample_rate, layout="stereo")

        def pictures() -> Iterator[Any]:
            for packet in source.demux():
                if packet.dts is not None:
                    packet.stream = video
                    yield packet

        def samples() -> Iterator[Any]:
            done = 0
            for piece in sound:
                frame = av.AudioFrame.from_ndarray(np.frombuffer(piece, "<i2")[None], "s16", "stereo")
                frame.sample_rate, frame.pts, frame.time_base = sample_rate, done, Fraction(1, sample_rate)
                done += frame.samples
                yield from audio.encode(frame)
            yield from audio.encode()

        for packet in heapq.merge(pictures(), samples(), key=lambda packet: packet.dts * packet.time_base):
            container.mux(packet)
