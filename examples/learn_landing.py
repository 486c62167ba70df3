#!/usr/bin/env python3
"""Learn to land on the Mun from nothing, by the cross-entropy method over linear policies."""

import argparse

import numpy as np
from numpy.typing import NDArray

from periapse.learning import FlightVectorEnv

Array = NDArray[np.float64]

POPULATION = 64
ELITE = 12
STARTS = 2  # that each policy of a generation is tried from
POLICY_SHAPE = (3, 11)  # an action from the ten observations and a constant
HELD_OUT_SEEDS = range(1_000_000, 1_000_200)


def evaluate(policies: Array, seeds: list[int]) -> tuple[Array, NDArray[np.bool_]]:
    """Fly one episode for each policy and seed. Return its reward, and whether it landed."""
    worlds = FlightVectorEnv("landing", num_envs=len(seeds))
    observations, _ = worlds.reset(seed=seeds)
    returns, landed = np.zeros(len(seeds)), np.zeros(len(seeds), np.bool_)
    flying = np.ones(len(seeds), np.bool_)
    while flying.any():
        actions = np.einsum("wao,wo->wa", policies[..., :-1], observations) + policies[..., -1]
        observations, rewards, terminated, truncated, info = worlds.step(actions)
        returns += rewards * flying
        landed |= info["is_success"] & flying
        flying &= ~(terminated | truncated)
    return returns, landed


def learn(generations: int, random: np.random.Generator) -> Array:
    mean, spread = np.zeros(POLICY_SHAPE), np.full(POLICY_SHAPE, 0.5)
    for generation in range(generations):
        policies = random.normal(mean, spread, (POPULATION, *POLICY_SHAPE))
        seeds = random.integers(HELD_OUT_SEEDS.start, size=STARTS).tolist()
        returns, landed = evaluate(policies.repeat(STARTS, axis=0), seeds * POPULATION)
        elite = policies[returns.reshape(POPULATION, STARTS).mean(axis=1).argsort()[-ELITE:]]
        # Some extra noise, which fades, keeps the search from closing too soon.
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.15 * (1 - generation / generations)
        print(f"generation {generation + 1:2}: {summary(returns, landed)}", flush=True)
    return mean


def summary(returns: Array, landed: NDArray[np.bool_]) -> str:
    return f"mean return {returns.mean():4.0f}, landed {landed.mean():.0%}"


def examine(policy: Array) -> str:
    policies = np.broadcast_to(policy, (len(HELD_OUT_SEEDS), *POLICY_SHAPE))
    return summary(*evaluate(policies, list(HELD_OUT_SEEDS)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print(f"Before, on {len(HELD_OUT_SEEDS)} held-out starts: {examine(np.zeros(POLICY_SHAPE))}")
    policy = learn(options.generations, np.random.default_rng(options.seed))
    print(f"After, on the same starts: {examine(policy)}")


if __name__ == "__main__":
    main()
