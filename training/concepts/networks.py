"""The three small networks of the cause model, as src/concepts/judge.c and blame.c run them.

Their weights are in the order of the structs in src/concepts/weights.h. Those named in TABLES have
a row for each word or fragment, and a network is given only the rows that its batch holds.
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
TONE_WIDTH, PLACES, CLUES, BLAME_WIDTH, VIEWS = 16, 3, 55, 32, 5
REASONS_CLUE, GOOD_CLUE = 0, 3
SHARPNESS = 5  # of the softmax over cosines
MEDIAN_HEAD = 1.5  # the weight of a wording's last word
EVEN_LIKENESS, STEEPNESS = 0.45, 10  # as in same_row_chance
FRAGMENT_PACE = 0.7  # against that at which words learn
TABLES = {"words": "word", "fragments": "fragment"}  # and the member of Gists that gives the rows


class Words(NamedTuple):
    """A row for each word that the training sees."""

    inputs: Array
    signs: Array


class Gists(NamedTuple):
    """The words of some wordings end to end, each wording's from its head back, and likewise their
    fragments. One whose owner is past the last wording only pads."""

    owner: Array
    place: Array
    word: Array
    tie: Array
    use: Array
    family: Array
    denied: Array
    tuned: Array  # 0 for a word that must do without its own weights
    kept: Array  # the dropout of its vector
    fragment_owner: Array
    fragment: Array
    marks: Array  # a row for each wording

    @property
    def family_as_told(self) -> Array:
        return jnp.where(self.family > 0, self.family ^ self.denied, 0)

    def sum(self, values: Array) -> Array:
        return jax.ops.segment_sum(values, self.owner, len(self.marks))


class Lineups(NamedTuple):
    """The suspects of some reports end to end, and their leads."""

    owner: Array
    clues: Array
    main: Array  # whether choosing it is right
    told: Array
    cause: Array  # these three have a row for each lead
    effect: Array
    confidence: Array
    no_cause: Array  # and these for each report
    sheet: Array


def zeros(**shapes: int | tuple[int, ...]) -> Weights:
    return {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}


def noise(chance: Any, scale: float, *shape: int) -> Array:
    return chance.normal(0, scale, shape).astype(np.float32)


def with_rows(w: Weights, gists: Gists) -> Weights:
    return w | {name: w[name][getattr(gists, rows)] for name, rows in TABLES.items() if name in w}


def meaning_weights(word_count: int, fragment_count: int) -> Weights:
    """A word's row is what it adds to its vector, and then to the logarithm of its weight."""
    weights = zeros(by_input=SIZE + SHAPES, by_place=WORDS_READ, by_tie=TIES, by_use=USES)
    weights |= zeros(by_family=FAMILIES, identity=SHAPES, families=(FAMILIES, SIZE))
    weights["identity"] += 0.3
    return weights | zeros(
        marks=(MARKS, SIZE), words=(word_count, SIZE + 1), fragments=(fragment_count, SIZE)
    )


def log_weights(w: Weights, words: Words, gists: Gists) -> Array:
    logs = words.inputs[gists.word] @ w["by_input"] + w["words"][:, SIZE] * gists.tuned
    logs += w["by_place"][gists.place] + w["by_tie"][gists.tie] * (gists.place > 0)
    return logs + w["by_use"][gists.use] + w["by_family"][gists.family]


def meanings(w: Weights, words: Words, gists: Gists) -> Array:
    inputs = words.inputs[gists.word]
    vectors = inputs[:, :SIZE] * gists.kept + w["words"][:, :SIZE] * gists.tuned[:, None]
    vectors += (inputs[:, SIZE:] @ w["identity"])[:, None] * words.signs[gists.word]
    vectors += w["families"][gists.family_as_told] * (gists.family > 0)[:, None]
    sums = gists.sum(jnp.exp(log_weights(w, words, gists))[:, None] * vectors)
    sums += FRAGMENT_PACE * jax.ops.segment_sum(w["fragments"], gists.fragment_owner, len(sums))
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
    return (12 * ranking + 0.3 * (parting * others).sum(-1)).mean()


def rescale(w: Weights, words: Words, gists: Gists) -> Weights:
    """Meanings are the same at any scale of the weights, but a wording's substance is not."""
    logs = np.asarray(log_weights(with_rows(w, gists), words, gists))
    shift = np.log(MEDIAN_HEAD) - np.median(
        logs[(gists.place == 0) & (gists.owner < len(gists.marks))]
    )
    return w | {
        "by_place": w["by_place"] + shift,
        "marks": w["marks"] * np.exp(shift),
        "fragments": w["fragments"] * np.exp(shift) * FRAGMENT_PACE,
    }


def chooser_weights(word_count: int, sheet_count: int, chance: Any) -> Weights:
    """Those of the tones, and then of the network that blames. `sheets` is not saved: it takes up
    how readily each sheet's coder saw a cause."""
    weights = {"inputs": noise(chance, 0.2, SIZE + SHAPES, PLACES * TONE_WIDTH)}
    weights |= zeros(families=(FAMILIES, PLACES * TONE_WIDTH), by_place=WORDS_READ)
    weights["by_place"] += [1] + [0.5] * (WORDS_READ - 1)
    weights |= zeros(marks=(MARKS, TONE_WIDTH)) | {"traits": noise(chance, 0.3, 2, 2, TONE_WIDTH)}
    weights["first"] = noise(chance, 0.1, CLUES + 1 + 2 * TONE_WIDTH, BLAME_WIDTH)
    weights["second"] = noise(chance, 0.06, VIEWS * BLAME_WIDTH, BLAME_WIDTH)
    weights |= zeros(biases=BLAME_WIDTH) | {"outputs": noise(chance, 0.08, 2, 2, BLAME_WIDTH)}
    return weights | zeros(words=(word_count, PLACES * TONE_WIDTH), sheets=(sheet_count, 2))


def tones(w: Weights, words: Words, gists: Gists) -> Array:
    inputs = words.inputs[gists.word]
    each = jnp.hstack([inputs[:, :SIZE] * gists.kept, inputs[:, SIZE:]]) @ w["inputs"]
    each += w["families"][gists.family_as_told] + w["words"] * gists.tuned[:, None]
    places = jax.nn.one_hot(jnp.where(gists.place > 0, 2, gists.denied), PLACES)
    placed = (places[..., None] * each.reshape(-1, PLACES, TONE_WIDTH)).sum(1)
    return gists.sum(w["by_place"][gists.place, None] * placed) + gists.marks @ w["marks"]


def blame_odds(w: Weights, lineups: Lineups, tone: Array, valence: Array) -> Array:
    """For each suspect, the log odds of being the main cause and of being a cause."""
    good = lineups.clues[:, GOOD_CLUE, None]
    inputs = jnp.hstack([lineups.clues, valence[:, None] * (2 * good - 1), tone, good * tone])
    own = jax.nn.relu(inputs @ w["first"])
    views = [own]
    for seen, seer in (lineups.cause, lineups.effect), (lineups.effect, lineups.cause):
        views.append(jax.ops.segment_sum(own[seen] * lineups.confidence[:, None], seer, len(own)))
    for step in 1, -1:
        is_mate = jnp.roll(lineups.owner, step) == lineups.owner
        views.append(jnp.roll(own, step, 0) * is_mate[:, None])
    second = jax.nn.relu(jnp.hstack(views) @ w["second"] + w["biases"])
    return own @ w["outputs"][:, 0].T + second @ w["outputs"][:, 1].T


def blame_loss(odds: Array, lineups: Lineups) -> Array:
    """The log odds of no cause are 0. Any choice that is marked is right."""

    def by_report(values: Array) -> Array:
        return jax.ops.segment_sum(values, lineups.owner, len(lineups.sheet))

    claims = jnp.exp(odds[:, 0].clip(-25, 25))
    right = lineups.no_cause + by_report(claims * lineups.main)
    chosen = jnp.log(1 + by_report(claims)) - jnp.log(right + 1e-12)
    marked = by_report(optax.sigmoid_binary_cross_entropy(odds[:, 1], lineups.told))
    return (chosen + marked / 2).mean()


def chooser_loss(
    w: Weights, words: Words, gists: Gists, lineups: Lineups, targets: Array, shares: Array
) -> Array:
    """The first wordings are the suspects'. The rest have `targets` and `shares`, each with a
    column for valence and one for blame."""
    hidden, count = tones(w, words, gists), len(lineups.owner)
    traits = hidden @ w["traits"][:, 0].T + jax.nn.relu(hidden) @ w["traits"][:, 1].T
    taught = (optax.sigmoid_binary_cross_entropy(traits[count:], targets) * shares).sum(1).mean()
    valence = jax.lax.stop_gradient(jnp.tanh(traits[:count, 0] / 2))
    odds = blame_odds(w, lineups, jax.nn.soft_sign(hidden[:count]), valence)
    return taught + blame_loss(odds + w["sheets"][lineups.sheet][lineups.owner], lineups)


class Pace(NamedTuple):
    """Rates fall to 0. The tables learn by Adagrad, whose damping lets a rare word move less."""

    steps: int
    rate: float
    decay: float
    table_rate: float
    damping: float


def fit(
    loss: Callable[..., Array], weights: Weights, words: Words, batches: Iterator[Any], pace: Pace
) -> Weights:
    """A batch is Gists, and whatever else `loss` takes."""
    optimizer = optax.adamw(
        optax.linear_schedule(pace.rate, 0, pace.steps), weight_decay=pace.decay
    )

    def step(state: Any, words: Words, left: float, gists: Gists, *rest: Any) -> Any:
        shared, moments, tables, squares = state
        slopes = jax.grad(loss)(with_rows(shared | tables, gists), words, gists, *rest)
        changes, moments = optimizer.update({n: slopes[n] for n in shared}, moments, shared)
        for name in tables:
            rows = getattr(gists, TABLES[name])
            squares[name] = squares[name].at[rows].add((slopes[name] ** 2).mean(1))
            rates = pace.table_rate * left / (jnp.sqrt(squares[name][rows]) + pace.damping)
            tables[name] = tables[name].at[rows].add(-rates[:, None] * slopes[name])
        return optax.apply_updates(shared, changes), moments, tables, squares

    tables = {name: weights[name] for name in TABLES if name in weights}
    shared = {name: weights[name] for name in weights if name not in TABLES}
    squares = {name: np.zeros(len(table), np.float32) for name, table in tables.items()}
    state = jax.device_put((shared, optimizer.init(shared), tables, squares))
    compiled, words = jax.jit(step, donate_argnums=0), jax.device_put(words)
    for done in range(pace.steps):
        state = compiled(state, words, 1 - done / pace.steps, *next(batches))
    return {name: np.asarray((state[0] | state[2])[name]) for name in weights}
