"""Steps a second of `BatchEnv` on one core, with observations and masks."""

import time

import numpy as np

from stortok.envs import BatchEnv

SIZE, STEPS = 1024, 1000


def steps_a_second(players: int, rules: str) -> tuple[float, float]:
    """In `step` alone, and with NumPy choosing a random legal action as well."""
    env, rng = BatchEnv(SIZE, players, rules, seed=1), np.random.default_rng(1)
    env.reset()
    step, inside, start = env.step(np.full(SIZE, 36)), 0.0, time.process_time()
    for _ in range(STEPS):
        noise = np.frombuffer(rng.bytes(step.masks.size), np.uint8).reshape(SIZE, -1) | 1
        actions = (step.masks.view(np.uint8) * noise).argmax(axis=1)
        before = time.process_time()
        step = env.step(actions)
        inside += time.process_time() - before
    return SIZE * STEPS / inside, SIZE * STEPS / (time.process_time() - start)


if __name__ == "__main__":
    for rules in ("french", "swedish"):
        for players in range(2, 6):
            alone, in_all = steps_a_second(players, rules)
            print(
                f"{rules:8} {players} players {alone:10,.0f} steps/s, {in_all:10,.0f} with actions"
            )
