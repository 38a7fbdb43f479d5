"""Prints the tables of docs/performance.md. Usage: python3 benches/run.py [SECTION...]

Needs Linux, a C compiler, and for the section `ratios` NumPy and SciPy.
"""

import json
import math
import random
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parent.parent
OURS = str(PROJECT / "target/release/island-escape")
Rows = Iterator[list[str]]


class Cost(NamedTuple):
    seconds: float
    peak_kib: int

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.peak_kib / 1024:.0f} MiB"


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def versus(work: str, peer: float, ours: float) -> list[str]:
    return [work, duration(peer), duration(ours), f"{float(f'{peer / ours:.3g}'):g}×"]


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        for name in ("peer", "measure", "chatter"):
            source = PROJECT / f"benches/{name}.c"
            self.output(f"cc -O3 -Wall -Wextra -Werror -o {name}", str(source), "-lm")
        (folder / "ours").symlink_to(OURS)
        for name in ("island_map.txt", "coast.txt", "mazes/seed_1.txt"):
            shutil.copy(PROJECT / "maps" / name, folder)
        land = "\n".join(["L L L L L L L L L"] * 9)
        (folder / "land.txt").write_text(land)
        (folder / "corner.txt").write_text("B" + land[1:])
        rng = random.Random(1)
        for side in (316, 500, 1000):
            rows = (" ".join(rng.choices("LBW", [98, 1, 1], k=side)) for _ in range(side))
            (folder / f"{side}.txt").write_text("\n".join(rows))

    def output(self, command: str, *more: str) -> str:
        words = [*command.split(), *more]
        return subprocess.check_output(words, cwd=self.folder, text=True)

    def cost(self, command: str, *more: str) -> Cost:
        words = ["./measure", *command.split(), *more]
        done = subprocess.run(
            words, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False
        )
        # Status 1 is a verdict, such as a mouse that never arrived.
        if done.returncode > 1:
            sys.exit(f"{command}: {done.stderr.decode()}")
        seconds, peak = done.stderr.split()[-2:]
        return Cost(float(seconds), int(peak))

    def best(self, command: str, rounds: int = 3) -> Cost:
        return min(self.cost(command) for _ in range(rounds))

    def race_c(self, work: str, peer: str, ours: str, rounds: int) -> list[str]:
        if "chacha" not in ours and self.output(peer) != self.output(ours):
            sys.exit(f"{ours}: the output differs from C's")
        turns = [(self.cost(peer).seconds, self.best(ours).seconds) for _ in range(rounds)]
        return versus(work, min(turn[0] for turn in turns), min(turn[1] for turn in turns))

    def race_scipy(self, side: int, steps: str) -> list[str]:
        script = str(PROJECT / "benches/scipy_peer.py")
        seconds, mean = map(
            float, self.output("env", sys.executable, script, f"{side}.txt", steps).split()
        )
        flags = f"--exact --steps {steps}"
        ours = f"./ours {side}.txt --size any {flags}"
        table = json.loads(self.output(f"{ours} --format json"))["escape_percent"]
        if not math.isclose(sum(map(sum, table)) / side**2, mean):
            sys.exit(f"{ours}: the values differ from SciPy's")
        return versus(f"`{flags}`, {side}×{side}", seconds, self.best(ours).seconds)


def ratios(bench: Bench) -> Rows:
    yield ["work", "peer", "ours", "ratio"]
    yield bench.race_c("the bare run", "./peer", "./ours", 200)
    subprocess.run([PROJECT / ".ci/dist", "linux"], stdout=subprocess.DEVNULL, check=True)
    (bench.folder / "static").symlink_to(PROJECT / "target/dist/island-escape")
    yield bench.race_c("the bare run, by the static file of `.ci/dist`", "./peer", "./static", 200)
    for flags in ("--walks 1000000", "--walks 1000000 --rng chacha"):
        yield bench.race_c(f"`{flags}`", "./peer island_map.txt 1000000", f"./ours {flags}", 3)
    yield bench.race_scipy(1000, "1000")
    yield bench.race_scipy(500, "unlimited")


def maps(bench: Bench) -> Rows:
    yield ["map", "C", "ours", "ratio"]
    for work, name, walks, flags in (
        ("open (`maps/coast.txt`)", "coast", 10**6, ""),
        ("bare land", "land", 10**6, ""),
        ("land with one bridge, in a corner", "corner", 10**6, ""),
        ("1000×1000", "1000", 100, ""),
        ("1000×1000, `--rng chacha`", "1000", 100, "--rng chacha"),
    ):
        ours = f"./ours {name}.txt --size any --walks {walks} {flags}"
        yield bench.race_c(f"{work}, {walks:,} walks", f"./peer {name}.txt {walks}", ours, 1)


def scaling(bench: Bench) -> Rows:
    yield ["work", "time", "peak memory", "ten times", "time", "peak memory"]
    for work, smaller, tenfold, larger in (
        ("`--walks 1000000`", "--walks 1000000", "the walks", "--walks 10000000"),
        ("`--walks 100`, 316×316", "316.txt --walks 100", "the cells", "1000.txt --walks 100"),
        (
            "`--exact --steps 1000`, 316×316",
            "316.txt --exact --steps 1000",
            "the cells",
            "1000.txt --exact --steps 1000",
        ),
        (
            "`--exact --steps unlimited`, 316×316",
            "316.txt --exact --steps unlimited",
            "the cells",
            "1000.txt --exact --steps unlimited",
        ),
    ):
        costs = [bench.best(f"./ours --size any {flags}", 2) for flags in (smaller, larger)]
        before, after = ([duration(c.seconds), f"{c.peak_kib / 1024:.0f} MiB"] for c in costs)
        yield [work, *before, tenfold, *after]


def marking(bench: Bench) -> Rows:
    yield ["work", "result"]
    source = (PROJECT / "tests/programs/coursework.c").read_text()
    faults = ["RIGHT", "SAMPLE_SD", "EDGE_MOVE_REFUSED", "STEPS_COUNTED_AS_WALKS", "SEED {}"]
    (bench.folder / "class").mkdir()
    for number in range(300):
        fault = faults[number % len(faults)].format(number)
        # Identical files would be examined only once.
        text = f"#define {fault}\n{source}// {number}\n"
        (bench.folder / f"class/{number}.c").write_text(text)
    one = duration(bench.best("./ours mark class/2.c").seconds)
    yield ["one wrong C file", one]
    for work in ("300 C files: a fifth right, a fifth with no known mistake", "the same again"):
        yield [work, str(bench.cost("./ours mark class --out marked"))]

    for students in (300, 3000):
        with zipfile.ZipFile(bench.folder / "download.zip", "w") as download:
            for number in range(students):
                name = f"student_{number}_{number + 10_000}_coursework.c"
                download.writestr(name, f"{'unfinished' if number % 50 else source}// {number}\n")
        cost = bench.cost(f"./ours mark download.zip --out marked{students}")
        yield [f"a Canvas zip of {students}, of which one in 50 compiles", str(cost)]


def tools(bench: Bench) -> Rows:
    yield ["work", "result"]
    for work, name in (("the example", "island_map"), ("one bridge, in the last corner", "far")):
        (bench.folder / "far.txt").write_text((bench.folder / "corner.txt").read_text()[::-1])
        (bench.folder / "output.txt").write_text(bench.output(f"./ours {name}.txt --seed 1"))
        seconds = bench.best(f"./ours check output.txt --map {name}.txt").seconds
        yield [f"`check` with nothing to find, {work}", duration(seconds)]

    for steps in (2000, "unlimited"):
        flags = f"316.txt --size any --exact --steps {steps} --quiet"
        seconds = bench.best(f"./ours visits {flags} --cell 158,158").seconds
        yield [f"`visits --exact --steps {steps}`, 316×316", duration(seconds)]

    (bench.folder / "mazes").mkdir()
    for seed in range(300):
        maze = bench.output(f"./ours mouse generate --seed {seed}")
        (bench.folder / f"mazes/{seed}.txt").write_text(maze)
    yield [
        "`mouse solve`, 300 generated mazes",
        duration(bench.best("./ours mouse solve mazes").seconds),
    ]

    count = 200_000
    program = ("./ours mouse solve seed_1.txt --program", f"./chatter {count}")
    for work, command in (
        ("mms commands", program),
        ("a bare echo loop", (f"./chatter {count} echo",)),
    ):
        median = sorted(bench.cost(*command).seconds for _ in range(3))[1]
        yield [work, f"{round(count / median, -3):,.0f} a second"]


SECTIONS: dict[str, Callable[[Bench], Rows]] = {
    f.__name__: f for f in (ratios, maps, scaling, marking, tools)
}


def main() -> None:
    names = sys.argv[1:] or list(SECTIONS)
    if not set(names) <= set(SECTIONS):
        sys.exit(f"the sections are {', '.join(SECTIONS)}")
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=PROJECT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in names:
            for index, row in enumerate(SECTIONS[name](bench)):
                print("|", " | ".join(row), "|", flush=True)
                if index == 0:
                    print("| --- " * len(row) + "|")
            print()


if __name__ == "__main__":
    main()
