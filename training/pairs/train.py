"""Fits the pair ranker to the labels in labels/, and writes models/ranker.inc.

Usage: train.py DATA BUILD WORK [--check] [--without DOMAIN]
BUILD is a build with -DJITAI_TESTS=ON. --check first measures by leaving one domain out.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from corpora import CORPORA, describe, read_labels, read_pairs
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float32]

MODEL = Path(__file__).parents[2] / "models" / "ranker.inc"
NETWORKS = 4  # trained apart and averaged, which makes them one network of all their units
UNITS = 8
EPOCHS = 60
BATCH = 128
RATE = 0.003
DECAY = 0.6
DROPOUT = 0.2  # of the features, so that none is relied on alone


@dataclass
class Examples:
    features: Matrix
    targets: Matrix  # a column of what each is worth
    domains: NDArray[np.str_]

    def where(self, wanted: NDArray[np.bool_]) -> "Examples":
        return Examples(self.features[wanted], self.targets[wanted], self.domains[wanted])


@dataclass
class Network:
    """The last row of each matrix is its bias."""

    hidden: Matrix
    output: Matrix

    def odds(self, features: Matrix) -> Matrix:
        units = np.maximum(with_bias(features) @ self.hidden, 0)
        return with_bias(units) @ self.output


def with_bias(values: Matrix) -> Matrix:
    return np.hstack([values, np.ones((len(values), 1), np.float32)])


def probability(odds: Matrix) -> Matrix:
    return 1 / (1 + np.exp(-np.clip(odds, -30, 30)))


def read_examples(work: Path) -> Examples:
    features, targets, domains = [], [], []
    for corpus in CORPORA:
        labels, pairs = read_labels(corpus.domain), read_pairs(corpus, work)
        for row, texts in enumerate(pairs.texts):
            if texts in labels:
                features.append(pairs.features[row])
                targets.append([labels[texts]])
                domains.append(corpus.domain)
    return Examples(np.array(features), np.array(targets, np.float32), np.array(domains))


def fit_one(features: Matrix, targets: Matrix, seed: int) -> Network:
    """AdamW on standardised features."""
    random = np.random.default_rng(seed)
    shapes = [(features.shape[1] + 1, UNITS), (UNITS + 1, targets.shape[1])]
    weights = [
        random.normal(0, 0.5 * rows**-0.5, (rows, n)).astype(np.float32) for rows, n in shapes
    ]
    means, squares = [w * 0 for w in weights], [w * 0 for w in weights]
    steps = EPOCHS * len(features) // BATCH
    for step in range(1, steps + 1):
        batch = random.integers(len(features), size=BATCH)
        kept = random.random((BATCH, features.shape[1]), np.float32) > DROPOUT
        inputs = with_bias(features[batch] * kept / np.float32(1 - DROPOUT))
        units = with_bias(np.maximum(inputs @ weights[0], 0))
        errors = (probability(units @ weights[1]) - targets[batch]) / BATCH
        back = (errors @ weights[1][:-1].T) * (units[:, :-1] > 0)
        rate = RATE * (1 - step / steps)
        for i, gradient in enumerate([inputs.T @ back, units.T @ errors]):
            means[i] += 0.1 * (gradient - means[i])
            squares[i] += 0.01 * (gradient**2 - squares[i])
            weights[i][:-1] *= 1 - rate * DECAY
            weights[i] -= rate * means[i] / (np.sqrt(squares[i]) + 1e-8)
    return Network(*weights)


def fit(examples: Examples) -> Network:
    mean, spread = examples.features.mean(axis=0), examples.features.std(axis=0) + 0.15
    scaled = (examples.features - mean) / spread
    networks = [fit_one(scaled, examples.targets, seed) for seed in range(NETWORKS)]
    hidden = np.hstack([network.hidden for network in networks])
    hidden[:-1] /= spread[:, None]
    hidden[-1] -= mean @ hidden[:-1]
    bias = np.sum([network.output[-1] for network in networks], axis=0)
    output = np.vstack([*(network.output[:-1] for network in networks), bias]) / NETWORKS
    return Network(hidden, output)


def area_under_curve(scores: Matrix, right: Matrix) -> float:
    ranks = scores.argsort().argsort()[right > 0]
    return float((ranks.mean() - (len(ranks) - 1) / 2) / (len(right) - len(ranks)))


def check(examples: Examples) -> None:
    print("| Domain left out | Labels | Area under the ROC curve | Mean score | Mean worth |")
    print("|---|--:|--:|--:|--:|")
    for domain in sorted(set(examples.domains)):
        held = examples.where(examples.domains == domain)
        network = fit(examples.where(examples.domains != domain))
        scores, right = probability(network.odds(held.features))[:, 0], held.targets[:, 0]
        area = area_under_curve(scores, np.floor(right))
        print(
            f"| {domain} | {len(right):,} | {area:.2f} | {scores.mean():.2f} | {right.mean():.2f} |"
        )


def as_table(name: str, matrix: Matrix) -> str:
    rows = ("    {" + ",".join(f"{value:.5g}" for value in row) + "},\n" for row in matrix)
    return f"static const float {name}[{len(matrix)}][{matrix.shape[1]}] = {{\n{''.join(rows)}}};\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for folder in ("data", "build", "work"):
        parser.add_argument(folder, type=Path)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--without", metavar="DOMAIN", help="leave it out, to judge it unseen")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for corpus in CORPORA:
        describe(corpus, arguments.data, arguments.build, arguments.work)
    examples = read_examples(arguments.work)
    if arguments.check:
        check(examples)
    network = fit(examples.where(examples.domains != arguments.without))
    MODEL.write_text(
        "/* Written by training/pairs/train.py. The last row of each table is its bias. */\n"
        + as_table("hidden_weights", network.hidden)
        + as_table("output_weights", network.output)
    )


if __name__ == "__main__":
    main()
