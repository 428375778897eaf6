"""What goes wrong on a real phone, one fault at a time and then all mixed."""

import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from fixtures.practice.hazards import play_through_hazards
from fixtures.practice.layout import top_row, under
from fixtures.practice.oracle import as_frame
from linepilot.play.machine import step

BOTH_GAMES = pytest.mark.parametrize("kind", ["link", "fill"])


def setting(**fields):
    return lambda device: vars(device).update(fields)


def advert_at(cells_left, seconds, **fields):
    def meddle(device):
        game = device.game
        vars(device).update(fields)
        device.once(
            lambda: game.board.left <= cells_left, lambda: game.show_advert(device.now + seconds)
        )

    return meddle


@BOTH_GAMES
@pytest.mark.parametrize("seed", [0, 3])
def test_a_banner_that_hides_the_top_row_is_waited_out(run, kind, seed):
    def banner(device):
        game = device.game
        game.show_panel(top_row(game.layout, game.options.size), 6)
        device.sleep(0.1)

    played = run(1, kinds=(kind,), seed=seed, meddle=banner, patience=8)
    played.assert_won(1)
    assert played.levels[0].puzzle.cells == played.device.game.board.puzzle.cells


@BOTH_GAMES
def test_a_toast_as_the_last_move_is_lost_is_no_win(run, kind):
    def toast(device):
        game = device.game

        def strike():
            game.show_panel(under(game.layout, game.board.head), device.now + 3.5)
            game.board.lift()

        device.once(lambda: game.board.left == 1, strike)

    played = run(1, kinds=(kind,), meddle=toast)
    played.assert_won(1)
    assert played.attempts == [2]


@BOTH_GAMES
def test_an_advert_with_two_cells_left_is_no_win(run, kind):
    played = run(2, kinds=(kind,), meddle=advert_at(2, 8))
    played.assert_won(2)
    assert played.attempts == [2, 1]


@pytest.mark.parametrize("seed", range(4))
def test_a_path_that_only_seems_broken_is_not_drawn_again_on_the_win_dialog(run, seed):
    def camera(scene):
        longest = max(scene.lines, key=len)
        lines = (line[:-2] if line is longest and len(line) > 4 else line for line in scene.lines)
        return as_frame(replace(scene, lines=tuple(lines)))

    meddle = setting(camera=camera, lag=0.1)
    run(1, kinds=("link",), sides=(8, 9), seed=seed, meddle=meddle, oracle=True).assert_won(1)


def test_a_run_that_ends_on_a_provisional_win_says_so_and_succeeds(run):
    played = run(1, None, wins_on_lift=False)
    assert played.outcomes == ["unconfirmed"]
    assert "won, unconfirmed" in str(played.levels[0])
    assert "The last win is unconfirmed." in str(played.reports[-1])
    assert (played.reports[-1].won, played.reports[-1].failure) == (1, None)


def test_so_does_one_that_is_stopped_there(run):
    played = run(2, None, wins_on_lift=False, limit=20)
    assert (played.outcomes, played.out_of_time) == (["unconfirmed"], True)


@pytest.mark.parametrize(
    ("kind", "style"), [("link", "drag"), ("fill", "drag"), ("link", "swipe"), ("fill", "tap")]
)
def test_a_frozen_mirror_is_not_touched_until_it_thaws(run, kind, style):
    def freeze(device):
        game = device.game

        def strike():
            device.frozen_until = 100
            presses.append(game.score.presses)
            device.once(lambda: device.now > 99, lambda: presses.append(game.score.presses))

        device.once(lambda: game.board.left < 18, strike)

    presses = []
    played = run(1, kinds=(kind,), style=style, meddle=freeze, oracle=True)
    assert played.said("seems frozen") == 1
    presses_a_stroke = 2 if style == "tap" else 1  # a tap on the line's head never shows
    assert presses[1] - presses[0] + played.score.strays <= 5 * presses_a_stroke
    assert (played.outcomes, len(played.score.wins)) == (["won"], 1)


@pytest.mark.parametrize("lag", [0.8, 1.5])
@pytest.mark.parametrize("ending", ["dialog", "advance"])
def test_a_picture_may_lag_far_behind_the_finger(run, lag, ending):
    played = run(
        4, kinds=("link", "fill", "warps"), ending=ending, meddle=setting(lag=lag), oracle=True
    )
    played.assert_won(4)
    assert set(played.attempts) == {1}


@pytest.mark.parametrize("cells_left", [20, 15, 10])
def test_with_slow_captures_an_advert_is_pressed_only_within_one(run, cells_left):
    played = run(1, meddle=advert_at(cells_left, 6, capture_seconds=1), oracle=True)
    assert (played.outcomes, len(played.score.wins)) == (["won"], 1)
    assert played.score.adverts == played.said("A capture takes 1.0 s") == 1
    assert [age for _, age in played.score.blind_presses if age > 1.1] == []


@BOTH_GAMES
def test_a_level_goes_on_after_a_long_advert_in_its_middle(run, kind):
    played = run(1, kinds=(kind,), meddle=advert_at(18, 30), oracle=True)
    played.assert_won(1)
    assert played.said("board to come back") == 1


@BOTH_GAMES
def test_a_board_that_stays_away_unfinished_is_not_won(run, kind):
    played = run(kinds=(kind,), meddle=advert_at(18, 1000), patience=5, oracle=True)
    assert played.outcomes == ["not won"]
    assert "went away" in played.levels[0].message
    assert (played.score.strays, played.score.finger_down) == (0, False)


@BOTH_GAMES
def test_a_game_that_never_announces_a_win_is_drawn_once(run, kind):
    played = run(2, None, kinds=(kind,), ending="nothing", limit=20)
    played.assert_won(1)
    assert played.score.presses == len(played.device.game.board.lines)
    assert played.said("this level is finished") == 1


def test_a_game_that_takes_a_pair_from_one_end_only_gets_the_other(run):
    played = run(kinds=("link",), one_end=True, oracle=True)
    played.assert_won(2)
    assert played.attempts == [2, 2]


def test_a_board_that_cannot_be_read_is_explained_saved_and_given_up(run, tmp_path):
    played = run(unreadable=(1,), patience=10)
    assert (played.levels, played.score.presses, played.said("advert")) == ([], 0, 0)
    assert played.said("the board cannot be played. A board was seen, but") == 2
    assert played.reports[-1].failure.startswith("Gave up after 10 s")
    saved = Image.open(tmp_path / "linepilot-stuck-1.png")
    assert np.array_equal(saved, played.device.game.frame)


def test_a_win_on_a_part_of_a_board_is_withdrawn_when_a_lasting_banner_goes(run):
    def banner(device):
        game = device.game
        game.show_panel(top_row(game.layout, game.options.size), 15)
        device.sleep(0.1)

    played = run(kinds=("fill",), seed=2, meddle=banner, oracle=True)
    assert [level.number for level in played.levels] == [1, 1, 2]
    assert (played.said("not won after all"), played.reports[-1].won) == (1, 2)
    assert len(played.score.wins) == 2


@settings(max_examples=25)
@given(seed=st.integers(0, 10**6))
def test_no_mix_of_faults_gives_a_false_win_or_a_blind_touch(seed):
    tally = play_through_hazards(seed, levels=6)
    assert tally.faults == {}, tally.reports
    assert tally.counts["presses"]


def test_no_two_states_pass_a_picture_back_and_forth(monkeypatch):
    """In this run a banner hides the paths that are left, while one that is drawn is misread."""
    loop, steps = sys.modules["linepilot.play.loop"], Counter()

    def counted(state, seen, now):
        steps[seen.taken] += 1
        return step(state, seen, now)

    monkeypatch.setattr(loop, "step", counted)
    assert play_through_hazards(544, levels=10).counts["won"] >= 9
    assert max(steps.values()) < 10


def test_runs_through_mixed_faults_seldom_end_early():
    """A bot that gave up at the first hazard would make no false win and no blind touch."""
    early = [play_through_hazards(seed, levels=4).counts["runs ended early"] for seed in range(10)]
    assert sum(early) <= 1
