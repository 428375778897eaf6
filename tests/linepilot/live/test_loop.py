"""The whole loop, real reader included, against the practice game on a simulated clock."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from fixtures.make_samples import DAY
from fixtures.practice import scenes
from fixtures.practice.layout import lay_out
from fixtures.practice.options import GAMES
from fixtures.practice.rigs import ROOT
from fixtures.reader_trials import typed
from linepilot.live.level import Level
from linepilot.live.observe import Look, NoLevel, Observer
from linepilot.live.reports import Summary
from linepilot.live.request import Request
from linepilot.live.state import TRANSITIONS


@pytest.mark.parametrize("kinds", GAMES.values())
@pytest.mark.parametrize("tints", [False, True])
def test_every_kind_of_board_is_won_at_the_first_attempt(run, kinds, tints):
    played = run(len(kinds), kinds=kinds, tints=tints)
    played.assert_won(len(kinds))
    assert set(played.attempts) == {1}
    assert played.reports[-1] == Summary(len(kinds), pytest.approx(played.device.now))


@pytest.mark.parametrize("kind", ["link", "fill"])
@pytest.mark.parametrize("ending", ["dim", "blur"])
@pytest.mark.parametrize("tints", [False, True])
def test_a_win_is_seen_through_its_overlay_with_no_button_to_go_by(run, kind, ending, tints):
    played = run(1, None, kinds=(kind,), ending=ending, tints=tints, wins_on_lift=False)
    played.assert_won(1)
    assert played.attempts == [1]


@pytest.mark.parametrize(
    ("ending", "wins_on_lift"), [("dialog", False), ("banner", False), ("advance", True)]
)
def test_each_way_of_announcing_a_win_counts_once(run, ending, wins_on_lift):
    run(ending=ending, wins_on_lift=wins_on_lift).assert_won(2)


def test_the_same_level_twice_is_two_levels(run):
    run(repeats=True).assert_won(2)


def test_the_manual_draws_the_table_of_phases():
    page = (ROOT / "docs" / "play.md").read_text(encoding="utf-8")
    rows = {(a.value, b.value, event.value) for (a, event), b in TRANSITIONS.items()}
    assert set(re.findall(r"(\w+) --> (\w+): (.*)", page)) == rows


@pytest.mark.parametrize("kind", ["link", "fill"])
@pytest.mark.parametrize("ending", ["dialog", "banner"])
@pytest.mark.parametrize("sides", [(5, 5), (8, 9)])
def test_what_shows_of_a_won_board_is_no_new_level(run, kind, ending, sides):
    played = run(2, None, kinds=(kind,), ending=ending, sides=sides, limit=15)
    played.assert_won(1)
    assert played.out_of_time


@pytest.mark.parametrize("kind", ["link", "fill"])
def test_a_lost_last_lift_is_made_up_for_without_a_press(run, kind):
    def lose_it(device):
        lift = device.lift
        device.lift = lambda position: device.game.board.won or lift(position)

    played = run(1, kinds=(kind,), meddle=lose_it, oracle=True)
    played.assert_won(1)
    assert played.attempts == [1]


@pytest.mark.parametrize("kind", ["link", "fill"])
def test_a_line_that_falls_back_on_its_last_step_is_no_win(run, kind):
    def refuse(device):
        board = device.game.board
        device.once(lambda: board.won, lambda: board.press(max(board.lines, key=len)[1]))

    played = run(1, kinds=(kind,), meddle=refuse, oracle=True)
    played.assert_won(1)
    assert played.attempts == [2]


def test_a_stroke_cleared_for_stopping_short_is_not_the_same_level_again(run):
    def lose_the_last_step(device):
        board, move = device.game.board, device.move

        def lift(position):
            del device.move, device.lift, board.lines[0][1:]
            device.lift(position)

        device.move, device.lift = lambda position: board.left > 1 and move(position), lift

    played = run(1, kinds=("fill",), meddle=lose_the_last_step)
    played.assert_won(1)
    assert played.attempts == [2]


def test_dropped_touches_and_adverts_are_outlasted(run):
    played = run(3, drops=0.05, adverts=1, resumes=False)
    played.assert_won(3)
    assert max(played.attempts) > 1
    assert played.score.adverts


@pytest.mark.parametrize(
    ("kind", "cuts"),
    [("link", True), ("link", False), ("zip", True), ("fill", True)],
)
def test_half_drawn_levels_are_taken_over_wrong_lines_and_all(run, kind, cuts):
    played = run(kinds=(kind,), scribbled=True, cuts=cuts, resumes=cuts, seed=3, patience=2)
    played.assert_won(2)


@pytest.mark.parametrize(("style", "kind"), [("swipe", "link"), ("swipe", "fill"), ("tap", "fill")])
def test_other_styles_win_too(run, style, kind):
    run(1, style=style, kinds=(kind,), sides=(5, 5)).assert_won(1)


def test_a_slow_game_is_drawn_again_and_its_pace_is_kept(run):
    played = run(6, fps=12, oracle=True)
    played.assert_won(6)
    assert played.attempts[0] > 1
    assert played.attempts[-2:] == [1, 1]


def test_a_game_that_ignores_touches_is_given_up_with_pictures(run, tmp_path):
    played = run(drops=1)
    (level,) = played.levels
    assert level.outcome == "not won"
    assert "no touch had any effect" in level.message
    saved = Image.open(tmp_path / "linepilot-not-won-1.png")
    assert np.array_equal(saved, played.device.game.frame)
    assert str(tmp_path / "linepilot-as-read-1.png") in level.message
    assert played.reports[-1].failure == str(level).partition(" The screen is in")[0]


def test_a_sliding_board_is_not_touched_until_it_rests(run):
    def slide(device):
        def camera(scene):
            return np.roll(scenes.draw(scene), max(0, round(60 - 120 * device.now)), axis=0)

        device.camera, device.capture_seconds = camera, 0.08
        device.once(lambda: device.game.score.presses, lambda: pressed.append(device.now))

    pressed = []
    run(1, meddle=slide).assert_won(1)
    assert pressed[0] > 0.5


def test_a_board_is_found_again_after_the_screen_turns(run):
    def turn(device):
        game = device.game

        def to_landscape():
            game.options = replace(game.options, size=(900, 620))
            game.layout = lay_out(game.board.puzzle, game.options.size)
            game.board.lift()

        device.once(lambda: game.board.left < 15, to_landscape)

    run(1, meddle=turn).assert_won(1)


def test_black_frames_and_video_noise_change_nothing(run):
    rng = np.random.default_rng(0)
    noise = [rng.integers(0, 8, (860, 540, 1), np.uint8) for _ in range(3)]

    def spoil(scene):
        frame = scenes.draw(scene)
        return frame * 0 if rng.random() < 0.15 else frame.clip(0, 247) + noise[rng.integers(3)]

    run(meddle=lambda device: setattr(device, "camera", spoil)).assert_won(2)


def test_a_slow_route_takes_one_capture_a_press(run):
    def measure(levels):
        played = run(levels, meddle=lambda device: setattr(device, "capture_seconds", 0.5))
        played.assert_won(levels)
        return played.device.captures - played.score.presses

    assert measure(4) - measure(2) == 2  # the presses on the next button


@pytest.mark.parametrize("seed", range(4))
def test_on_a_slow_route_no_stroke_follows_a_time_out(run, seed):
    def slow(device):
        device.capture_seconds = 0.5

    played = run(12, seed=seed, kinds=("link",), timeouts=0.8, meddle=slow, oracle=True)
    assert played.score.timeouts > 4
    assert played.score.strays == 0


def test_on_a_slow_route_a_level_that_is_still_sliding_in_is_not_touched(run):
    def slide(device):
        def camera(scene):
            frame = scenes.draw(scene)
            is_first_sight = scene.number > 1 and scene.number not in shown
            shown.add(scene.number)
            return np.roll(frame, 50, axis=0) if is_first_sight else frame

        device.camera, device.capture_seconds = camera, 0.5

    shown = set()
    played = run(meddle=slide)
    played.assert_won(2)
    assert played.attempts == [1, 1]


def test_a_board_with_no_marked_start_is_touched_only_if_fill_is_asked_for():
    frame = typed(".....", ".#...", "....#", "#....", "#..#.", game="fill", look=DAY).pixels
    for game, expected in (None, NoLevel), ("fill", Level):
        seen = Observer(Request(1, None, game=game))
        seen.see(Look(frame, 0))
        assert isinstance(seen.board(None), expected)


def test_a_dry_run_touches_nothing_and_keeps_older_pictures(run, tmp_path):
    for _ in range(2):
        played = run(None, dry_run=True)
        assert played.outcomes == ["planned"]
        assert played.score.presses == 0
    first, second = (np.asarray(Image.open(path)) for path in sorted(tmp_path.iterdir()))
    assert np.array_equal(first, second)
    assert first.shape == played.device.game.frame.shape
    assert not np.array_equal(first, played.device.game.frame)
