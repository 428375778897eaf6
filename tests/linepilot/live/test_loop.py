"""The whole loop, real reader included, against the practice game on a simulated clock."""

from collections import deque
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from fixtures.practice import scenes
from fixtures.practice.layout import lay_out
from fixtures.practice.options import KINDS, Options
from fixtures.practice.simulator import OutOfTimeError, simulated
from linepilot.errors import InputError
from linepilot.live.loop import play
from linepilot.live.news import Played, Summary
from linepilot.live.settings import NextButtons, NextPoint, Settings

SIZE = Options().size
BUTTON = NextButtons((scenes.button_picture((800, 1200)),))
POINT = NextPoint(SIZE[0] / 2, SIZE[1] / 2)


@pytest.fixture
def run(tmp_path):
    """Plays, and gives the simulator with the `news` and the `levels` that were reported."""

    def run(levels=2, way=BUTTON, style="drag", meddle=None, limit=300, dry_run=False, **options):
        news = []
        with simulated(Options(**options), style, limit) as device:
            if meddle:
                meddle(device)
            try:
                play(device, Settings(levels, way, dry_run, folder=tmp_path), news.append)
            except OutOfTimeError:
                news.append("out of time")
        device.news, device.score = news, device.game.score
        device.levels = [each for each in news if isinstance(each, Played)]
        return device

    return run


def assert_won(played, levels):
    assert [level.outcome for level in played.levels] == ["won"] * levels, played.news
    assert len(played.score.wins) == levels
    assert (played.score.strays, played.score.finger_down) == (0, False)


def cells_drawn(game):
    return sum(map(len, game.board.lines))


def once(device, when, then):
    def check():
        if when():
            device.each_frame = lambda: None
            then()

    device.each_frame = check


def test_every_kind_of_board_is_won_at_the_first_attempt(run):
    played = run(len(KINDS), kinds=KINDS)
    assert_won(played, len(KINDS))
    assert {level.attempts for level in played.levels} == {1}
    assert played.news[-1] == Summary(len(KINDS), 0, pytest.approx(played.now))


@pytest.mark.parametrize("ending", ["dialog", "banner", "advance"])
@pytest.mark.parametrize("wins_on_lift", [True, False])
def test_each_way_of_announcing_a_win_counts_once(run, ending, wins_on_lift):
    way = None if ending == "advance" else BUTTON
    assert_won(run(3, way, ending=ending, wins_on_lift=wins_on_lift), 3)


@pytest.mark.parametrize("kind", ["link", "fill"])
@pytest.mark.parametrize("ending", ["dialog", "advance"])
def test_the_same_level_twice_is_two_levels(run, kind, ending):
    assert_won(run(kinds=(kind,), repeats=True, ending=ending), 2)


@pytest.mark.parametrize("kind", ["link", "fill"])
def test_a_finished_board_is_evidence_enough_in_a_game_that_says_nothing(run, kind):
    played = run(2, None, kinds=(kind,), ending="nothing", limit=20)
    assert_won(played, 1)
    assert played.news[-1] == "out of time"


@pytest.mark.parametrize("kind", ["link", "fill"])
def test_a_won_board_under_a_banner_is_left_alone(run, kind):
    assert_won(run(2, None, kinds=(kind,), ending="banner", limit=15), 1)


def test_a_banner_over_the_last_steps_is_no_fault_in_them(run):
    assert_won(run(3, kinds=("fill", "fill", "bridges"), sides=(5, 8), seed=6, ending="banner"), 3)


@pytest.mark.parametrize("kind", ["link", "fill"])
def test_a_lost_last_lift_is_made_up_for(run, kind):
    def lose_it(device):
        def lift(spot):
            if device.game.board.won:
                del device.lift
            else:
                device.game.touch("UP", spot)

        device.lift = lift

    played = run(1, kinds=(kind,), meddle=lose_it)
    assert_won(played, 1)
    assert played.levels[0].attempts == 2


@pytest.mark.parametrize("kind", ["link", "fill"])
def test_a_line_that_falls_back_on_its_last_step_is_no_win(run, kind):
    def refuse(device):
        board = device.game.board
        once(device, lambda: board.won, lambda: board.press(max(board.lines, key=len)[1]))

    played = run(1, kinds=(kind,), meddle=refuse)
    assert_won(played, 1)
    assert played.levels[0].attempts == 2


def test_a_stroke_cleared_for_stopping_short_is_not_the_same_level_again(run):
    def lose_the_last_step(device):
        game, board = device.game, device.game.board

        def move(spot):
            if cells_drawn(game) < len(board.puzzle.cells) - 1:
                game.touch("MOVE", spot)

        def lift(spot):
            del device.move, device.lift, board.lines[0][1:]
            game.touch("UP", spot)

        device.move, device.lift = move, lift

    played = run(1, kinds=("fill",), meddle=lose_the_last_step)
    assert_won(played, 1)
    assert played.levels[0].attempts == 2


def test_a_mirror_may_lag_behind_the_finger(run):
    def lag(device):
        frames = deque([device.game.frame], maxlen=9)
        device.each_frame = lambda: frames.append(device.game.frame)
        device.camera = lambda _: frames[0]

    played = run(meddle=lag, ending="advance")
    assert_won(played, 2)
    assert {level.attempts for level in played.levels} == {1}


@pytest.mark.parametrize("way", [BUTTON, POINT], ids=["picture", "point"])
def test_dropped_touches_and_adverts_are_outlasted(run, way):
    played = run(8, way, drops=0.05, adverts=0.5, resumes=False)
    assert_won(played, 8)
    assert played.score.adverts
    assert max(level.attempts for level in played.levels) > 1
    assert any("advert" in str(each) for each in played.news)


@pytest.mark.parametrize("cuts", [True, False])
def test_half_drawn_levels_are_taken_over_wrong_lines_and_all(run, cuts):
    assert_won(run(4, scribbled=True, cuts=cuts, resumes=cuts, seed=3), 4)


@pytest.mark.parametrize(("style", "kind"), [("swipe", "link"), ("swipe", "fill"), ("tap", "fill")])
def test_other_styles_win_too(run, style, kind):
    assert_won(run(style=style, kinds=(kind,)), 2)


def test_a_slow_game_is_drawn_again_and_its_pace_is_kept(run):
    played = run(3, fps=12)
    assert_won(played, 3)
    assert [level.attempts > 1 for level in played.levels] == [True, False, False]


def test_a_game_that_ignores_touches_is_given_up_with_pictures(run, tmp_path):
    played = run(drops=1)
    (level,) = played.levels
    assert (level.outcome, level.attempts) == ("not won", 4)
    assert "no touch had any effect" in level.message
    assert np.array_equal(Image.open(tmp_path / "linepilot-not-won-1.png"), played.game.frame)
    assert str(tmp_path / "linepilot-as-read-1.png") in level.message
    assert played.news[-1].lost == 1


@pytest.mark.parametrize("kind", ["link", "fill"])
@pytest.mark.parametrize("share", [0.3, 0.8])
def test_a_board_that_vanishes_unfinished_is_not_won(run, kind, share):
    def vanish(device):
        game = device.game
        enough = share * len(game.board.puzzle.cells)
        once(device, lambda: cells_drawn(game) > enough, lambda: game.show_advert(1000))

    played = run(kinds=(kind,), meddle=vanish)
    assert [level.outcome for level in played.levels] == ["not won"]
    assert "went away" in played.levels[0].message
    assert (played.score.strays, played.score.finger_down) == (0, False)


@pytest.mark.parametrize("kind", ["link", "fill"])
def test_a_level_goes_on_after_an_advert_in_its_middle(run, kind):
    def interrupt(device):
        game = device.game
        once(device, lambda: cells_drawn(game) > 10, lambda: game.show_advert(device.now + 3))

    assert_won(run(1, kinds=(kind,), meddle=interrupt), 1)


def test_a_sliding_board_is_not_touched_until_it_rests(run):
    def slide(device):
        device.camera = lambda frame: np.roll(frame, max(0, round(90 - 60 * device.now)), axis=0)
        once(device, lambda: device.game.score.presses, lambda: pressed.append(device.now))

    pressed = []
    played = run(1, meddle=slide)
    assert_won(played, 1)
    assert pressed[0] > 1.5


def test_a_board_is_found_again_after_the_screen_turns(run):
    def turn(device):
        game = device.game

        def to_landscape():
            game.options = replace(game.options, size=(900, 620))
            game.layout = lay_out(game.board.puzzle, game.options.size)
            game.board.lift()

        once(device, lambda: cells_drawn(game) > 10, to_landscape)

    played = run(1, meddle=turn)
    assert_won(played, 1)
    assert played.levels[0].attempts == 2


def test_black_frames_and_video_noise_change_nothing(run):
    rng = np.random.default_rng(0)

    def spoil(frame):
        if rng.random() < 0.15:
            return np.zeros_like(frame)
        return (frame + rng.integers(-5, 6, (*frame.shape[:2], 1))).clip(0, 255).astype(np.uint8)

    assert_won(run(meddle=lambda device: setattr(device, "camera", spoil)), 2)


def test_the_point_is_not_tapped_without_a_win(run):
    played = run(way=POINT, meddle=lambda device: device.game.show_advert(1000), limit=15)
    assert played.score.strays == 0
    assert sum("advert" in str(each) for each in played.news) == 1


def test_a_point_off_the_screen_is_refused(run):
    with pytest.raises(InputError, match="outside the 540x860 capture"):
        run(way=NextPoint(540, 10))


def test_a_dry_run_touches_nothing_and_keeps_older_pictures(run, tmp_path):
    for _ in range(2):
        played = run(None, dry_run=True)
        assert [level.outcome for level in played.levels] == ["planned"]
        assert played.score.presses == 0
    first, second = (np.asarray(Image.open(path)) for path in sorted(tmp_path.iterdir()))
    assert np.array_equal(first, second)
    assert first.shape == played.game.frame.shape
    assert not np.array_equal(first, played.game.frame)
