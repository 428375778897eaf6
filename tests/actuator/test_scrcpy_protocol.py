"""Byte for byte, as scrcpy's sources give the framing of each version."""

import io

import pytest

from actuator.device import ActuatorError
from actuator.scrcpy.protocol import TouchAction, touch_message, video_packets

NAME = "Pixel 手机".encode().ljust(64, b"\0")
STREAMS = {
    "2.0 to 3.3": NAME
    + bytes.fromhex(
        "68323634 00000438 00000960"  # h264, 1080 by 2400
        "8000000000000000 00000002 c0f1"  # settings
        "4000000000000064 00000003 aaaaaa"  # a key frame
        "00000000000082ff 00000001 bb"
        "8000000000000000 00000002 c0f2"  # the screen has turned
        "40000000000104ff 00000001 cc"
    ),
    "4.0 and 4.1": NAME
    + bytes.fromhex(
        "68323634"
        "80000000 00000438 00000960"  # a session of 1080 by 2400
        "4000000000000000 00000002 c0f1"
        "2000000000000064 00000003 aaaaaa"
        "00000000000082ff 00000001 bb"
        "80000001 00000960 00000438"
        "4000000000000000 00000002 c0f2"
        "20000000000104ff 00000001 cc"
    ),
}
OLD, NEW = STREAMS.values()


def read(stream, release):
    packets = []
    with pytest.raises(EOFError):
        packets.extend(packet.hex() for packet in video_packets(io.BytesIO(stream), release))
    return packets


@pytest.mark.parametrize(
    ("stream", "release"),
    [(OLD, (2, 0)), (OLD, (3, 3)), (NEW, (4, 0)), (NEW, (4, 1))],
    ids=["2.0", "3.3", "4.0", "4.1"],
)
def test_settings_go_with_the_next_picture_and_no_packet_comes_cut_short(stream, release):
    whole = ["c0f1aaaaaa", "bb", "c0f2cc"]
    assert read(stream, release) == whole
    for length in range(len(stream)):
        assert read(stream[:length], release) in (whole[:0], whole[:1], whole[:2])


def test_a_server_that_cannot_encode_is_named():
    with pytest.raises(ActuatorError, match=r"in place of H\.264"):
        next(video_packets(io.BytesIO(NAME + b"\0\0\0\1"), (4, 0)))


@pytest.mark.parametrize(
    ("action", "code", "pressure"),
    [
        (TouchAction.DOWN, "00", "ffff"),
        (TouchAction.UP, "01", "0000"),
        (TouchAction.MOVE, "02", "ffff"),
    ],
)
def test_a_touch(action, code, pressure):
    assert touch_message(action, (100, 200), (1080, 1920)) == bytes.fromhex(
        f"02 {code} fffffffffffffffe 00000064 000000c8 0438 0780 {pressure} 00000000 00000000"
    )
