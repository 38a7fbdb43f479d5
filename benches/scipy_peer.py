"""Exact answers by SciPy. Usage: scipy_peer.py MAP STEPS|unlimited

Prints the seconds of the computation alone, without imports, reading or output, and then the
mean percentage, by which the caller checks that both sides did the same work.
"""

import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import linalg

Array = Any


def with_limit(cells: Array, steps: int) -> tuple[Array, Array, Array]:
    ring = np.full((3, 3), 1 / 8)
    ring[1, 1] = 0
    is_land, now = cells == "L", (cells == "B") * 1.0
    chance, total, squares = now.copy(), np.zeros(cells.shape), np.zeros(cells.shape)
    for step in range(1, steps + 1):
        now = ndimage.correlate(now, ring, mode="nearest")
        now *= is_land
        chance += now
        total += step * now
        squares += step * step * now
    return chance, total, squares


def without_limit(cells: Array) -> tuple[Array, Array, Array]:
    number = np.arange(cells.size).reshape(cells.shape)
    framed = np.pad(number, 1, mode="edge")
    rows, cols = cells.shape
    shifts = [(r, c) for r in range(3) for c in range(3) if (r, c) != (1, 1)]
    targets = np.concatenate([framed[r : r + rows, c : c + cols].ravel() for r, c in shifts])
    sources = np.tile(number.ravel(), 8)
    land = number[cells == "L"]
    moves = sparse.csr_array((np.full(targets.size, 1 / 8), (sources, targets)))[land]
    system = sparse.csc_array(sparse.identity(land.size) - moves[:, land])
    # These options, for a symmetric matrix, are SuperLU's quickest here.
    solver = linalg.splu(system, "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True})
    chance = (cells == "B").ravel() * 1.0
    chance[land] = solver.solve(moves @ chance)
    total = solver.solve(chance[land])
    return chance, total, solver.solve(2 * total - chance[land])


def main() -> None:
    name, steps = sys.argv[1:]
    cells = np.array([line.split() for line in Path(name).read_text().splitlines()])
    start = time.perf_counter()
    chance, _, _ = without_limit(cells) if steps == "unlimited" else with_limit(cells, int(steps))
    print(time.perf_counter() - start, 100 * chance.mean())


if __name__ == "__main__":
    main()
