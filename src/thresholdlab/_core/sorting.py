"""Ranking, at speed. NumPy sorts plain numbers much faster than `np.argsort` finds their order, so
the two sorts here pack what they need to know into the bits of the scores."""

from typing import NamedTuple

import numpy as np

from .arrays import Bools, Floats, Ints


class Ranking(NamedTuple):
    """Cases from the highest score down. Tied scores share a rank, and the highest has rank 1."""

    order: Ints
    ranks: Ints  # in that order
    scores: Floats  # at each rank, after `inf` at rank 0


def rank(score: Floats) -> Ranking:
    order, ranked = highest_first(score)
    ranked = np.append(np.inf, ranked)
    is_new = np.append(True, ranked[1:] != ranked[:-1])
    return Ranking(order, np.cumsum(is_new[1:]), ranked[is_new])


def highest_first(score: Floats) -> tuple[Ints, Floats]:
    """Return the order of the scores from the highest down, and the scores in that order.

    This is `np.argsort` at the speed of a plain sort: each row's number takes the place of its
    score's last bits. The few scores that differ only in those bits are sorted again after.
    """
    last_bits = (1 << len(score).bit_length()) - 1
    keys = score.view(np.int64) >> 63
    keys &= np.iinfo(np.int64).max
    keys ^= ~score.view(np.int64)  # as signed integers, these fall as the floats rise
    keys &= ~last_bits
    keys |= np.arange(len(score))
    keys.sort()
    order = keys & last_bits
    ranked = score[order]

    unsorted = np.unique(keys[np.flatnonzero(ranked[:-1] < ranked[1:])] & ~last_bits)
    starts, stops = keys.searchsorted(unsorted), keys.searchsorted(unsorted | last_bits, "right")
    sizes = stops - starts
    places = np.repeat(stops - sizes.cumsum(), sizes) + np.arange(sizes.sum())
    resorted = places[np.argsort(-ranked[places])]
    order[places], ranked[places] = order[resorted], ranked[resorted]
    return order, ranked


def sort_with_labels(score: Floats, positive: Bools, out: Floats) -> Bools:
    """Sort the scores into `out`, highest first, and return their labels in that order.

    Read as an integer, a float's bits rise with its size. Shifting them left drops the sign and
    frees the last bit for the label, with no digit lost.
    """
    keys = np.left_shift(score.view(np.uint64), 1, out=out.view(np.uint64))
    keys |= positive
    below_zero = score < 0
    cut = len(score) - np.count_nonzero(below_zero)
    if cut < len(score):  # the sign is gone from the keys, so each sign is sorted on its own
        keys[:cut], keys[cut:] = keys.compress(~below_zero), keys.compress(below_zero)
    np.invert(keys[:cut], out=keys[:cut])  # above zero, the largest sizes must come first
    keys[:cut].sort()
    keys[cut:].sort()
    np.invert(keys[:cut], out=keys[:cut])

    positive = (keys.astype(np.uint8) & 1).view(bool)
    keys >>= 1
    out[cut:] *= -1
    return positive
