"""How the arena scales: throughput from one worker to two, and memory from few deals to many.

Both use the quickest bots, which leave the arena's own costs the least room to hide.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from statistics import median

import psutil

from stortok import arena

BOTS = ["greedy", "random"]


def deals_a_second(deals: int, workers: int) -> float:
    start = time.perf_counter()
    arena.run(BOTS, deals=deals, seed=1, workers=workers)
    return deals / (time.perf_counter() - start)


def throughput(deals: int) -> None:
    # In turns, so that a change in the machine's load meets both alike.
    rounds = [(deals_a_second(deals, 1), deals_a_second(deals, 2)) for _ in range(3)]
    for one, two in rounds:
        print(f"one worker {one:,.0f} deals/s, two workers {two:,.0f} deals/s: {two / one:.2f}x")
    print(f"median {median(two / one for one, two in rounds):.2f}x, start-up included")


def peak_megabytes(deals: int) -> float:
    """The resident memory of the command and its two playing processes together."""
    with tempfile.TemporaryDirectory() as folder:
        options = "--rules=swedish", "--workers=2", "--seed=1", f"--checkpoint={folder}/run.jsonl"
        line = [sys.executable, "-m", "stortok", "arena", *BOTS, f"--deals={deals}", *options]
        run, peak = psutil.Popen(line, stdout=subprocess.DEVNULL), 0
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(one.memory_info().rss for one in [run, *run.children()]))
            time.sleep(0.2)
    if run.returncode:
        raise SystemExit(run.returncode)
    return peak / 1e6


def memory(deals: int) -> None:
    few, many = peak_megabytes(deals), peak_megabytes(10 * deals)
    print(f"{deals:,} deals {few:.1f} MB, {10 * deals:,} deals {many:.1f} MB: {many / few:.2f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["throughput", "memory"])
    parser.add_argument("--deals", type=int, default=10_000)
    options = parser.parse_args()
    (throughput if options.measure == "throughput" else memory)(options.deals)
