"""One half of an iteration: from centres to memberships, the weights mu^m, and J."""

from collections.abc import Callable, Sequence

import numpy as np

from socroles_core.common import FloatArray
from socroles_core.executor import in_threads
from socroles_core.roles.distances import ALL, Part

ROWS_IN_CACHE = 25_000

Centres = tuple[np.ndarray, ...]  # one array a part


def memberships(distances: FloatArray, fuzziness: float) -> FloatArray:
    """Share each row among the roles, nearer roles taking more.

    mu_ij = 1 / sum_k (D_ij / D_kj) ** (1 / (m - 1)); shapes are (roles, rows).
    A row at distance 0 from some centres is shared among those alone.
    """
    nearness = np.divide(distances.min(axis=0), distances, out=np.ones_like(distances), where=distances > 0)
    nearness **= 1 / (fuzziness - 1)
    nearness /= nearness.sum(axis=0)
    return nearness


def total_distances(parts: Sequence[Part], centres: Centres, rows: slice = ALL) -> FloatArray:
    first, *others = (part.distances(own, rows) for part, own in zip(parts, centres, strict=False))
    return sum(others, first)


def exactly(parts: Sequence[Part], centres: Centres, fuzziness: float) -> tuple[FloatArray, float]:
    """Memberships and J, in double precision."""
    shares = np.empty((len(centres[0]), len(parts[0])))

    def share_rows(rows: slice) -> float:
        distances = total_distances(parts, centres, rows)
        shares[:, rows] = own = memberships(distances, fuzziness)
        # Put into J, the membership formula leaves one term a row: that of its nearest centre.
        return float(distances.min(axis=0) @ own.max(axis=0) ** (fuzziness - 1))

    return shares, _summed_by_blocks(share_rows, len(parts[0]))


def weigh(parts: Sequence[Part], centres: Centres, fuzziness: float, weights: FloatArray) -> float:
    """Fill `weights` with mu^m, in its own precision, and return J."""
    if weights.dtype != np.float32:
        shares, objective = exactly(parts, centres, fuzziness)
        np.power(shares, fuzziness, out=weights)
        return objective

    def weigh_rows(rows: slice) -> float:
        distances = parts[0].distances(centres[0], rows, quick=True).astype(np.float32, copy=False)
        for part, own in zip(parts[1:], centres[1:], strict=True):
            distances += part.distances(own, rows, quick=True)
        return _weigh_block(distances, fuzziness, weights[:, rows])

    return _summed_by_blocks(weigh_rows, weights.shape[1])


def _summed_by_blocks(work: Callable[[slice], float], rows: int) -> float:
    """Block by block, so that each step finds the result of the one before still in the processor's cache."""
    blocks = [slice(start, start + ROWS_IN_CACHE) for start in range(0, rows, ROWS_IN_CACHE)]
    return work(blocks[0]) if len(blocks) == 1 else sum(in_threads(work, blocks))


def _weigh_block(distances: FloatArray, fuzziness: float, weights: FloatArray) -> float:
    """In place, and with one power instead of two.

    With r = nearest D / D, t = r^(1 / (m - 1)) and s = sum t: mu^m = t r / s^m, and J = sum nearest D / s^(m - 1).
    """
    nearest = distances.min(axis=0).clip(1e-20)  # rounding can take a distance of 0 below it
    ratio = np.divide(nearest, np.maximum(distances, nearest, out=distances), out=distances)
    # Below this floor a weight counts for nothing, and subnormal numbers are a hundred times slower.
    np.maximum(ratio, np.full_like(nearest, 1e-18 ** ((fuzziness - 1) / fuzziness)), out=ratio)
    nearness = _power(ratio, 1 / (fuzziness - 1))
    total = nearness.sum(axis=0)
    share = 1 / np.square(total) if fuzziness == 2 else _power(total, -fuzziness)
    ratio *= nearness
    np.multiply(ratio, share, out=weights)
    return float((nearest * share * total).sum(dtype=float))


def _power(base: FloatArray, exponent: float) -> FloatArray:
    """numpy has vector code for log and exp on more processors than for power."""
    if exponent == 1:
        return base
    result = np.log(base)
    result *= exponent
    return np.exp(result, out=result)
