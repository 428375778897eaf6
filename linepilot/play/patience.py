"""Saying what play is waiting for, once, and giving up where the user has set a limit."""

from __future__ import annotations

from dataclasses import replace

from linepilot.play.actions import Tell
from linepilot.play.observation import NoLevel, Observation
from linepilot.play.reports import Notice
from linepilot.play.states import Ended, State, Step

QUIET = 1.0  # seconds of waiting that are not worth a word
_UNREADABLE = 3.0  # seconds after which a board that cannot be read is more than a transition

_OBSTACLES = {
    "black": "the screen is black. It may be locked, or the app may forbid capture. "
    "On a phone with several displays, choose one with `--display`.",
    "no board": "no board is in view (a dialog, a menu or an advert).",
    "covered": "something lies over the board.",
}


def is_out_of_patience(state: State, now: float) -> bool:
    return state.limits.patience is not None and now - state.since > state.limits.patience


def give_up(state: State, obstacle: str) -> Step:
    notice = Notice(f"Gave up after {state.limits.patience:g} s: {obstacle}")
    return replace(state, phase=Ended(notice.message)), Tell(notice, "stuck")


def describe(board: NoLevel) -> str:
    return _OBSTACLES.get(board.obstacle, f"the board cannot be played. {board.message}")


def explain(state: State, board: NoLevel, seen: Observation, opening: str) -> Step | None:
    """Name an obstacle that has lasted. A board that cannot be read is saved as a picture too."""
    unreadable = board.obstacle == "unreadable"
    lasted = seen.taken - max(board.since, state.since)
    if board.obstacle in state.said or lasted < (_UNREADABLE if unreadable else QUIET):
        return None
    tell = Tell(Notice(f"{opening}: {describe(board)}"), "stuck" if unreadable else None)
    return replace(state, said=state.said | {board.obstacle}), tell


def say_once(state: State, message: str, waited: float) -> Step | None:
    if message in state.said or waited < QUIET:
        return None
    return replace(state, said=state.said | {message}), Tell(Notice(message))
