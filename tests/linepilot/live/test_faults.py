"""What goes wrong on a real phone, one fault at a time and then all mixed."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from fixtures.practice import scenes
from fixtures.practice.hazards import play_through_hazards
from fixtures.practice.layout import top_row, under
from fixtures.practice.oracle import Oracle, as_frame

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
def test_a_banner_that_hides_the_top_row_is_waited_out(run, kind):
    def banner(device):
        game = device.game
        game.show_panel(top_row(game.layout, game.options.size), 6)
        device.sleep(0.1)

    played = run(1, kinds=(kind,), meddle=banner, patience=8)
    played.assert_won(1)
    assert played.levels[0].puzzle.cells == played.device.game.board.puzzle.cells


@pytest.mark.parametrize("ending", ["dialog", "advance"])
def test_silence_is_no_win_in_a_game_that_answered_the_levels_before(run, ending):
    def never_accept_the_third(device):
        game = device.game
        device.once(lambda: game.number == 3, lambda: vars(game).update(_win=lambda: None))

    played = run(3, kinds=("link",), ending=ending, meddle=never_accept_the_third)
    assert played.outcomes == ["won", "won", "unseen"]


def test_a_board_is_read_anew_when_what_lay_around_it_has_gone(run):
    def banner(device):
        def camera(scene):
            frame = scenes.draw(scene).copy()
            if scene.number == 2 and device.now < 10:
                frame[:120] = frame[-120:] = 255
            return frame

        device.camera = camera

    run(2, kinds=("link",), meddle=banner, patience=20).assert_won(2)


def test_the_next_button_in_an_advert_s_picture_of_the_game_is_not_pressed(run):
    options = {"ending": "nothing", "skip_button": True, "playable_adverts": True}
    run(2, kinds=("link",), meddle=advert_at(12, 5), **options).assert_won(2)


@pytest.mark.parametrize("seed", range(3))
def test_a_picture_that_falls_behind_is_let_catch_up_with_a_step_that_does_not_show(run, seed):
    def meddle(device):
        game = device.game

        def joined():
            ends = [set(pair[1:]) for pair in game.board.puzzle.pairs]
            return sum({line[0], line[-1]} in ends for line in game.board.lines if line)

        def fall_behind():
            device.lag = 0.3
            device.once(lambda: joined() == 2, lambda: game.show_advert(device.now + 2))

        device.once(lambda: game.score.presses == 2, fall_behind)

    played = run(1, kinds=("link",), tints=True, seed=seed, meddle=meddle)
    played.assert_won(1)
    assert played.score.adverts == 1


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
    played = run(1, kinds=("link",), sides=(8, 9), seed=seed, meddle=meddle, oracle=True)
    assert (len(played.score.wins), played.score.strays) == (1, 0)
    assert played.outcomes in (["won"], ["unseen"])


@BOTH_GAMES
@pytest.mark.parametrize("cells_left", [12, 2, 1])
@pytest.mark.parametrize("tints", [False, True])
def test_a_level_that_the_game_leaves_half_drawn_is_no_win(run, kind, cells_left, tints):
    def time_out(device):
        device.once(lambda: device.game.board.left <= cells_left, device.game.time_out)

    played = run(2, kinds=(kind,), tints=tints, meddle=time_out)
    assert played.outcomes[0] in ("not won", "unseen")
    assert (played.outcomes[1], played.reports[-1].won, len(played.score.wins)) == ("won", 1, 1)


@BOTH_GAMES
def test_a_playable_advert_that_dims_the_board_at_its_last_cell_is_no_win(run, kind):
    played = run(1, kinds=(kind,), playable_adverts=True, meddle=advert_at(1, 5))
    played.assert_won(1)
    assert played.attempts == [2]


@BOTH_GAMES
def test_thumbnails_and_playable_adverts_are_not_the_game(run, kind):
    played = run(3, kinds=(kind,), thumbnail=True, playable_adverts=True, adverts=1, crowded=True)
    played.assert_won(3)


def test_the_next_level_is_not_touched_while_it_is_dimmed(run):
    def dim(device):
        def camera(scene):
            is_dimmed = scene.number == 2 and device.now < 20
            presses.append(device.game.score.presses * is_dimmed)
            return scenes.draw(scene) // (2 if is_dimmed else 1)

        device.camera = camera

    presses = []
    run(2, meddle=dim).assert_won(2)
    assert len(set(presses) - {0}) == 1


def test_after_a_win_another_game_is_not_touched(run):
    played = run(2, kinds=("link", "fill"), patience=5)
    played.assert_won(1)
    assert "differs in kind" in played.reports[-1].failure


@pytest.mark.parametrize("app", ["org.example.gallery", None], ids=["an app", "the shade"])
@pytest.mark.parametrize("cells_left", [99, 15])
def test_nothing_is_touched_while_the_game_is_not_in_front(run, app, cells_left):
    def switch(device):
        game = device.game
        device.once(
            lambda: game.number == 2 and game.board.left <= cells_left,
            lambda: game.show_app(device.now + 5, app),
        )

    played = run(2, meddle=switch, oracle=True)
    played.assert_won(2)
    assert played.score.switches == 1


@pytest.mark.parametrize(("style", "kind"), [("drag", "link"), ("swipe", "link"), ("tap", "fill")])
def test_no_press_rests_on_a_picture_that_has_waited(run, style, kind):
    """The process stalls after a capture, and an advert opens meanwhile."""

    def stall(device):
        def capture():
            frame = type(device).capture(device)
            if device.game.score.presses == 2 and not device.game.score.adverts:
                stalls.append(device.now)
            return frame

        def track(seen, attempt):
            if stalls and not device.game.score.adverts:
                device.game.show_advert(device.now + 4)
                device.sleep(1)
            return real_track(seen, attempt)

        device.capture = capture
        patches.setattr(Oracle, "track", track)

    stalls, real_track = [], Oracle.track
    with pytest.MonkeyPatch.context() as patches:
        played = run(1, kinds=(kind,), style=style, meddle=stall, oracle=True)
    played.assert_won(1)
    assert played.score.adverts == 1


@pytest.mark.parametrize(
    ("kind", "style"), [("link", "drag"), ("fill", "drag"), ("link", "swipe"), ("fill", "tap")]
)
def test_a_frozen_mirror_gets_only_a_few_presses(run, kind, style):
    def freeze(device):
        def strike():
            device.frozen_until = 1000
            presses.append(device.game.score.presses)

        device.once(lambda: device.game.board.left < 18, strike)

    presses = []
    played = run(1, kinds=(kind,), style=style, meddle=freeze, oracle=True)
    assert "the picture is frozen" in played.levels[0].message
    assert played.score.presses + played.score.strays - presses[0] <= 12


@pytest.mark.parametrize("lag", [0.8, 1.5])
@pytest.mark.parametrize("ending", ["dialog", "advance"])
def test_a_picture_may_lag_far_behind_the_finger(run, lag, ending):
    played = run(4, kinds=("link", "warps"), ending=ending, meddle=setting(lag=lag), oracle=True)
    played.assert_won(4)
    assert set(played.attempts) == {1}


@pytest.mark.parametrize("cells_left", [20, 15, 10])
def test_with_slow_captures_an_advert_is_pressed_only_within_one(run, cells_left):
    played = run(1, meddle=advert_at(cells_left, 6, capture_seconds=1), oracle=True)
    assert (played.outcomes, len(played.score.wins)) == (["won"], 1)
    assert played.score.adverts == 1
    assert [age for _, age in played.score.blind_presses if age > 1.1] == []


@BOTH_GAMES
def test_a_level_goes_on_after_a_long_advert_in_its_middle(run, kind):
    played = run(1, kinds=(kind,), meddle=advert_at(18, 30), oracle=True)
    played.assert_won(1)
    assert played.said("Waiting") == 1


@BOTH_GAMES
def test_a_board_that_stays_away_unfinished_is_not_won(run, kind):
    played = run(kinds=(kind,), meddle=advert_at(18, 1000), patience=5, oracle=True)
    assert played.outcomes in (["not won"], ["unseen"])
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


@settings(max_examples=25)
@given(seed=st.integers(0, 10**6))
def test_no_mix_of_faults_gives_a_false_win_or_a_blind_touch(seed):
    tally = play_through_hazards(seed, levels=6)
    assert tally.faults == {}, tally.reports
    assert tally.counts["presses"]


def test_runs_through_mixed_faults_seldom_end_early():
    """A bot that gave up at the first hazard would make no false win and no blind touch."""
    early = [play_through_hazards(seed, levels=4).counts["runs ended early"] for seed in range(10)]
    assert sum(early) <= 1
