"""What one level teaches about the game, for the next ones."""

from __future__ import annotations

from dataclasses import dataclass

PACES = (0.04, 0.06, 0.09, 0.135, 0.2)  # seconds a cell; the first is just over a frame at 30 fps
_LEVELS_BEFORE_HURRYING = 10  # or one busy moment would slow down a whole night's play


@dataclass
class Habits:
    gear: int = 0  # which of the paces works
    easy_levels: int = 0  # won in a row at that pace
    announces_wins: bool | None = None  # None until the first win

    def learn(self, gear: int, *, announced: bool) -> None:
        self.announces_wins = announced
        self.easy_levels = self.easy_levels + 1 if gear == self.gear else 0
        self.gear = gear
        if self.easy_levels == _LEVELS_BEFORE_HURRYING:
            self.gear, self.easy_levels = max(0, gear - 1), 0


def slower(gear: int) -> int:
    return min(gear + 1, len(PACES) - 1)
