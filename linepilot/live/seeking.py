"""The Seeking phase: wait for a level of this game, and after a win press the next button."""

from __future__ import annotations

from dataclasses import replace
from gettext import gettext

from linepilot.live.buttons import Occasion
from linepilot.live.durations import ANSWER, NOTIFICATION, SETTLE
from linepilot.live.gate import is_game_in_front
from linepilot.live.level import Level, has_arrived, same_puzzle, unlike_the_game
from linepilot.live.observe import NoLevel, Observer
from linepilot.live.reports import Notice
from linepilot.live.request import NextButtons
from linepilot.live.state import Ask, Attempt, Button, Event, State, Step, Tell, Wait
from vision.screen.labels import ANOTHER_LEVEL_LABELS
from vision.screen.lines import Progress

_MOST_TAPS = 4  # on one button, between two levels
_FINISHED = NoLevel("no board", gettext("this level is finished."))
_ELSEWHERE = NoLevel(
    "unreadable", gettext("another window or app, or the lock screen, hides the game.")
)
_DIFFERENCES = {
    "kind": gettext("kind"),
    "colours": gettext("colours"),
    "size": gettext("size"),
    "place": gettext("place"),
}
_NO_LABEL = gettext(
    "No next button's label was read. If it is in a script that cannot be read, such as "
    "Korean, use `--next pick`. If it has other words, give them to `--next-text`."
)


def seeking(state: State, seen: Observer) -> Step:
    last = state.attempt
    # Reading takes long, and straight after a win the button is all that matters.
    if last and (button := seen.button(last, "in place")) and button.is_new:
        if is_due(state, button, seen):
            return state, button
        if state.taps and seen.look.taken < state.taps[-1][1] + state.lag + SETTLE:
            return state, Wait()
    board = _playable(state, seen)
    if isinstance(board, Level) and _is_at_rest(state, seen, board):
        sent = dict.fromkeys(board.drawn_paths, 0.0)
        attempt = Attempt(board, seen.look.taken, board.frame, sent)
        return replace(state, attempt=attempt, taps=(), said=frozenset()), Event.AT_REST
    message = (
        board.message if isinstance(board, NoLevel) else gettext("the board does not hold still.")
    )
    waited, patience = seen.look.taken - state.since, state.request.patience
    if patience is not None and waited > patience:
        notice = Notice(
            gettext("Gave up after {patience:g} s: {message}").format(
                patience=patience, message=message
            )
        )
        is_failure = state.outcomes[-1:] != ("unseen",)  # which has its own exit status
        return replace(state, failure=notice.message * is_failure), Tell(notice, "stuck")
    if isinstance(board, Level):
        return state, Wait()
    if step := _go_on(state, seen, board):
        return step
    picture = "stuck" if board.obstacle == "unreadable" else None
    if picture and seen.still_for < ANSWER and waited < NOTIFICATION:
        return state, Wait()  # an advert or a transition is not worth a picture
    return say_once(
        state, gettext("Waiting: {message}").format(message=message), seen, picture
    ) or (state, Wait())


def _is_at_rest(state: State, seen: Observer, board: Level) -> bool:
    """Where a second picture is slow to take, the board's place may answer instead."""
    is_known = seen.look.is_slow and state.game is not None and has_arrived(state.game, board)
    return is_known or seen.board_is_at_rest


def _playable(state: State, seen: Observer) -> Level | NoLevel:
    if not is_game_in_front(state, seen):
        return _ELSEWHERE
    last = state.attempt
    left_over = seen.progress(last) if last and not state.request.dry_run else Progress("gone")
    if (
        left_over.view == "clear"
        and left_over.drawn
        and not (left_over.absent or left_over.strange)
    ):
        return _FINISHED
    board = seen.board(state.game)
    # What shows of a won board beside a dialog can read as a level, but not as an undrawn one.
    if left_over.view == "veiled" and (isinstance(board, NoLevel) or board.reading.passed):
        return _FINISHED
    if isinstance(board, NoLevel):
        return board
    is_again = last is not None and same_puzzle(last.level, board)
    if (is_again and state.request.dry_run) or len(board.drawn_paths) == len(board.paths):
        return _FINISHED
    if is_again and any(name.strip('"') in ANOTHER_LEVEL_LABELS for name, _ in state.taps):
        return NoLevel("unreadable", gettext("that button repeats the level. Use `--next pick`."))
    if state.game and (difference := unlike_the_game(state.game, board)):
        message = gettext(
            "the board in view differs in {difference} from this game's. To play it, start anew."
        ).format(difference=_DIFFERENCES[difference])
        return NoLevel("no board", message)
    return board


def _go_on(state: State, seen: Observer, board: NoLevel) -> Step | None:
    """Look for a button, and press it if it is time."""
    waited, way = seen.look.taken - state.since, state.request.next
    is_won = state.outcomes[-1:] == ("won",) and state.attempt is not None
    if board is _ELSEWHERE or state.request.dry_run:
        return None
    if way == "pick" and not seen.buttons.known and min(waited, 10 * seen.still_for) > ANSWER:
        return state, Ask()
    occasion: Occasion = "after a win" if is_won and not state.taps else "if over the level"
    button = seen.button(state.attempt, occasion)
    if button is None:
        by_words = isinstance(way, NextButtons) and way.labels is not None
        is_lost = by_words and is_won and not state.taps and waited > NOTIFICATION
        return say_once(state, _NO_LABEL, seen) if is_lost else None
    if state.attempt is None:
        # Play may have begun on a win dialog. Or a notification lies over a level that is not won.
        is_wanted = board.obstacle == "no board" or (
            board.obstacle == "covered" and waited > NOTIFICATION
        )
    else:  # one that is always in view would skip a level that is not won
        has_rested = board.obstacle != "unreadable" and seen.still_for > ANSWER
        is_wanted = button.is_new or (is_won and (board is _FINISHED or has_rested))
    return (state, button) if is_wanted and is_due(state, button, seen) else None


def is_due(state: State, button: Button, seen: Observer) -> bool:
    """A button is pressed once, and again only if that press seems to have been lost."""
    earlier = [when for name, when in state.taps if name == button.name]
    if not earlier:
        return True
    waited = seen.look.taken - earlier[-1]
    if button.is_new:
        return len(earlier) < _MOST_TAPS and waited > state.lag + ANSWER
    return len(earlier) < _MOST_TAPS and seen.still_for > waited > state.lag + NOTIFICATION


def say_once(state: State, message: str, seen: Observer, picture: str | None = None) -> Step | None:
    """Reports a message once a level, and only after the wait has lasted a moment."""
    if message in state.said or seen.look.taken - state.since < ANSWER:
        return None
    return replace(state, said=state.said | {message}), Tell(Notice(message), picture)
