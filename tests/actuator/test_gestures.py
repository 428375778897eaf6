import signal
import time
from itertools import pairwise

import pytest

from actuator.gestures import perform, straight_runs, trace

SPOTS = [(0, 0), (10, 0), (20, 0), (20, 10), (20, 20), (20, 30), (20, 40)]


class Recorder:
    """A finger whose events each take `cost` seconds, on a clock of its own."""

    def __init__(self):
        self.events, self.times, self.now, self.cost = [], [], 0, 0
        self.on_move = lambda: None

    def sleep(self, seconds):
        self.now += seconds

    def note(self, *event):
        self.now += self.cost
        self.events.append(event)
        self.times.append(self.now)

    def press(self, spot):
        self.note("press", spot)

    def move(self, spot):
        self.on_move()
        self.note("move", spot)

    def lift(self, spot):
        self.note("lift", spot)

    def tap(self, spot, pace):
        self.note("tap", spot)

    def swipe(self, run, pace):
        self.note("swipe", run[0], run[-1])


@pytest.fixture
def finger(monkeypatch):
    finger = Recorder()
    monkeypatch.setattr(time, "monotonic", lambda: finger.now)
    monkeypatch.setattr(time, "sleep", finger.sleep)
    return finger


@pytest.mark.parametrize(("cost", "gap"), [(0, 0.04), (0.025, 0.04), (0.07, 0.07)])
def test_the_cost_of_an_event_counts_towards_the_rest(finger, cost, gap):
    finger.cost = cost
    assert trace(finger, SPOTS, 0.04)
    assert [spot for _, spot in finger.events[:7]] == SPOTS
    assert [b - a for a, b in pairwise(finger.times[:7])] == pytest.approx([gap] * 6)
    assert finger.events[7:] == [("move", (21, 40)), ("lift", (20, 40))]


def test_a_slow_pace_repeats_each_move(finger):
    trace(finger, SPOTS[:3], 0.06)
    assert [spot[0] for _, spot in finger.events] == [0, 1, 10, 11, 20, 21, 20]


def test_a_drag_lifts_where_it_is_told_to_stop(finger):
    assert not trace(finger, SPOTS, 0.04, lambda index: index < 2)
    assert finger.events == [("press", (0, 0)), ("move", (10, 0)), ("lift", (10, 0))]


@pytest.mark.parametrize("style", ["drag", "swipe", "tap"])
def test_nothing_is_touched_without_leave(finger, style):
    assert not perform(finger, SPOTS, style, 0.04, lambda index: False)
    assert finger.events == []


def test_an_error_still_lifts(finger):
    finger.on_move = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        trace(finger, SPOTS, 0.04)
    assert [event[0] for event in finger.events] == ["press", "lift"]


def test_ctrl_c_however_often_waits_for_the_lift(finger):
    finger.on_move = lambda: [signal.raise_signal(signal.SIGINT) for _ in range(2)]
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            trace(finger, SPOTS, 0.04)
    finally:
        assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert [event[0] for event in finger.events] == ["press", "move", "lift"]


def test_swipes_break_at_corners_and_before_the_last_steps(finger):
    perform(finger, SPOTS, "swipe", 0.04, lambda index: True)
    assert [event[1:] for event in finger.events] == list(pairwise(SPOTS[::2]))


def test_rounding_is_no_corner_but_a_hex_turn_is():
    points = [(0, 0), (-30, 1), (-60, 0), (-75, 26), (-90, 52), (-105, 78), (-120, 104)]
    assert straight_runs(points) == [(0, 2), (2, 4), (4, 6)]
