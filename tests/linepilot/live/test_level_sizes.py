import numpy as np
import pytest
from PIL import Image

from fixtures.practice.game import PracticeGame
from fixtures.practice.options import Options
from linepilot.live.level import unlike_the_game
from linepilot.live.observe import Look, Observer
from linepilot.live.request import Request


def read(scale, game=None, *, framed=False):
    whole = Image.fromarray(PracticeGame(Options(0, ("link",), (6, 6)), 0).frame)
    page = Image.new("RGB", whole.size, (38, 38, 42) if framed else whole.getpixel((0, 0)))
    small = whole.resize([round(side * scale) for side in whole.size])
    page.paste(small, ((page.width - small.width) // 2, (page.height - small.height) // 2))
    seen = Observer(Request(1))
    seen.see(Look(np.asarray(page), 0))
    return seen.read(game)


@pytest.mark.parametrize(("first", "difference"), [(1, "size"), (0.8, None)])
def test_a_board_in_new_surroundings_is_measured_against_the_largest_level(first, difference):
    latest = read(0.8, read(first))
    assert unlike_the_game(latest, read(0.65, latest, framed=True)) == difference
