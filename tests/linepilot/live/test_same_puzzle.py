from dataclasses import replace

from fixtures.make_samples import sample
from linepilot.live.level import Level, same_puzzle


def test_a_wall_across_the_solution_makes_another_level_unless_lines_are_drawn():
    shot = sample("zip")
    level = Level(shot.pixels, shot.reading, shot.solution)
    walled = replace(
        shot.reading, puzzle=replace(level.puzzle, walls=frozenset([min(level.steps)]))
    )
    assert same_puzzle(level, level)
    assert not same_puzzle(level, replace(level, reading=walled))
    drawn_on = replace(walled, painted=frozenset(level.paths[0][:3]))
    assert same_puzzle(level, replace(level, reading=drawn_on))
