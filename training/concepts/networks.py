"""The three small networks of the cause model, as src/concepts/judge.c and blame.c run them.

Their weights are in the order of the structs in src/concepts/weights.h.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

Array = Any
Weights = dict[str, Array]

SIZE, SHAPES, WORDS_READ, FAMILIES, MARKS, TIES, USES = 128, 16, 8, 128, 6, 5, 11
TONE_WIDTH, PLACES, CLUES, BLAME_WIDTH = 16, 3, 72, 32
SHARPNESS = 6  # of the softmax over cosines
MEDIAN_HEAD = 1.5  # the weight of a wording's last word
EVEN_LIKENESS, STEEPNESS = 0.45, 10  # as in same_row_chance


class Words(NamedTuple):
    """A row for each word that the training sees."""

    inputs: Array
    signs: Array


class Gists(NamedTuple):
    """The words of some wordings end to end, each wording's from its head back. All but `marks`
    have a row for each word; one whose owner is past the last wording only pads."""

    owner: Array
    place: Array
    word: Array
    tie: Array
    use: Array
    family: Array
    denied: Array
    pair: Array  # 0 for none
    tuned: Array  # 0 for a word that must do without its own weights
    kept: Array  # the dropout of its vector
    marks: Array

    @property
    def family_as_told(self) -> Array:
        return jnp.where(self.family > 0, self.family ^ self.denied, 0)

    def sum(self, values: Array) -> Array:
        return jax.ops.segment_sum(values, self.owner, len(self.marks), indices_are_sorted=True)


def zeros(**shapes: int | tuple[int, ...]) -> Weights:
    return {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}


def noise(chance: Any, scale: float, *shape: int) -> Array:
    return chance.normal(0, scale, shape).astype(np.float32)


def meaning_weights(word_count: int, pair_count: int) -> Weights:
    weights = zeros(by_input=SIZE + SHAPES, by_place=WORDS_READ, by_tie=TIES, by_use=USES)
    weights |= zeros(by_family=FAMILIES, identity=SHAPES, families=(FAMILIES, SIZE))
    weights |= zeros(marks=(MARKS, SIZE), word_weights=word_count, words=(word_count, SIZE))
    weights["identity"] += 0.3
    return weights | zeros(word_pairs=(pair_count, SIZE))


def log_weights(w: Weights, words: Words, gists: Gists) -> Array:
    logs = words.inputs[gists.word] @ w["by_input"] + w["word_weights"][gists.word] * gists.tuned
    logs += w["by_place"][gists.place] + w["by_tie"][gists.tie] * (gists.place > 0)
    return logs + w["by_use"][gists.use] + w["by_family"][gists.family]


def meanings(w: Weights, words: Words, gists: Gists) -> Array:
    inputs = words.inputs[gists.word]
    vectors = inputs[:, :SIZE] * gists.kept + w["words"][gists.word] * gists.tuned[:, None]
    vectors += (inputs[:, SIZE:] @ w["identity"])[:, None] * words.signs[gists.word]
    vectors += w["families"][gists.family_as_told] * (gists.family > 0)[:, None]
    pairs = w["word_pairs"][gists.pair] * (gists.pair > 0)[:, None]
    sums = gists.sum(jnp.exp(log_weights(w, words, gists))[:, None] * vectors + pairs)
    sums += gists.marks[:, 1:-1] @ w["marks"][1:-1]
    return sums / jnp.sqrt((sums**2).sum(-1, keepdims=True) + 1e-6)


def meaning_loss(w: Weights, words: Words, gists: Gists, rows: Array) -> Array:
    """`rows` has a line for each table. A wording should be nearest to the others of its row (the
    supervised contrastive loss), and one likeness should part mates from others in every table."""
    units = meanings(w, words, gists).reshape(*rows.shape, SIZE)
    likeness = units @ units.mT
    others = (rows >= 0)[..., None] & (rows >= 0)[:, None] & ~jnp.eye(rows.shape[1], dtype=bool)
    mates = others & (rows[..., None] == rows[:, None])
    logs = jax.nn.log_softmax(jnp.where(others, SHARPNESS * likeness, -30))
    ranking = -(logs * mates).sum(-1) / jnp.maximum(mates.sum(-1), 1)
    parting = optax.sigmoid_binary_cross_entropy(STEEPNESS * (likeness - EVEN_LIKENESS), mates)
    return (10 * ranking + 0.3 * (parting * others).sum(-1)).mean()


def rescale(w: Weights, words: Words, gists: Gists) -> Weights:
    """Meanings are the same at any scale of the weights, but a wording's substance is not."""
    heads = np.asarray(log_weights(w, words, gists))[(gists.place == 0) & (gists.word > 0)]
    shift = np.log(MEDIAN_HEAD) - np.median(heads)
    scaled = {name: w[name] * np.exp(shift) for name in ("marks", "word_pairs")}
    return w | scaled | {"by_place": w["by_place"] + shift}


def tone_weights(word_count: int, chance: Any) -> Weights:
    weights = {"inputs": noise(chance, 0.1, SIZE + SHAPES, PLACES * TONE_WIDTH)}
    weights |= zeros(families=(FAMILIES, PLACES * TONE_WIDTH), by_place=WORDS_READ)
    weights |= zeros(marks=(MARKS, TONE_WIDTH)) | {"outputs": noise(chance, 0.3, 2, 2, TONE_WIDTH)}
    weights["by_place"] += [1] + [0.5] * (WORDS_READ - 1)
    return weights | zeros(words=(word_count, PLACES * TONE_WIDTH))


def tone_loss(w: Weights, words: Words, gists: Gists, targets: Array, shares: Array) -> Array:
    """`targets` and `shares` have a column for valence and one for blame."""
    tones = words.inputs[gists.word] @ w["inputs"] + w["families"][gists.family_as_told]
    tones += w["words"][gists.word] * gists.tuned[:, None]
    places = jax.nn.one_hot(jnp.where(gists.place > 0, 2, gists.denied), PLACES)
    placed = jnp.einsum("wp,wph->wh", places, tones.reshape(-1, PLACES, TONE_WIDTH))
    hidden = gists.sum(w["by_place"][gists.place, None] * placed) + gists.marks @ w["marks"]
    odds = hidden @ w["outputs"][:, 0].T + jax.nn.relu(hidden) @ w["outputs"][:, 1].T
    loss = (optax.sigmoid_binary_cross_entropy(odds, targets) * shares).sum(1).mean()
    return loss + 1e-3 * (w["words"] ** 2).sum() + 1e-4 * (w["inputs"] ** 2).sum()


def blame_weights(chance: Any) -> Weights:
    weights = {"hidden": noise(chance, 0.15, BLAME_WIDTH, CLUES)} | zeros(biases=BLAME_WIDTH)
    return weights | {"outputs": noise(chance, 0.1, 2, BLAME_WIDTH)} | zeros(direct=(2, CLUES))


def blame_loss(
    w: Weights, clues: Array, present: Array, main: Array, told: Array, share: Array
) -> Array:
    """`main` has a last column for no cause, whose log odds are 0. Any of its marks is right."""
    odds = jax.nn.relu(clues @ w["hidden"].T + w["biases"]) @ w["outputs"].T + clues @ w["direct"].T
    choices = jnp.pad(jnp.where(present, odds[..., 0], -30), ((0, 0), (0, 1)))
    chosen = jax.nn.logsumexp(choices, 1) - jax.nn.logsumexp(jnp.where(main, choices, -60), 1)
    marked = (optax.sigmoid_binary_cross_entropy(odds[..., 1], told) * present).sum(1)
    return ((chosen + marked / 2) * share).mean()


def fit(
    loss: Callable[..., Array], weights: Weights, batches: Iterator[Any], steps: int, rate: float
) -> Weights:
    """Adam, whose large epsilon lets a rare word move less than a common one."""
    schedule = optax.linear_schedule(rate, 0, steps)
    optimizer = optax.multi_transform(
        {
            rare: optax.adamw(schedule, eps=1e-3 if rare else 1e-8, weight_decay=0.3)
            for rare in (False, True)
        },
        {name: name.startswith("word") for name in weights},
    )

    def step(weights: Weights, state: Any, batch: Any) -> tuple[Weights, Any]:
        changes, state = optimizer.update(jax.grad(loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, changes), state

    compiled, state, names = (
        jax.jit(step, donate_argnums=(0, 1)),
        optimizer.init(weights),
        list(weights),
    )
    for _ in range(steps):
        weights, state = compiled(weights, state, next(batches))
    return {name: np.asarray(weights[name]) for name in names}
