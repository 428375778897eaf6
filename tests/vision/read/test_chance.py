from vision.read.chance import ENOUGH, Evidence, chance, likeliest_cause

FLAWLESS = Evidence(**dict.fromkeys(Evidence._fields, 0))._replace(rivals=-5)


def test_even_a_flawless_reading_is_refused_if_the_board_seems_cut_off():
    cut = FLAWLESS._replace(cut_off=1)
    assert chance(FLAWLESS) > ENOUGH
    assert (chance(cut) < 0.5, likeliest_cause(cut)) == (True, "cut_off")
