"""Students' programs, right and wrong, in both layouts. It runs each one and gives back what it printed.

It reads a list of configurations as JSON. It shares nothing with the engine but those numbers.
"""
import contextlib
import io
import json
import sys

import numpy as np

ACTIVATIONS = {
    "sigmoid": (lambda z: 1 / (1 + np.exp(-z)), lambda z: np.exp(-z) / (1 + np.exp(-z)) ** 2),
    "tanh": (np.tanh, lambda z: 1 - np.tanh(z) ** 2),
    "relu": (lambda z: np.maximum(z, 0), lambda z: 1.0 * (z > 0)),
    "linear": (lambda z: z, np.ones_like),
}

NG = """
A, Z, grads = [X], [None], {}
for l in range(1, L + 1):
    Z.append(W[l] @ A[l - 1] + b[l])
    A.append(phi[l](Z[l]))
dA = A[L] - Y if loss == "squared" else (A[L] - Y) / (A[L] * (1 - A[L]))
for l in range(L, 0, -1):
    if l < L:
        dA = W[l + 1].T @ dZ
    dZ = dA * slope[l](Z[l])
    dW = dZ @ A[l - 1].T / m + l2 * W[l]
    db = dZ.sum(axis=1, keepdims=True) / m
    grads[f"dW{l}"], grads[f"db{l}"] = dW, db
"""

# Here the 1/m is in dA.
CS231N = """
A, Z, grads = [X], [None], {}
for l in range(1, L + 1):
    Z.append(A[l - 1] @ W[l] + b[l])
    A.append(phi[l](Z[l]))
dA = (A[L] - Y) / m if loss == "squared" else (A[L] - Y) / (A[L] * (1 - A[L])) / m
for l in range(L, 0, -1):
    if l < L:
        dA = dZ @ W[l + 1].T
    dZ = dA * slope[l](Z[l])
    dW = A[l - 1].T @ dZ + l2 * W[l]
    db = dZ.sum(axis=0)
    grads[f"dW{l}"], grads[f"db{l}"] = dW, db
"""

HIDDEN, OUTPUT, ANY = "l < L", "l == L", "True"
IS_SQUARE = "l < L and W[l + 1].shape[0] == W[l + 1].shape[1]"

# The bug, the line that it changes, what stands there in each layout, and the layers where it can be.
BUGS = [
    ("sign", "dZ", "-dA * slope[l](Z[l])", None, OUTPUT),
    ("missing-half", "dZ", "2 * dA * slope[l](Z[l])", None, "l == L and loss == 'squared'"),
    ("missing-slope", "dZ", "dA", None, HIDDEN),
    ("missing-slope", "dZ", "dA", None, ANY),
    ("missing-slope", "dZ", "dA * (A[l] >= 0)", None, "names[l] == 'relu'"),
    ("slope-of-output", "dZ", "dA * slope[l](A[l])", None, HIDDEN),
    ("slope-of-output", "dZ", "dA * slope[l](A[l])", None, ANY),
    ("slope-times-z", "dZ", "dA * slope[l](Z[l]) * Z[l]", None, HIDDEN),
    ("activation-for-slope", "dZ", "dA * phi[l](Z[l])", None, HIDDEN),
    ("activation-for-slope", "dZ", "phi[l](dA)", None, HIDDEN),
    ("averaged-twice", "dZ", "dA * slope[l](Z[l]) / m", None, HIDDEN),
    ("summed-rows", "dZ", "m * dA * slope[l](Z[l])", None, OUTPUT),
    ("updated-weight", "dA", "(W[l + 1] - rate * dW).T @ dZ", "dZ @ (W[l + 1] - rate * dW).T", HIDDEN),
    ("updated-weight", "dA", "(W[l + 1] - 0.1 * (dW - l2 * W[l + 1])).T @ dZ", "dZ @ (W[l + 1] - 0.1 * (dW - l2 * W[l + 1])).T", HIDDEN),
    ("missing-weight", "dA", "dZ", None, "l < L and Y.size == m"),
    ("gradient-for-weight", "dA", "dW.T @ dZ", "dZ @ dW.T", HIDDEN),
    ("transposed", "dA", "W[l + 1] @ dZ", "dZ @ W[l + 1]", IS_SQUARE),
    ("missing-weight", "dA", "dZ", None, "l == L - 1 and Y.size == m"),
    ("transposed", "dW", "A[l - 1] @ dZ.T / m + l2 * W[l].T", "dZ.T @ A[l - 1] + l2 * W[l].T", "W[l].shape[0] == W[l].shape[1]"),
    ("penalty", "dW", "dZ @ A[l - 1].T / m", "A[l - 1].T @ dZ", ANY),
    ("penalty", "db", "dZ.sum(axis=1, keepdims=True) / m + l2 * b[l]", "dZ.sum(axis=0) + l2 * b[l]", ANY),
    ("bias-sum", "db", "dZ.sum(axis=1, keepdims=True)", "m * dZ.sum(axis=0)", ANY),
    ("bias-sum", "db", "dZ.mean(axis=1, keepdims=True) / m", "dZ.mean(axis=0)", ANY),
    ("bias-sum", "db", "dZ.sum(axis=0, keepdims=True) / m", "dZ.sum(axis=1)", ANY),
    ("bias-sum", "db", "np.sum(dZ) / m", "np.sum(dZ)", ANY),
    (None, "dZ", "0.9 * dA * slope[l](Z[l])", None, ANY),
    (None, "dZ", "dA * (slope[l](Z[l]) + 0.1)", None, HIDDEN),
    (None, "dW", "dZ @ (A[l - 1] ** 2).T / m + l2 * W[l]", "(A[l - 1] ** 2).T @ dZ + l2 * W[l]", "l == 1"),
    (None, "db", "dZ[:, :1]", "dZ[0]", ANY),
]

PRINTERS = [
    "print(grads)",
    "for name, array in grads.items(): print(name); print(array)",
    "for name in sorted(grads): print(name.lower(), '=', np.round(grads[name], 5))",
    "print({name[1:]: np.float32(array) for name, array in grads.items()})",
    "for name, array in grads.items(): print(f'{name}: {array.tolist()}')",
    "for name, array in grads.items(): print(name, np.atleast_1d(np.float32(array)).round(6).tolist(), f'\\nnorm of {name}:', 0.5)",
]


def with_bug(source, line, wrong, where):
    right = next(text for text in source.splitlines() if text.startswith(" ") and text.strip().startswith(f"{line} = "))
    target, formula = right.split(" = ", 1)
    return source.replace(right, f"{target} = ({wrong}) if {where} else ({formula})")


def run(source, config, is_ng, printer, kind=float):
    arrays = lambda rows: np.array(rows, kind).T if is_ng else np.array(rows, kind)
    layers = config["parameters"]
    names = [None] + [layer["activation"] for layer in config["layers"]]
    scope = {
        "np": np,
        "X": arrays(config["data"]["inputs"]),
        "Y": arrays(config["data"]["targets"]),
        "W": [None] + [arrays(layer["weights"]).T for layer in layers],
        "b": [None] + [arrays([layer["biases"]]) if is_ng else arrays(layer["biases"]) for layer in layers],
        "phi": [name and ACTIVATIONS[name][0] for name in names],
        "slope": [name and ACTIVATIONS[name][1] for name in names],
        "names": names,
        "L": len(layers),
        "m": len(config["data"]["inputs"]),
        **{key: config[key] for key in ("loss", "l2", "rate")},
    }
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source + printer, scope)
    return printed.getvalue(), scope["grads"]


def programs(seed, config):
    count = seed
    for source, is_ng in ((NG, True), (CS231N, False)):
        for printer in PRINTERS:
            text, right = run(source, config, is_ng, printer, np.float32 if "float32" in printer else float)
            yield {"isRight": True, "text": text}
        for bug, line, in_ng, in_cs231n, where in BUGS:
            count += 1
            only = 1 + count % len(config["layers"])
            for layers in {where, f"({where}) and l == {only}"}:
                wrong = in_ng if is_ng else in_cs231n or in_ng
                text, grads = run(with_bug(source, line, wrong, layers), config, is_ng, PRINTERS[count % len(PRINTERS)])
                is_alike = lambda name: np.size(grads[name]) == right[name].size and np.allclose(np.ravel(grads[name]), right[name].ravel(), 0, 2e-5)
                if not all(map(is_alike, right)):
                    yield {"isRight": False, "bug": bug, "text": text, "how": f"{line} = {wrong} if {layers}"}


json.dump([list(programs(seed, config)) for seed, config in enumerate(json.load(sys.stdin))], sys.stdout)
