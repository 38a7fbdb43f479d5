"""Prints tests/golden/chacha.csv from the definition of `--rng chacha` in docs/island.md."""

import math
import struct
from collections.abc import Iterator

ISLAND = ["WBW", "LLV"]
SEED = 123456
MOVES = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
COLUMNS = [(i, i + 4, i + 8, i + 12) for i in range(4)]
DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]


def draws(cell: int, block: int) -> Iterator[int]:
    constants = struct.unpack("<4I", b"expand 32-byte k")
    for counter in range(2**32):
        start = [*constants, SEED, *[0] * 7, counter, 0, block, cell]
        x = start.copy()
        for a, b, c, d in (COLUMNS + DIAGONALS) * 4:
            for p, q, r, bits in ((a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)):
                x[p] = (x[p] + x[q]) % 2**32
                x[r] ^= x[p]
                x[r] = (x[r] << bits | x[r] >> 32 - bits) % 2**32
        for byte in struct.pack("<16I", *((s + t) % 2**32 for s, t in zip(start, x, strict=True))):
            yield byte // 8 % 8
            yield byte % 8


def escapes(row: int, col: int, walks: int, steps: int) -> Iterator[int]:
    per_block = 2**20 if steps <= 100 else 2**12
    for block, first in enumerate(range(0, walks, per_block)):
        stream = draws(row * 3 + col, block)
        for _ in range(min(per_block, walks - first)):
            r, c, length = row, col, 0
            while ISLAND[r][c] == "L" and length < steps:
                down, right = MOVES[next(stream)]
                r, c, length = min(max(r + down, 0), 1), min(max(c + right, 0), 2), length + 1
            if ISLAND[r][c] == "B":
                yield length


def main() -> None:
    for walks, steps in ((1_100_000, 2), (5000, 101)):
        print("row,col,cell,escape_percent,mean_steps,sd_steps")
        for row, col in (divmod(cell, 3) for cell in range(6)):
            found = list(escapes(row, col, walks, steps))
            n, total, squares = len(found), sum(found), sum(k * k for k in found)
            mean, sd = (total / n, math.sqrt(n * squares - total**2) / n) if n else (0.0, 0.0)
            print(row, col, ISLAND[row][col], 100 * n / walks, mean, sd, sep=",")


if __name__ == "__main__":
    main()
