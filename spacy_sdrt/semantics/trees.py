"""Dependency trees from arc scores. The root of a tree is its own head."""

import numpy as np

BARRED = -1e6
# A head that the parser finds less likely than this gives no reading.
_RIVAL = np.log(0.05)


def best_trees(arcs: np.ndarray, count: int, best: np.ndarray | None = None) -> list[np.ndarray]:
    """The best tree, then those that settle one of its most doubtful attachments otherwise.

    `arcs` holds log probabilities, (dependents, heads). `best` saves decoding that tree again.
    """
    trees = [best_tree(arcs) if best is None else best]
    rivals = arcs.copy()
    rivals[np.arange(len(arcs)), trees[0]] = BARRED
    words, heads = np.nonzero(rivals > _RIVAL)
    for index in np.argsort(-rivals[words, heads], kind="stable")[: 2 * count]:
        if len(trees) == count:
            break
        word, head = words[index], heads[index]
        forced = arcs.copy()
        forced[word] = BARRED
        forced[word, head] = 0
        tree = best_tree(forced)
        if not any(np.array_equal(tree, other) for other in trees):
            trees.append(tree)
    return trees


def best_tree(arcs: np.ndarray) -> np.ndarray:
    """The best tree under the word that gains most by being the root."""
    scores = arcs.astype(np.float64)
    np.fill_diagonal(scores, 2 * BARRED)
    root = (arcs.diagonal() - scores.max(1)).argmax()
    scores[root], scores[root, root] = 2 * BARRED, 0
    return _arborescence(scores)


def _arborescence(scores: np.ndarray) -> np.ndarray:
    """Chu, Liu and Edmonds: take each word's best head, and contract a cycle if there is one."""
    heads = scores.argmax(1)
    cycle = _cycle(heads)
    if not cycle:
        return heads
    rest = np.setdiff1d(np.arange(len(heads)), cycle)
    into = scores[rest][:, cycle]
    out_of = scores[cycle][:, rest] - scores[cycle, heads[cycle]][:, None]
    smaller = np.full((len(rest) + 1,) * 2, -np.inf)
    smaller[:-1, :-1] = scores[rest][:, rest]
    smaller[:-1, -1], smaller[-1, :-1] = into.max(1), out_of.max(0)
    found = _arborescence(smaller)
    outer, exit_head = found[:-1], found[-1]
    in_cycle = outer == len(rest)
    heads[rest] = np.where(in_cycle, np.take(cycle, into.argmax(1)), rest[outer % len(rest)])
    heads[cycle[out_of[:, exit_head].argmax()]] = rest[exit_head]
    return heads


def _cycle(heads: np.ndarray) -> list[int]:
    """The words of one cycle, or none."""
    ends = heads
    for _ in range(len(heads).bit_length()):
        ends = ends[ends]
    cycle = ends[heads[ends] != ends][:1].tolist()
    while cycle and heads[cycle[-1]] != cycle[0]:
        cycle.append(int(heads[cycle[-1]]))
    return cycle
