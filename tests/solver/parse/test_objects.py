"""The puzzle object: its keys, its values and its wrappings."""

import json
from dataclasses import replace

import pytest

from fixtures.parser_trials import KEYS, one
from solver.parse import PuzzleError, from_object, parse


@pytest.mark.parametrize("spell", [str.upper, str.title])
def test_keys_match_in_any_case(spell):
    assert from_object({spell(key): value for key, value in KEYS.items()}) == from_object(KEYS)


@pytest.mark.parametrize("key", KEYS)
def test_a_misspelt_key_is_named(key):
    others = {name: value for name, value in KEYS.items() if name != key}
    for slip in key[:-1], key + "s", key[1:], key[0] + key[2] + key[1] + key[3:]:
        with pytest.raises(PuzzleError, match=f"'{slip}' is not a key; did you mean \"{key}\""):
            from_object(others | {slip: KEYS[key]})
        assert from_object(KEYS | {slip: KEYS[key]}) == from_object(KEYS)


def test_a_misspelt_key_is_named_even_if_its_borders_are_nested():
    with pytest.raises(PuzzleError, match='did you mean "walls"'):
        from_object({"rows": ["A.", "A."], "wall": [[[0, 0], [0, 1]]]})


def test_keys_of_other_level_files_are_no_near_misses():
    others = {"name": "link", "solver": True} | {
        key: [[0, 0], [1, 0]] for key in ("points", "endpoints", "end_points", "pairs")
    }
    assert from_object({"rows": ["A.", "A."]} | others) == one("A./A.")


def test_json_values_in_another_spelling():
    loose = one('{"game": " Link", "rows": ["A.A"], "walls": [[0.0, 0, 0, 1e0]]}')
    assert (loose.game, loose.walls) == ("link", {((0, 0), (0, 1))})


def test_other_keys_are_ignored():
    others = {"wall": "brick", "name": "link", "color": True, "pairs": [[0, 0, 0, 2]], 7: None}
    assert from_object({"rows": ["A.A"]} | others) == one("A.A")


def test_json_in_all_its_wrappings():
    obj = {"game": "link", "rows": ["A.A"], "walls": [[0, 1, 0, 0]], "cover": False, "name": "x"}
    puzzle = from_object(obj)
    assert puzzle == replace(one("A.A"), walls=frozenset({((0, 0), (0, 1))}), cover="ignore")
    answer = {"input": "shot.png", "status": "solved", "game": "link", "puzzle": obj}
    for value in obj, answer, [obj]:
        for indent in None, 0, 2:
            assert parse(json.dumps(value, indent=indent).encode("utf-16")).entries == [puzzle]
