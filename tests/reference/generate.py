"""Writes reference cases for the trainer, with gradients from automatic differentiation.

Only the forward pass is written here, so the cases share no backward code with the product.

    pip install autograd scikit-learn
    tail -n +2 ../../src/data/tables/horse-colic.csv | tr , " " > horse-colic.txt
    python generate.py --colic horse-colic.txt > cases.json
"""

import argparse
import json
from collections.abc import Iterator
from itertools import product
from typing import Any

import autograd.numpy as np
import numpy as onp
from autograd import value_and_grad
from autograd.scipy.special import expit, logsumexp
from sklearn.datasets import load_iris

Json = dict[str, Any]

ACTIVATIONS = {
    "linear": lambda z: z,
    "step": lambda z: np.where(z > 0, 1.0, 0.0) + 0.0 * z,
    "sigmoid": expit,
    "bipolar-sigmoid": lambda z: 2 * expit(z) - 1,
    "silu": lambda z: z * expit(z),
    "tanh": np.tanh,
    "relu": lambda z: np.where(z > 0, z, 0.0),
    "leaky-relu": lambda z: np.where(z > 0, z, 0.01 * z),
    "maxout": lambda z: np.max(np.reshape(z, (len(z), -1, 2)), axis=2),
    "softmax": lambda z: np.exp(z - logsumexp(z, axis=1, keepdims=True)),
}


def cost(parameters: list[Json], config: Json, inputs: Any, targets: Any) -> Any:
    a = inputs
    for layer, p in zip(config["layers"], parameters, strict=True):
        z = np.dot(a, p["weights"].T)
        if layer.get("bias") != "none":
            z = z + p["biases"]  # A shared bias is one number, which NumPy broadcasts.
        a = ACTIVATIONS[layer["activation"]](z)
    if config["loss"] == "squared":
        losses = 0.5 * (a - targets) ** 2
    elif config["loss"] == "sum-squared":
        losses = (a - targets) ** 2
    elif config["loss"] == "mean-squared":
        losses = np.mean((a - targets) ** 2, axis=1)
    elif config["layers"][-1]["activation"] == "softmax":
        losses = targets * (logsumexp(z, axis=1, keepdims=True) - z)
    else:
        losses = np.logaddexp(0.0, z) - targets * z
    penalty = sum(
        config.get("l1", 0) * np.sum(np.abs(p["weights"]))
        + config.get("l2", 0) / 2 * np.sum(p["weights"] ** 2)
        for p in parameters
    )
    return np.sum(losses) / (1 if config.get("reduction") == "sum" else len(inputs)) + penalty


def direction(config: Json, gradient: Any, memory: Json, step: int) -> Any:
    optimizer = config.get("optimizer", "sgd")
    if optimizer == "sgd":
        return gradient
    if optimizer == "momentum":
        memory["m"] = config.get("momentum", 0.9) * memory.get("m", 0) + gradient
        return memory["m"]
    memory["m"] = 0.9 * memory.get("m", 0) + 0.1 * gradient
    memory["v"] = 0.999 * memory.get("v", 0) + 0.001 * gradient**2
    return memory["m"] / (1 - 0.9**step) / (onp.sqrt(memory["v"] / (1 - 0.999**step)) + 1e-8)


def plain(parameters: list[Json]) -> list[Json]:
    return [{key: value.tolist() for key, value in p.items()} for p in parameters]


def case(name: str, config: Json, updates: int, lesson: Json | None = None) -> Json:
    """Trains `config`. With `lesson`, the case states only that, and `config` is what it must mean."""
    inputs, targets = (onp.array(config["data"][key], float) for key in ("inputs", "targets"))
    size = len(inputs) if config["batch"] == "all" else config["batch"]
    starts = range(0, len(inputs), size)
    parameters = [{key: onp.array(v, float) for key, v in p.items()} for p in config["parameters"]]
    memories: list[Json] = [{key: {} for key in p} for p in parameters]
    trained = ("weights", "biases") if config.get("trainBiases", True) else ("weights",)
    for step in range(1, updates + 1):
        start = starts[(step - 1) % len(starts)]
        rows = slice(start, start + size)
        value, gradients = value_and_grad(cost)(parameters, config, inputs[rows], targets[rows])
        if step == 1:
            first = {"cost": float(value), "gradients": plain(gradients)}
        for p, g, memory in zip(parameters, gradients, memories, strict=True):
            for key in trained:
                move = direction(config, g[key], memory[key], step)
                p[key] = p[key] - config["rate"] * move
    return {
        "name": name,
        "config": lesson or config,
        "first": first,
        "updates": updates,
        "parameters": plain(parameters),
    }


def setup(inputs: Any, targets: Any, layers: list[tuple[Any, Any, str]], **settings: Any) -> Json:
    return {
        "data": {"inputs": onp.array(inputs).tolist(), "targets": onp.array(targets).tolist()},
        "layers": [{"units": len(b) // (2 if a == "maxout" else 1), "activation": a} for _, b, a in layers],
        "parameters": [{"weights": onp.array(w).tolist(), "biases": onp.array(b).tolist()} for w, b, _ in layers],
        "loss": "squared",
        "batch": 1,
        "shuffle": False,
    } | settings


def worked_examples() -> Iterator[Json]:
    hidden, output = ([[0.3, -0.4], [-0.5, 0.8]], [0.1, -0.4]), ([[0.7, -0.6]], [0.2])
    textbook = setup([[1.5, 0.4]], [[1]], [(*hidden, "sigmoid"), (*output, "linear")], rate=0.1)
    yield case("textbook", textbook, 20, {"lesson": "textbook"})

    hidden, output = ([[0.15, 0.2], [0.25, 0.3]], [0.35, 0.35]), ([[0.4, 0.45], [0.5, 0.55]], [0.6, 0.6])
    layers = [(*hidden, "sigmoid"), (*output, "sigmoid")]
    yield case("mazur", setup([[0.05, 0.1]], [[0.01, 0.99]], layers, rate=0.5, trainBiases=False), 1)

    hidden, output = ([[0.2, 0.4, -0.5], [-0.3, 0.1, 0.2]], [-0.4, 0.2]), ([[-0.3, -0.2]], [0.1])
    yield case("han-kamber", setup([[1, 0, 1]], [[1]], [(*hidden, "sigmoid"), (*output, "sigmoid")], rate=0.9), 1)

    hidden, output = ([[0.5, 0.4], [0.9, 1.0]], [-0.8, 0.1]), ([[-1.2, 1.1]], [-0.3])
    yield case("negnevitsky", setup([[1, 1]], [[0]], [(*hidden, "sigmoid"), (*output, "sigmoid")], rate=0.1), 1)


def recipes(rng: onp.random.Generator, colic_path: str) -> Iterator[Json]:
    flowers, species = load_iris(return_X_y=True)
    flowers = (flowers - flowers.min()) / (flowers.max() - flowers.min())
    train = onp.r_[0:30, 50:80, 100:130]
    layers = [
        (rng.normal(0, 0.01, (10, 4)), onp.zeros(10), "tanh"),
        (rng.normal(0, 0.01, (1, 10)), onp.zeros(1), "sigmoid"),
    ]
    iris = setup(flowers[train], species[train, None] / 2, layers, rate=0.25, batch="all", loss="cross-entropy")
    yield case("iris", iris, 10_000, {"lesson": "iris", "parameters": iris["parameters"]})

    horses = onp.loadtxt(colic_path)
    layers = [(rng.integers(-5, 5, (n, 21)), -rng.integers(-5, 5, n), "sigmoid") for n in (21, 1)]
    colic = setup(horses[:, :-1], horses[:, -1:], layers, rate=0.01)
    yield case("horse-colic", colic, 5 * len(horses), {"lesson": "horse-colic", "parameters": colic["parameters"]})


def random_networks(rng: onp.random.Generator, count: int) -> Iterator[Json]:
    hidden = ["sigmoid", "tanh", "relu", "leaky-relu", "maxout", "linear", "step"]
    outputs = [
        ("linear", "squared"),
        ("sigmoid", "squared"),
        ("sigmoid", "cross-entropy"),
        ("softmax", "cross-entropy"),
        ("softmax", "squared"),
    ]
    for n in range(count):
        output, loss = outputs[n % len(outputs)]
        names = [hidden[(n + 3 * depth) % len(hidden)] for depth in range(n % 4)] + [output]
        sizes = [int(size) for size in rng.integers(1, 8, len(names) + 1)]
        sizes[-1] = int(rng.integers(2 if output == "softmax" else 1, 5))
        layers = []
        for name, fan_in, units in zip(names, sizes[:-1], sizes[1:], strict=True):
            height = units * (2 if name == "maxout" else 1)
            layers.append((rng.normal(0, 0.6, (height, fan_in)).round(5), rng.normal(0, 0.3, height).round(5), name))
        rows = int(rng.integers(1, 12))
        one_hot = onp.eye(sizes[-1])[rng.integers(0, sizes[-1], rows)]
        targets = one_hot if output == "softmax" else rng.random((rows, sizes[-1])).round(3)
        config = setup(
            rng.normal(0, 1, (rows, sizes[0])).round(3),
            targets,
            layers,
            loss=loss,
            rate=0.02,
            batch=[1, 3, 4, "all"][rng.integers(4)],
            optimizer=["sgd", "momentum", "adam"][n % 3],
        )
        penalty = [{}, {}, {"l2": 0.01}, {"l1": 0.001}][rng.integers(4)]
        yield case(f"random-{n}: {' '.join(names)}, {loss}", config | penalty, 15)


def with_biases(config: Json, biases: list[str]) -> Json:
    """Gives each layer its kind of bias, and keeps as many of its biases as that kind has."""
    for layer, p, bias in zip(config["layers"], config["parameters"], biases, strict=True):
        layer["bias"] = bias
        p["biases"] = p["biases"][: {"own": None, "shared": 1, "none": 0}[bias]]
    return config


def conventions(rng: onp.random.Generator) -> Iterator[Json]:
    """Every loss with every reduction and every kind of bias, and Mazur's example with one bias to a layer."""
    hidden, output = ([[0.15, 0.2], [0.25, 0.3]], [0.35, 0.35]), ([[0.4, 0.45], [0.5, 0.55]], [0.6, 0.6])
    layers = [(*hidden, "sigmoid"), (*output, "sigmoid")]
    mazur = setup([[0.05, 0.1]], [[0.01, 0.99]], layers, rate=0.5, trainBiases=False)
    yield case("mazur, shared biases", with_biases(mazur, ["shared", "shared"]), 5, {"lesson": "mazur"})

    kinds = ["own", "shared", "none"]
    outputs = [
        ("bipolar-sigmoid", "squared"),
        ("linear", "sum-squared"),
        ("softmax", "sum-squared"),
        ("silu", "mean-squared"),
        ("sigmoid", "mean-squared"),
        ("softmax", "cross-entropy"),
    ]
    for n, ((output, loss), reduction, bias) in enumerate(product(outputs, ["mean", "sum"], kinds)):
        names = [str(name) for name in rng.choice(["bipolar-sigmoid", "silu", "maxout"], 1 + n % 2)] + [output]
        sizes = [int(size) for size in rng.integers(2, 6, len(names) + 1)]
        layers = []
        for name, fan_in, units in zip(names, sizes[:-1], sizes[1:], strict=True):
            height = units * (2 if name == "maxout" else 1)
            layers.append((rng.normal(0, 0.6, (height, fan_in)).round(5), rng.normal(0, 0.3, height).round(5), name))
        rows = int(rng.integers(2, 9))
        config = setup(
            rng.normal(0, 1, (rows, sizes[0])).round(3),
            onp.eye(sizes[-1])[rng.integers(0, sizes[-1], rows)],
            layers,
            loss=loss,
            reduction=reduction,
            rate=0.02,
            batch=[3, "all"][rng.integers(2)],
            optimizer=["sgd", "momentum", "momentum", "adam"][rng.integers(4)],
            momentum=[0, 0.5, 0.95][rng.integers(3)],
            l2=[0, 0.01][rng.integers(2)],
        )
        biases = [bias] + [kinds[rng.integers(3)] for _ in names[1:]]
        yield case(f"convention-{n}: {loss}, {reduction}, {' '.join(biases)}", with_biases(config, biases), 15)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--colic", required=True, help="the 299-row Horse Colic table, label last")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--random", type=int, default=35, help="how many random networks")
    options = parser.parse_args()
    rng = onp.random.default_rng(options.seed)
    cases = [*worked_examples(), *recipes(rng, options.colic), *random_networks(rng, options.random)]
    cases += conventions(rng)
    print("[\n" + ",\n".join(json.dumps(c, separators=(",", ":")) for c in cases) + "\n]")


if __name__ == "__main__":
    main()
