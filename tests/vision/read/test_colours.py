from fixtures.reader_trials import scored_board
from vision.read.colours import mark_colours
from vision.read.plate import tiles
from vision.render.palette import pair_colour

PAIRS = [((1, column), (3, column)) for column in (1, 2, 3)]


def shown(colours):
    board = scored_board(3, 3)
    for (a, b), colour in zip(PAIRS, colours, strict=True):
        tiles(board.plate)[a] = tiles(board.plate)[b] = colour
    return mark_colours(board, PAIRS)


def test_pairs_keep_their_own_colours_even_if_two_are_grey_and_white():
    colours = (220, 30, 30), (128, 128, 128), (255, 255, 255)
    assert shown(colours) == colours


def test_glyphs_that_differ_only_in_how_much_ink_they_have_get_the_palette():
    colours = [(level,) * 3 for level in (90, 130, 190)]
    assert shown(colours) == tuple(map(pair_colour, range(3)))
