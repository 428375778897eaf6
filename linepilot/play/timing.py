"""What play learns about time: how late the picture is, and how fast the game takes moves."""

from __future__ import annotations

import statistics
from dataclasses import dataclass, replace

SLOWDOWNS = (1, 1.25, 1.6, 2.3, 3.4, 5)  # multiples of the device's quickest pace
LONGEST_LAG = 2.5  # seconds; assumed until a stroke has been seen to arrive
OUTLASTS_A_TOAST, OUTLASTS_A_NOTIFICATION, OUTLASTS_AN_ADVERT = 4.0, 8.0, 40.0  # seconds
_LAGS_KEPT = 5
# A quicker pace is tried again after so many wins, so that one busy moment does not slow all play.
_LEVELS_BEFORE_HURRYING = 10


@dataclass(frozen=True)
class Timing:
    lags: tuple[float, ...] = ()  # of the latest strokes, from a touch to its picture
    slowdown_index: int = 0  # which of the slowdowns works
    easy_levels: int = 0  # won in a row at that pace

    @property
    def lag(self) -> float:
        """The median, because a hiccup or a misread line spoils one measurement."""
        return statistics.median_high(self.lags) if self.lags else LONGEST_LAG

    def with_lag(self, lag: float) -> Timing:
        return replace(self, lags=(*self.lags, min(lag, LONGEST_LAG))[-_LAGS_KEPT:])

    def with_last_lag_at_most(self, lag: float) -> Timing:
        return replace(self, lags=(*self.lags[:-1], min(lag, self.lags[-1])))

    def slowdown(self, failures: int) -> float:
        return SLOWDOWNS[min(self.slowdown_index + failures, len(SLOWDOWNS) - 1)]

    def slower(self) -> Timing:
        return replace(
            self, slowdown_index=min(self.slowdown_index + 1, len(SLOWDOWNS) - 1), easy_levels=0
        )

    def after_a_win(self) -> Timing:
        if self.easy_levels < _LEVELS_BEFORE_HURRYING:
            return replace(self, easy_levels=self.easy_levels + 1)
        return replace(self, slowdown_index=max(0, self.slowdown_index - 1), easy_levels=0)
