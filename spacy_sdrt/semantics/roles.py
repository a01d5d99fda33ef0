"""A predicate's arguments, from the role labeller's scores."""

from typing import NamedTuple

import numpy as np

from ..grammar import ROLES

_NUMBERED = {label for label in ROLES if label[3:].isdigit()}
# Chosen on the dev split.
_MIN_SCORE = 0.5


class Role(NamedTuple):
    """An argument, in words of its sentence."""

    start: int
    end: int
    label: str
    score: float


def decode_frames(
    scores: np.ndarray, predicates: np.ndarray
) -> tuple[list[dict[int, list[Role]]], np.ndarray]:
    """`decode_roles` for several trees, which are the first axis of `scores`."""
    roles, totals = decode_roles(np.concatenate(scores), np.tile(predicates, len(scores)))
    found = iter(roles)
    frames = [{predicate: next(found) for predicate in predicates.tolist()} for _ in scores]
    return frames, totals.reshape(scores.shape[:2]).sum(1)


def decode_roles(scores: np.ndarray, predicates: np.ndarray) -> tuple[list[list[Role]], np.ndarray]:
    """Each predicate's arguments, and their log probability.

    `scores` holds log probabilities, (predicates, words, classes).
    """
    rows = np.arange(len(scores))
    scores = scores.copy()
    scores[rows, predicates, 1:] = -np.inf
    classes = _best_sequences(scores)
    chosen = np.take_along_axis(scores, classes[..., None], 2)[..., 0]
    pairs = zip(classes.tolist(), np.exp(chosen).tolist(), strict=True)
    return [_roles(*pair) for pair in pairs], chosen.sum(1)


def _best_sequences(scores: np.ndarray) -> np.ndarray:
    """Viterbi, where a word is inside a role only if the one before is in the same role."""
    best = scores.swapaxes(0, 1).copy()
    best[0, :, 2::2] = -np.inf
    for before, now in zip(best, best[1:], strict=False):
        top = before.max(1, keepdims=True)
        now[:, 2::2] += np.maximum(before[:, 1::2], before[:, 2::2]) - top
    classes, rows = best.argmax(2), np.arange(len(scores))
    # Each word's best class, given that of the next.
    given = np.repeat(classes[..., None], best.shape[2], 2)
    given[..., 2::2] = np.arange(2, best.shape[2], 2) - (best[..., 1::2] > best[..., 2::2])
    for word in range(len(best) - 2, -1, -1):
        classes[word] = given[word, rows, classes[word + 1]]
    return classes.T


def _roles(classes: list[int], chances: list[float]) -> list[Role]:
    roles = []
    for start, kind in enumerate(classes):
        if kind % 2:
            end = start + 1
            while end < len(classes) and classes[end] == kind + 1:
                end += 1
            roles.append(Role(start, end, ROLES[kind // 2], min(chances[start:end])))
    # A predicate has each numbered argument once.
    surest = {role.label: role for role in sorted(roles, key=lambda role: role.score)}
    return [
        role
        for role in roles
        if role.score >= _MIN_SCORE and (role.label not in _NUMBERED or surest[role.label] is role)
    ]
