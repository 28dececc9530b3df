"""Training: its checkpoints, and that the bots play by the networks that it learns."""

import os
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

from game.ai.network import WEIGHTS, read_weights
from game.malilla.bots import network as malilla_network
from game.malilla.bots.features import critic_features
from game.registry import GAMES
from game.spite.bots.plan_network import PLAN_WEIGHTS_FILE, load_plan_network

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The shortest run that there is. CI installs PyTorch, so there a missing one is a failure."""
    (import_module if os.environ.get("CI") else pytest.importorskip)("torch")
    monkeypatch.setattr("tools.train.malilla.DEALS", 32)
    monkeypatch.setattr("tools.train.spite.TABLES", {2: (16, 1), 4: (8, 1)})
    return import_module("tools.train.learning").Run(0, 1, tmp_path / "checkpoints", tmp_path / "weights")


@pytest.mark.parametrize("game", GAMES)
def test_training_writes_weights_like_the_shipped_ones(run, game):
    import_module(f"tools.train.{game}").train(run)
    fresh, shipped = (read_weights(folder / f"{game}.npz") for folder in (run.weights, WEIGHTS))
    assert {key: array.shape for key, array in fresh.items()} == {key: array.shape for key, array in shipped.items()}
    assert all(np.isfinite(array).all() for array in (*fresh.values(), *shipped.values()))


def test_a_run_resumes_from_its_checkpoint_and_not_from_its_start(run):
    train = import_module("tools.train.malilla").train
    train(run)
    first = read_weights(run.checkpoints / "malilla.npz")
    train(replace(run, seed=2, start=WEIGHTS))
    second = read_weights(run.checkpoints / "malilla.npz")
    assert (first["games"], second["games"]) == (32, 64)
    assert second["seconds"] > first["seconds"]
    assert np.array_equal(first["policy_weights_0"], second["policy_weights_0"])  # With no time left, the rate is 0.


def test_the_critic_and_the_policy_say_the_same_in_numpy_as_in_pytorch(run):
    training = import_module("tools.train.malilla")
    model = training.Model(is_bfloat16=False)
    import_module("tools.train.learning").Progress(replace(run, start=WEIGHTS), "malilla.npz", model.parts)
    networks = malilla_network.load_networks()
    batch = import_module("tools.train.malilla_self_play").deal(300, np.random.default_rng(0))
    for _ in range(12):
        batch.play(malilla_network.policy_cards(networks, batch))
    to_come = batch.sign * (malilla_network.predict_margins(networks, batch) - batch.lead / 2)
    assert to_come.std() > 5
    assert model.to_come(critic_features(batch)).detach().numpy() == pytest.approx(to_come, abs=0.01)

    choices = malilla_network.Choices.of(batch, batch.legal())
    logits = choices.logits(networks)
    is_legal = logits > malilla_network.ILLEGAL / 2
    rows = choices.suit_rows, choices.game_rows, choices.legal
    learned = np.array([model.logits(*rows, style).detach().numpy() for style in malilla_network.STYLES])
    assert is_legal.sum() == 2 * 300 * 7
    assert learned[is_legal] == pytest.approx(logits[is_legal], abs=0.01)


@pytest.mark.parametrize("seats", [2, 4])
def test_the_plan_network_is_trained_on_gathered_play_outs_and_says_the_same_in_numpy(run, monkeypatch, seats):
    monkeypatch.setattr("tools.train.spite_play_outs.TABLES", {seats: (16, 1)})
    training = import_module("tools.train.spite_plans")
    import_module("tools.train.spite_play_outs").gather(replace(run, weights=WEIGHTS), 0)
    training.train(run)
    fresh, shipped = (read_weights(folder / PLAN_WEIGHTS_FILE.name) for folder in (run.weights, WEIGHTS))
    assert {key: array.shape for key, array in fresh.items()} == {key: array.shape for key, array in shipped.items()}

    (path,) = (run.checkpoints / training.FOLDER).iterdir()
    positions = training.read_play_outs(path).positions
    network = load_plan_network()
    parts = {name: training.Layers(sizes, is_bfloat16=False) for name, sizes in training.SIZES.items()}
    for name, part in network._asdict().items():
        parts[name].load(part)
    learned = parts["gain"](training.forward(parts, positions)[1]).detach().numpy()[:, 0]
    assert learned.std() > 0.01
    assert learned == pytest.approx(network.outputs(positions), abs=1e-3)


def test_mediums_deals_are_replayed_card_for_card(run):
    examples = import_module("tools.train.malilla_self_play").watch_medium(20, np.random.default_rng(0))
    legal, played = (np.concatenate([getattr(each, name) for each in examples]) for name in ("legal", "played"))
    assert len(played) > 300
    assert (legal[np.arange(len(played)), played // 10] >> played % 10 & 1).all()
