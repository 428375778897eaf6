import numpy as np
import pytest

from vision.read.matching import matchings


def every_matching(things):
    if not things:
        yield ()
    for other in things[1:]:
        for rest in every_matching([thing for thing in things[1:] if thing != other]):
            yield ((things[0], other), *rest)


@pytest.mark.parametrize("seed", range(20))
def test_a_full_search_finds_no_cheaper_one_and_hardly_a_nearer_rival(seed):
    rng = np.random.default_rng(seed)
    looks = rng.normal(0, 2, (4, 2)).repeat(2, 0) + rng.normal(0, 0.5, (8, 2))
    costs = np.linalg.norm(looks[:, None] - looks, axis=2)
    totals = sorted(sum(costs[pair] for pair in each) for each in every_matching(list(range(8))))
    (_, best), (more, _), *_ = matchings(costs)
    assert sum(costs[pair] for pair in best) == pytest.approx(totals[0])
    assert more == pytest.approx(totals[1] - totals[0], abs=0.1)


def test_four_that_are_alike_give_all_three_rivals():
    kinds = np.array([0, 0, 0, 0, 1, 1])
    found = matchings(30.0 * (kinds[:, None] != kinds))
    assert [cost for cost, _ in found] == [0, 0, 0]
    assert len({frozenset(map(frozenset, pairs)) for _, pairs in found}) == 3
