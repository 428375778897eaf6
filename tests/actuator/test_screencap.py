import gzip
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from actuator.adb.screencap import decode_gzip, decode_png, decode_raw
from vision.picture import encode

PIXELS = np.random.default_rng(0).choice(np.uint8([10, 13, 200]), (90, 60, 3))
PNG = encode(PIXELS)
RAW = struct.pack("<4I", 60, 90, 1, 1) + np.dstack([PIXELS, PIXELS[..., 0]]).tobytes()


@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r\r\n"])
@pytest.mark.parametrize("warning", [b"", b"[Warning] Multiple displays were found\n"])
def test_warnings_and_terminal_damage_are_undone(warning, newline):
    assert np.array_equal(decode_png((warning + PNG).replace(b"\n", newline)), PIXELS)


@given(st.integers(0, len(PNG) - 100), st.binary(max_size=20))
def test_a_capture_cut_short_is_no_frame(length, junk):
    assert decode_png(PNG[:length] + junk) is None
    assert decode_raw(RAW[: length % (len(RAW) - 30)] + junk) is None
    assert decode_gzip(gzip.compress(RAW)[: length % 1000] + junk) is None


@pytest.mark.parametrize("colour_space", [b"", bytes(4)], ids=["old header", "new header"])
@pytest.mark.parametrize(
    ("pixel_format", "red"), [(1, b"\xff\0\0\xff"), (5, b"\0\0\xff\xff"), (4, b"\0\xf8")]
)
def test_each_raw_format_gives_rgb(colour_space, pixel_format, red):
    raw = b"[Warning] Multiple displays\n" + struct.pack("<3I", 3, 2, pixel_format) + colour_space
    for frame in decode_raw(raw + red * 6), decode_gzip(gzip.compress(raw + red * 6)):
        assert np.allclose(frame, np.full((2, 3, 3), (255, 0, 0)), atol=7)
