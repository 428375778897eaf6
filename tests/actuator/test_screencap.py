import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from actuator.adb.screencap import decode
from vision.picture import encode

PIXELS = np.random.default_rng(0).choice(np.uint8([10, 13, 200]), (90, 60, 3))
PNG = encode(PIXELS)


@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r\r\n"])
@pytest.mark.parametrize("warning", [b"", b"[Warning] Multiple displays were found\n"])
def test_warnings_and_terminal_damage_are_undone(warning, newline):
    assert np.array_equal(decode((warning + PNG).replace(b"\n", newline)), PIXELS)


@given(st.integers(0, len(PNG) - 100), st.binary(max_size=20))
def test_a_capture_cut_short_is_no_frame(length, junk):
    assert decode(PNG[:length] + junk) is None
