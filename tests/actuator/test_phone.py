"""Through the real adb client and server, to a stand-in for the phone."""

import os
import signal

import numpy as np
import pytest

from actuator.adb import client
from actuator.adb.client import Adb
from actuator.adb.display import Display
from actuator.adb.phone import open_phone
from actuator.device import ActuatorError, Stroke
from fixtures.practice.android import INNER_DISPLAY, MAIN_DISPLAY
from fixtures.practice.rigs import wait_until
from vision.picture import encode

STROKE = Stroke(((100, 400), (150, 400), (200.4, 400)), (540, 860))
BLACK = encode(np.zeros((860, 540, 3), np.uint8))


@pytest.fixture
def no_pauses(monkeypatch):
    monkeypatch.setattr(client, "RETRY_PAUSES", (0, 0))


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


@pytest.mark.parametrize("quirk", [{"api_level": 28}, {"input_seconds": 0.2}])
def test_an_old_phone_gets_swipes_that_overshoot(plug, quirk):
    android, _ = plug(**quirk)
    assert drag()
    assert touches(android) == ["swipe 100 400 215 400 46"]


def test_ctrl_c_waits_for_a_swipe_to_end(plug, monkeypatch):
    android, _ = plug(api_level=28)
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
    plug(api_level=28)
    with pytest.raises(ActuatorError, match="--style swipe"), open_phone(Adb(), "drag"):
        pass


def test_a_stroke_planned_before_a_rotation_is_dropped(plug):
    android, _ = plug()
    assert not drag(stroke=Stroke(STROKE.points, (860, 540)))
    assert touches(android) == []


@pytest.mark.parametrize(
    ("frame", "scale"), [((1080, 2400), 1), ((2400, 1080), 1), ((1200, 540), 2), ((900, 900), 1)]
)
def test_touch_units_follow_rotation(frame, scale):
    assert Display(None, None, (1080, 2400), None).touch_scale(frame) == scale


@pytest.mark.parametrize("quickest", ["raw", "gzip", "png"])
def test_the_quickest_encoding_is_kept(plug, quickest):
    slow = dict.fromkeys({"raw", "gzip", "png"} - {quickest}, 0.6)
    android, _ = plug(capture_seconds=slow)
    with open_phone(Adb()) as phone:
        assert phone.screencap.encoding == quickest
        assert np.array_equal(phone.capture(), android.game.frame)


def test_an_encoding_that_is_too_slow_to_arrive_is_passed_over(plug):
    android, _ = plug(hangs_on="screencap 2>/dev/null")
    with open_phone(Adb(timeout=3)) as phone:
        assert list(phone.screencap.seconds) == ["png"]
        assert np.array_equal(phone.capture(), android.game.frame)


def test_bad_captures_are_taken_again(plug):
    android, _ = plug(captures=[b"screencap: unknown option", b"gzip: not found"])
    with open_phone(Adb()) as phone:
        assert list(phone.screencap.seconds) == ["png"]
        android.captures = [BLACK, BLACK[:99]]
        assert np.array_equal(phone.capture(), android.game.frame)
        for protected in BLACK, b"":
            android.captures = [protected] * 3
            assert np.array_equal(phone.capture(), np.zeros((860, 540, 3)))
        android.captures = [b"Capturing failed."] * 3
        with pytest.raises(ActuatorError, match=r"Capturing failed.*--display"):
            phone.capture()


def test_a_chosen_display_is_both_captured_and_touched(plug):
    android, _ = plug(unfolded=True)
    with open_phone(Adb()) as phone:
        assert not phone.capture().any()
        assert phone.displays_to_choose_from() == [MAIN_DISPLAY, INNER_DISPLAY]
    with open_phone(Adb(), display=INNER_DISPLAY) as phone:
        assert np.array_equal(phone.capture(), android.game.frame)
        phone.drag(STROKE, 0.01, lambda _: True)
    wait_until(lambda: android.game.score.presses == 1)
    with pytest.raises(ActuatorError, match=str(INNER_DISPLAY)), open_phone(Adb(), display=7):
        pass


@pytest.mark.parametrize("quarter_turns", [1, 3])
def test_an_old_phones_sideways_capture_is_turned(plug, quarter_turns):
    android, _ = plug(api_level=24, quarter_turns=quarter_turns)
    with open_phone(Adb()) as phone:
        assert np.array_equal(phone.capture(), android.game.frame)


def test_no_adb(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ActuatorError, match="apt install adb"):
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
def test_each_state_of_the_connection_names_its_fix(plug, monkeypatch, states, fix):
    monkeypatch.setattr("actuator.adb.client.RETRY_PAUSES", (0,))
    for state in states:
        plug(state=state)
    with pytest.raises(ActuatorError, match=fix):
        drag()


def test_a_serial_chooses_the_phone_and_stays_text(plug, tmp_path):
    (other, _), (chosen, adbd) = plug(), plug()
    assert drag(Adb(adbd.serial))
    assert (bool(touches(chosen)), other.commands) == (True, [])
    with pytest.raises(ActuatorError, match="no device with that serial"):
        drag(Adb(f"my phone; touch {tmp_path}/made"))
    assert not list(tmp_path.iterdir())


def test_xiaomi_refusal(plug):
    plug(refuses_input=True)
    with pytest.raises(ActuatorError, match="Security settings"):
        drag()


def test_miuis_stack_trace_is_no_failure(plug):
    android, _ = plug(miui=True)
    assert drag()
    wait_until(lambda: android.game.score.presses == 1)


def test_a_phone_without_its_input_service_is_waited_for_and_then_refused(plug, no_pauses):
    plug(booting=True)
    with pytest.raises(ActuatorError, match="input service is not running"):
        drag()


@pytest.mark.parametrize("style", ["drag", "swipe"])
@pytest.mark.parametrize("xs", [(30, 100, 170), (510, 440, 370)], ids=["left", "right"])
def test_a_stroke_from_a_side_edge_is_not_taken_for_back(plug, style, xs):
    android, _ = plug()
    with open_phone(Adb(), style) as phone:
        phone.capture()
        assert phone.drag(Stroke(tuple((x, 400) for x in xs), STROKE.size), 0.04, lambda _: True)
        assert android.backs == 0
        phone.finger.swipe([(x, 400) for x in xs], 0.04, None)
        assert android.backs == 1


def test_a_swipe_from_a_side_edge_skips_no_cell_while_it_holds_still(plug, monkeypatch):
    android, _ = plug()
    xs, cells = [], range(30, 400, 70)
    monkeypatch.setattr(android.game, "touch", lambda _, point: xs.append(point[0]))
    with open_phone(Adb(), "swipe") as phone:
        phone.capture()
        assert phone.drag(Stroke(tuple((x, 400) for x in cells), STROKE.size), 0.04, lambda _: True)
    assert {round((x - cells[0]) / cells.step) for x in xs} == set(range(len(cells)))


def test_a_phone_that_is_offline_at_the_start_is_waited_for(plug):
    _, adbd = plug()
    adbd.drop(0.5)
    assert drag(Adb(adbd.serial))


def test_a_moment_offline_stops_the_stroke_and_lifts_the_finger_afterwards(plug):
    android, adbd = plug(input_seconds=0)
    with open_phone(Adb()) as phone:
        phone.capture()
        assert not phone.drag(STROKE, 0.01, lambda index: index == 0 or not adbd.drop(0.5))
        assert not android.game.score.finger_down
        adbd.drop(0.5)
        assert np.array_equal(phone.capture(), android.game.frame)


@pytest.mark.parametrize(
    ("platform", "arguments"),
    [("win32", {"creationflags": 0x200}), ("linux", {"start_new_session": True})],
)
def test_ctrl_c_is_kept_from_adb(platform, arguments):
    assert client.detached(platform) == arguments


def test_a_cable_pulled_in_mid_stroke(plug, no_pauses):
    _, adbd = plug(input_seconds=0)
    with pytest.raises(ActuatorError, match="cable"):
        drag(go_on=lambda index: index == 0 or not adbd.unplug())


@pytest.mark.parametrize("command", ["MOVE", "screencap"])
def test_a_hung_command_ends_with_the_finger_lifted(plug, command):
    android, _ = plug(hangs_on=command, input_seconds=0)
    with pytest.raises(ActuatorError, match=f"did not answer `.*{command}"):
        drag(Adb(timeout=1))
    assert not android.game.score.finger_down
