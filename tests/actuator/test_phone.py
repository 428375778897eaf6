"""Through the real adb client and server, to a stand-in for the phone."""

import os
import signal

import numpy as np
import pytest

from actuator.adb.client import Adb
from actuator.adb.phone import open_phone, touch_scale
from actuator.device import DeviceError, Stroke
from vision.picture import encode

STROKE = Stroke(((100, 400), (150, 400), (200.4, 400)), (540, 860))
BLACK = encode(np.zeros((860, 540, 3), np.uint8))


def drag(adb=None, stroke=STROKE, go_on=lambda index: True):
    with open_phone(adb or Adb()) as phone:
        phone.capture()
        return phone.drag(stroke, 0.01, go_on)


def touches(android):
    lines = [command.removesuffix(" 2>&1") for command in android.commands]
    return [line[6:] for line in lines if line.startswith("input") and line[-1].isdigit()]


def test_a_stroke_is_one_unbroken_drag_in_touch_units(plug):
    android, _ = plug(touch_scale=2, input_seconds=0)
    assert drag()
    assert touches(android) == [
        "motionevent DOWN 200 800",
        "motionevent MOVE 300 800",
        "motionevent MOVE 401 800",
        "motionevent MOVE 402 800",
        "motionevent UP 401 800",
    ]


@pytest.mark.parametrize("quirk", [{"has_motionevent": False}, {"input_seconds": 0.2}])
def test_an_old_phone_gets_swipes_that_overshoot(plug, quirk):
    android, _ = plug(**quirk)
    assert drag()
    assert touches(android) == ["swipe 100 400 215 400 46"]


def test_ctrl_c_waits_for_a_swipe_to_end(plug, monkeypatch):
    android, _ = plug(has_motionevent=False)
    touch = android.game.touch

    def interrupt(action, point):
        touch(action, point)
        if action == "DOWN":
            os.kill(os.getpid(), signal.SIGINT)

    monkeypatch.setattr(android.game, "touch", interrupt)
    with pytest.raises(KeyboardInterrupt):
        drag()
    assert not android.game.score.finger_down


def test_a_style_that_the_phone_lacks_is_refused(plug):
    plug(has_motionevent=False)
    with pytest.raises(DeviceError, match="--style swipe"), open_phone(Adb(), "drag"):
        pass


def test_a_stroke_planned_before_a_rotation_is_dropped(plug):
    android, _ = plug()
    assert not drag(stroke=Stroke(STROKE.points, (860, 540)))
    assert touches(android) == []


@pytest.mark.parametrize(
    ("frame", "scale"), [((1080, 2400), 1), ((2400, 1080), 1), ((1200, 540), 2), ((900, 900), 1)]
)
def test_touch_units_follow_rotation(frame, scale):
    assert touch_scale(frame, (1080, 2400)) == scale


def test_bad_captures_are_taken_again(plug):
    android, _ = plug(captures=[BLACK, BLACK[:99]])
    with open_phone(Adb(), display=7) as phone:
        assert np.array_equal(phone.capture(), android.game.frame)
        assert android.commands[-1] == "screencap -p -d 7 2>/dev/null"
        for protected in BLACK, b"":
            android.captures = [protected] * 3
            assert np.array_equal(phone.capture(), np.zeros((860, 540, 3)))
        android.captures = [b"Capturing failed."] * 3
        with pytest.raises(DeviceError, match=r"Capturing failed.*--display"):
            phone.capture()


def test_no_adb(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DeviceError, match="apt install adb"):
        drag()


@pytest.mark.parametrize(
    ("states", "fix"),
    [
        ([], "USB debugging"),
        (["device", "device"], "--adb SERIAL"),
        (["unauthorized"], "Allow USB debugging"),
        (["offline"], "adb reconnect"),
    ],
)
def test_each_state_of_the_connection_names_its_fix(plug, states, fix):
    for state in states:
        plug(state=state)
    with pytest.raises(DeviceError, match=fix):
        drag()


def test_a_serial_chooses_the_phone_and_stays_text(plug, tmp_path):
    (other, _), (chosen, adbd) = plug(), plug()
    assert drag(Adb(adbd.serial))
    assert (bool(touches(chosen)), other.commands) == (True, [])
    with pytest.raises(DeviceError, match="no device with that serial"):
        drag(Adb(f"my phone; touch {tmp_path}/made"))
    assert not list(tmp_path.iterdir())


def test_xiaomi_refusal(plug):
    plug(refuses_input=True)
    with pytest.raises(DeviceError, match="Security settings"):
        drag()


def test_a_cable_pulled_in_mid_stroke(plug):
    _, adbd = plug(input_seconds=0)
    with pytest.raises(DeviceError, match="connection to the phone was lost"):
        drag(go_on=lambda index: index == 0 or not adbd.unplug())


@pytest.mark.parametrize("command", ["MOVE", "screencap"])
def test_a_hung_command_ends_with_the_finger_lifted(plug, command):
    android, _ = plug(hangs_on=command, input_seconds=0)
    with pytest.raises(DeviceError, match=f"did not answer `.*{command}"):
        drag(Adb(patience=2))
    assert not android.game.score.finger_down
