from itertools import islice
from random import Random

import cv2
import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="training needs the `train` extra")

from fixtures.renderer.fonts import Fonts  # noqa: E402
from training.__main__ import main  # noqa: E402
from training.fitting import fit  # noqa: E402
from training.lessons import mark_lessons, plate_lessons  # noqa: E402
from training.marks import marks  # noqa: E402
from training.networks import exported, mark_network, site_network  # noqa: E402
from training.plates import example  # noqa: E402
from vision.read.network import WEIGHTS  # noqa: E402


def plates():
    return plate_lessons([example(seed, Fonts()) for seed in range(8)], Random(0))


def close_ups():
    return mark_lessons([marks(seed, Fonts()) for seed in range(8)], Random(0))


@pytest.mark.parametrize(
    "make, lessons",
    [(site_network, plates), (mark_network, close_ups)],
    ids=["sites", "marks"],
)
def test_a_network_learns_and_opencv_agrees_with_pytorch(make, lessons):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    network, losses = make(), []
    first, other = islice(lessons(), 2)
    fit(network, iter([first] * 12), 12, lambda _, value: losses.append(value))
    assert losses[-1] < 0.9 * losses[0]

    opened = cv2.dnn.readNetFromONNX(np.frombuffer(exported(network), np.uint8))
    for inputs, _ in first, other:
        opened.setInput(inputs.numpy())
        expected = network(inputs).detach().numpy()
        assert abs(opened.forward() - expected).max() < 0.02 * abs(expected).max()


def test_a_seed_decides_the_plate():
    assert np.array_equal(example(3, Fonts()).pixels, example(3, Fonts()).pixels)
    assert not np.array_equal(example(3, Fonts()).pixels, example(4, Fonts()).pixels)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("--share 0.1", "would replace the reader's weights"),
        ("--hold-out node=ring", "would replace the reader's weights"),
        ("--output trial --hold-out node=rign goal=twin", "no such style: node=rign;"),
    ],
)
def test_a_mistaken_trial_is_refused_before_it_trains(monkeypatch, capsys, arguments, message):
    monkeypatch.setattr("sys.argv", ["training", *arguments.split()])
    monkeypatch.setattr("training.__main__.train", lambda *_: pytest.fail("it began to train"))
    with pytest.raises(SystemExit):
        main()
    assert message in capsys.readouterr().err


def test_the_weights_stay_under_two_megabytes():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.glob("*.onnx")) <= 2_000_000
