"""Decoding the phone's video as it comes, so that the newest picture is always at hand."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

import av
import numpy as np
from av.codec.context import Flags

from actuator.adb.trouble import OutageError
from actuator.device import ActuatorError, Frame, Size

_ENDED = "scrcpy's video has stopped. Check the cable, or use `--capture screencap`."


class Video:
    """A still screen sends nothing, so silence is no failure: the last picture stays true."""

    def __init__(self, packets: Iterator[bytes], seconds: float) -> None:
        """Waits that long for the first picture."""
        self._newest: av.VideoFrame | None = None
        self._converted: tuple[av.VideoFrame, Frame] | None = None
        self._began = threading.Event()
        self._failure: ActuatorError | None = None
        threading.Thread(target=self._decode, args=(packets,), daemon=True).start()
        if not self._began.wait(seconds):
            raise ActuatorError("scrcpy's server sends no picture. Wake and unlock the phone.")
        self._picture()

    @property
    def has_ended(self) -> bool:
        return self._failure is not None

    @property
    def size(self) -> Size:
        """Of the newest picture. It changes when the screen turns."""
        picture = self._picture()
        return picture.width, picture.height

    def frame(self, fit: Callable[[Size], Size]) -> tuple[Frame, Size]:
        """The newest picture, scaled as `fit` says, and the size that it had in the video."""
        picture = self._picture()
        size = picture.width, picture.height
        if self._converted is None or self._converted[0] is not picture:
            width, height = fit(size)
            pixels = picture.to_ndarray(format="rgb24", width=width, height=height)
            self._converted = picture, np.ascontiguousarray(pixels, np.uint8)
        return self._converted[1], size

    def _picture(self) -> av.VideoFrame:
        if self._failure or self._newest is None:
            raise self._failure or OutageError(_ENDED)
        return self._newest

    def _decode(self, packets: Iterator[bytes]) -> None:
        decoder = av.CodecContext.create("h264", "r")
        decoder.flags |= Flags.low_delay
        failure: ActuatorError = OutageError(_ENDED)
        try:
            with suppress(EOFError, OSError, av.FFmpegError):
                for packet in packets:
                    for self._newest in decoder.decode(av.Packet(packet)):
                        self._began.set()
        except ActuatorError as error:
            failure = error
        finally:
            self._failure = failure
            self._began.set()
