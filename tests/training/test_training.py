from itertools import groupby
from random import Random

import cv2
import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="training needs the `train` extra")

from fixtures.renderer.fonts import Fonts  # noqa: E402
from training import variations  # noqa: E402
from training.__main__ import TASKS  # noqa: E402
from training.calibration import fitted  # noqa: E402
from training.examples import rendered  # noqa: E402
from training.export import exported, restore  # noqa: E402
from training.loop import Run, train  # noqa: E402
from training.plates import random_plate  # noqa: E402
from vision.read.chance import CAUSES, Evidence  # noqa: E402
from vision.read.network import COMPARED, WEIGHTS, as_input, in_blocks  # noqa: E402


@pytest.fixture(autouse=True)
def one_thread():
    torch.set_num_threads(1)


def shipped(name):
    network = TASKS[name].network()
    restore(network, (WEIGHTS / f"{name}.onnx").read_bytes())
    return network.eval()


def batches(name):
    task = TASKS[name]
    examples = rendered(task, Fonts(), range(-60, 0), 0)
    groups = groupby(sorted(examples, key=task.batch_size), task.batch_size)
    return [task.batch(list(group), Random(0)) for _, group in groups]


def gentle_run(name, folder):
    file = f"{name}.onnx"
    return Run(folder / file, 1, start_from=WEIGHTS / file, is_gentle=True, workers=0, validation=2)


@torch.no_grad()
def loss(network, every):
    return sum(judge(network(inputs))[0].sum() for inputs, judge in every)


@pytest.mark.parametrize("name", TASKS)
def test_the_shipped_weights_can_be_trained_further_and_opencv_agrees_with_pytorch(name):
    every, network = batches(name), shipped(name)
    share = 0.6 if name == "critic" else 0.4  # even untrained, it has the other networks' costs
    assert loss(network, every) < share * loss(TASKS[name].network().eval(), every)

    inputs = every[-1].inputs
    expected = network(inputs).detach()
    opened = cv2.dnn.readNetFromONNX(np.frombuffer(exported(network, inputs[:COMPARED]), np.uint8))
    opened.setInput(np.ascontiguousarray(inputs.numpy()))
    assert abs(opened.forward() - expected.numpy()).max() < 0.01 * expected.abs().max()


def test_training_learns_saves_and_resumes(tmp_path, capsys):
    task = TASKS["marks"]._replace(fresh=1)
    run = Run(tmp_path / "marks.onnx", steps=20, workers=1, validation=4, save_every=10)
    train(task, run, Fonts())
    train(task, run._replace(steps=30), Fonts())
    reports = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert [report[2] for report in reports] == ["10,", "20,", "30,"]
    first, _, last = (float(report[6].rstrip(";")) for report in reports)
    assert last < first
    assert not cv2.dnn.readNetFromONNX(np.fromfile(run.weights, np.uint8)).empty()


def test_a_run_ends_when_its_time_is_up_and_keeps_what_it_has(tmp_path):
    run = gentle_run("screen", tmp_path)._replace(steps=10**6, minutes=1e-9)
    train(TASKS["screen"]._replace(fresh=1), run, Fonts())
    assert torch.load(tmp_path / "screen.checkpoint")["step"] == 1
    assert run.weights.exists()


def test_training_and_reading_give_a_network_the_same_input():
    planes = np.random.default_rng(0).integers(0, 256, (2, 48, 72, 5), np.uint8)
    blocks, same = torch.from_numpy(in_blocks(planes)), torch.eye(3).expand(2, 3, 3)
    learnt = variations.recoloured_blocks(blocks, same, variations.unmoved_corners(blocks))
    assert np.array_equal(learnt, as_input(in_blocks(planes)))


def test_turning_blocks_and_their_corners_turns_the_picture():
    planes = np.random.default_rng(0).integers(0, 256, (2, 48, 72, 5), np.uint8)
    blocks, swap = torch.from_numpy(in_blocks(planes)), [1, 2, 0, 3, 4]
    turned, corners = (
        each.rot90(1, (1, 2)) for each in (blocks, variations.unmoved_corners(blocks))
    )
    learnt = variations.recoloured_blocks(
        turned, torch.eye(3)[:, swap[:3]].expand(2, 3, 3), corners
    )
    assert np.array_equal(learnt, as_input(in_blocks(np.rot90(planes, 1, (1, 2))[..., swap])))


def test_a_gentle_run_learns_but_keeps_the_statistics(tmp_path):
    run = gentle_run("critic", tmp_path)._replace(steps=3)
    train(TASKS["critic"], run, Fonts())
    old = shipped("critic").state_dict()
    new = torch.load(tmp_path / "critic.checkpoint")["network"]
    assert torch.equal(new["sites.0.1.running_mean"], old["sites.0.1.running_mean"])
    assert not torch.equal(new["sites.0.0.weight"], old["sites.0.0.weight"])


def test_a_gentle_run_keeps_the_mean_of_all_its_steps(tmp_path):
    run, steps = gentle_run("screen", tmp_path), []
    for count in (1, 2, 3):
        train(TASKS["screen"], run._replace(steps=count), Fonts())
        saved = torch.load(tmp_path / "screen.checkpoint")
        steps.append(saved["network"]["answer.weight"])
    kept = saved["mean"]["module.answer.weight"]
    assert torch.allclose(kept, sum(steps) / 3, rtol=0, atol=1e-7)
    assert not torch.allclose(kept, steps[-1], rtol=0, atol=1e-7)


def test_a_seed_decides_the_plate():
    assert np.array_equal(random_plate(3, Fonts()).blocks, random_plate(3, Fonts()).blocks)
    assert not np.array_equal(random_plate(3, Fonts()).blocks, random_plate(4, Fonts()).blocks)


def test_calibration_recovers_planted_causes():
    rng = np.random.default_rng(0)
    rows = rng.exponential(1, (12_000, len(Evidence._fields)))
    evidence = [Evidence(*row)._replace(least_odds=0.3 * (i % 2)) for i, row in enumerate(rows)]
    odds = np.array(
        [np.exp(2 * each.rivals - 4) + np.exp(3 * each.advert - 6) for each in evidence]
    )
    odds += [each.least_odds for each in evidence]
    weights = fitted(evidence, rng.random(len(odds)) < 1 / (1 + odds))
    planted = dict.fromkeys(CAUSES["rivals"], 0) | {"bias": -4, "rivals": 2}
    assert weights["rivals"] == pytest.approx(planted, abs=0.6)
    assert weights["advert"] == pytest.approx({"bias": -6, "advert": 3}, abs=0.9)


def test_the_weights_stay_under_ten_megabytes():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.iterdir()) <= 10_000_000
