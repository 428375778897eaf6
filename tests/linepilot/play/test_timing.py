from functools import reduce

from linepilot.play.timing import LONGEST_LAG, Timing


def test_a_slower_pace_is_kept_for_ten_levels():
    timing, steps = Timing().slower().slower(), []
    for _ in range(12):
        timing = timing.after_a_win()
        steps.append(timing.slowdown_index)
    assert steps == [2] * 10 + [1] * 2


def test_the_lag_is_taken_to_be_long_until_measured_and_ignores_one_outlier():
    assert Timing().lag == LONGEST_LAG
    assert reduce(Timing.with_lag, [0.8, 0.01], Timing()).lag == 0.8
    assert reduce(Timing.with_lag, [0.1, 0.1, 9], Timing()).lag == 0.1
