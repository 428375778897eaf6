import math

import pytest

from vision.read.chance import ENOUGH, Evidence, chance, likeliest_cause
from vision.read.costs import SERIOUS

FLAWLESS = Evidence(**dict.fromkeys(Evidence._fields, 0))._replace(rivals=-5)


def test_even_a_flawless_reading_is_refused_if_the_board_seems_cut_off():
    cut = FLAWLESS._replace(cut_off=1)
    assert chance(FLAWLESS) > ENOUGH
    assert (chance(cut) < 0.5, likeliest_cause(cut)) == (True, "cut_off")


def test_an_answer_that_loses_an_eighth_of_the_likely_readings_is_refused_however_taut():
    torn = FLAWLESS._replace(rivals=math.log(1 / 7), least_odds=1 / 7)
    assert (chance(torn) < ENOUGH, likeliest_cause(torn)) == (True, "rivals")


@pytest.mark.parametrize("cause", ["no_level", "covered"])
def test_a_menu_or_a_cover_one_time_in_eight_is_refused_however_clear_the_rest(cause):
    dubious = FLAWLESS._replace(**{cause: math.log1p(math.exp(SERIOUS) / 7)})
    assert (chance(dubious) < ENOUGH, likeliest_cause(dubious)) == (True, cause)
