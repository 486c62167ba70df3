"""The built-in learning tasks, which are examples of how to write one."""

import numpy as np
from numpy.typing import ArrayLike

from periapse import _engine
from periapse._arguments import Path
from periapse._records import Array
from periapse._system import System, load_system
from periapse._task import Flags, Readings, Task, Verdicts
from periapse._world import World, load

__all__ = ["Ascent", "Docking", "Evasion", "Landing", "Pursuit"]

PRIZE, PENALTY = 100, -20  # added to the score as an episode ends


def _verdicts(gain: Array, ended: Flags, won: Flags) -> Verdicts:
    return gain + np.where(won, PRIZE, PENALTY) * ended, ended, won


def _length(vectors: Array) -> Array:
    lengths: Array = np.sqrt((vectors * vectors).sum(axis=1, keepdims=True))
    return lengths


def _unit(vectors: Array) -> Array:
    return vectors / np.maximum(_length(vectors), 1e-300)


class Landing(Task):
    """From a few hundred metres above the Mun, to rest on a pad."""

    scenario: Path = "lander"
    terrain = "smooth"
    site = ("Mun", 0, 0)
    height = 250
    axes = "site"
    starts = {
        "position": ([-60, -60, -50], [60, 60, 50]),
        "velocity": ([-5, -5, -20], [5, 5, -10]),
        "turn": ([-0.2, -0.2, 0], [0.2, 0.2, 0]),
    }
    actions = {"throttle": (0, 1), "lean": (-0.5, 0.5)}
    observations = {
        "offset": 100,
        "relative_velocity": 10,
        "nose.x": 1,
        "nose.y": 1,
        "swing.x": 1,
        "swing.y": 1,
    }
    score = {"ground_distance": -0.3, "offset.z": -0.2, "relative_speed": -2, "delta_v_spent": -0.1}
    limits = {
        "ground_distance": (0, 300),
        "offset.z": (-np.inf, 500),
        "is_touching": False,
        "is_damaged": False,
    }
    readings = ("is_resting",)
    judges_endings_only = True

    pad_radius = 20  # m
    softest_crash = 3  # m/s

    def load(self, terrain: Path | None) -> World:
        system = load_system(terrain=terrain)._handle
        levelled = System(_engine.level_site(system, self.site, 2 * self.pad_radius))
        world = load(self.scenario, system=levelled, game=self.game, threads=1)
        lander = world.active
        lander.fire_stage()
        for part in lander.parts:
            if part.ignited:
                lander.set_engine(part, thrust_limit=0.25)  # about 2.5 times its weight
        return world

    def judge(self, now: Readings, before: Readings) -> Verdicts:
        ended = now.is_past_limits
        # At the first touch the engine is cut, and the lander comes to rest or falls over.
        touched = now.is_touching | now.is_damaged
        soft = touched & (before.relative_speed < self.softest_crash)
        now.settle(soft, 15)
        # The ground's braking earns nothing.
        gain = now.score - before.score + (now.relative_speed - before.relative_speed) * touched * 2
        if not np.count_nonzero(soft):
            return gain + PENALTY * ended, ended, soft
        safe = soft & now.is_resting & ~now.is_damaged & (now.nose[:, 2] > 0.95)
        return _verdicts(gain + 50 * safe, ended, safe & (now.ground_distance < self.pad_radius))


class Ascent(Task):
    """From the pad to an orbit clear of Kerbin's air."""

    scenario = "two-stage"
    terrain = "smooth"
    interval = 0.5
    time_limit = 900
    last_stage = 2  # those after it free the capsule and open its parachute
    actions = {"throttle": (0, 1), "elevation": (180, 0)}
    limits = {"is_orbiting": False, "is_escaping": False, "is_destroyed": False}
    readings = (
        *("time", "altitude", "latitude", "velocity", "surface_velocity", "apoapsis", "periapsis"),
        *("nose", "spin", "dynamic_pressure", "available_thrust", "mass", "delta_v_spent"),
        *("stages_left", "is_touching"),
    )

    radius, air, mu = 600e3, 70e3, 3.5316e12  # Kerbin's: m, m and m3/s2

    def start(self, world: World, random: np.random.Generator) -> None:
        rocket = world.active
        solid, liquid = random.uniform(0.9, 1, 2)
        for part in rocket.parts:
            if any(module.kind == "engine" for module in part.modules):
                share = solid if "SolidFuel" in part.resources else liquid
                rocket.set_engine(part, thrust_limit=part.thrust_limit * share)

    def observe(self, now: Readings) -> ArrayLike:
        columns = [
            now.altitude / self.air,
            now.surface_velocity[:, 0] / 1000,
            now.surface_velocity[:, 2] / 1000,
            now.apoapsis / self.air,
            now.periapsis / self.radius,
            np.arctan2(now.nose[:, 0], now.nose[:, 2]) / (np.pi / 2),
            now.spin[:, 1],
            now.dynamic_pressure / 30e3,
            now.available_thrust / np.maximum(now.mass, 1) / 10,
            now.delta_v_spent / 1000,
        ]
        return np.array(columns).T

    def judge(self, now: Readings, before: Readings) -> Verdicts:
        is_spent = (now.stages_left <= self.last_stage) & (now.available_thrust == 0)
        ended = now.is_past_limits | is_spent | (now.is_touching & (now.time > 10))
        return _verdicts(self._progress(now) - self._progress(before), ended, now.is_orbiting)

    def _progress(self, at: Readings) -> Array:
        # The angular momentum is a share of that of the lowest circular orbit.
        arm = (self.radius + at.altitude) * np.cos(np.radians(at.latitude))
        momentum = arm * at.velocity[:, 0] / np.sqrt(self.mu * (self.radius + self.air))
        shares = np.minimum(at.apoapsis / self.air, 1) + np.minimum(momentum, 1)
        progress: Array = 50 * shares - 0.005 * at.delta_v_spent
        return progress


def _two_ferries(terrain: Path | None, ferries: dict[str, tuple[float, ArrayLike]]) -> World:
    """In a 100 km orbit, where x is up, y forward and z north.

    Each has its name, its distance ahead in m, and its attitude.
    """
    world = load("ferry", terrain=terrain, threads=1)
    home = world.system.home
    radius = home.radius + 100e3
    speed = np.sqrt(home.mu / radius)
    (name, (ahead, attitude)), (other, (other_ahead, other_attitude)) = ferries.items()
    ferry = world.active
    ferry.rename(name)
    ferry.place(home.name, [radius, ahead, 0, 0, speed, 0])
    ferry.orient(attitude)
    state = [radius, other_ahead, 0, 0, speed, 0]
    world.add_vessel(other, home.name, state, craft=ferry, attitude=other_attitude)
    return world


class Docking(Task):
    """From 25 m in front of a port, to its capture."""

    terrain = "smooth"
    target = "Target"
    axes = "vessel"
    time_limit = 120
    starts = {"position": (-5, 5), "velocity": (-0.2, 0.2), "turn": (-0.3, 0.3)}
    actions = {"translation": (-1, 1), "rotation": (-1, 1)}
    observations = {"port_offset": -10, "port_velocity": -1, "target_nose": -1, "spin": 1}
    limits = {"has_docked": False, "has_collided": False}
    readings = ("mass_spent",)

    def load(self, terrain: Path | None) -> World:
        half = np.sqrt(0.5)
        forward, back = [-half, 0, 0, half], [half, 0, 0, half]
        return _two_ferries(terrain, {"Ferry": (-25, forward), "Target": (0, back)})

    def observe(self, now: Readings) -> ArrayLike:
        # Once they are one vessel, no gap is left to measure.
        docked = [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]
        return np.where(now.has_docked[:, np.newaxis], docked, super().observe(now))

    def judge(self, now: Readings, before: Readings) -> Verdicts:
        # A vessel that has docked or lost parts no longer weighs just its propellant less.
        used = np.where(now.is_past_limits, 0, now.mass_spent - before.mass_spent)
        gain = self._fit(now) * ~now.has_docked - self._fit(before) - 0.2 * used
        ended = now.is_past_limits | (_length(now.port_offset)[:, 0] > 60)
        return _verdicts(gain, ended, now.has_docked)

    def _fit(self, at: Readings) -> Array:
        return (-2 * _length(at.port_offset) - 20 * _length(at.target_nose + [0, 0, 1]))[:, 0]


BEHIND = {"position": (-100, 100), "velocity": (-2, 2)}


class Pursuit(Task):
    """One ferry chases another, which has half its thrust and flees by a guidance law."""

    terrain = "smooth"
    target = "Evader"
    axes = "inertial"
    interval = 0.5
    time_limit = 90
    starts = BEHIND
    actions = {"translation": (-1.0, 1.0)}
    target_actions = {"translation": (-0.5, 0.5)}
    observations = {"offset": -500, "relative_velocity": -20, "mass_spent": 200, "time_left": 90}
    score = {"closest_distance": -0.1, "mass_spent": -0.02}

    pursues = True

    def load(self, terrain: Path | None) -> World:
        # With this attitude, which they hold, a vessel's axes are the body's.
        ferries: list[tuple[str, tuple[float, ArrayLike]]] = [
            ("Pursuer", (-400, [0, 0, 0, 1])),
            ("Evader", (0, [0, 0, 0, 1])),
        ]
        world = _two_ferries(terrain, dict(ferries if self.pursues else reversed(ferries)))
        for ferry in world.vessels:
            ferry.set_controls(hold="attitude")
        return world

    def steer_target(self, now: Readings) -> ArrayLike:
        sight = _unit(now.offset)
        closing = -(now.relative_velocity * sight).sum(axis=1, keepdims=True)
        across = now.relative_velocity + sight * closing
        if self.pursues:
            # Away, and across the line of sight so as to widen the miss.
            return -_unit(sight + _unit(across))
        # Proportional navigation, while closing at up to 15 m/s.
        gain = 8 * np.maximum(closing, 5) / _length(now.offset)
        wish: Array = across * gain + sight * (15 - closing) / 5
        push: Array = wish / np.maximum(np.abs(wish).max(axis=1, keepdims=True), 1)
        return push

    def judge(self, now: Readings, before: Readings) -> Verdicts:
        caught = now.closest_distance < 20
        ended = caught | (now.time_left < 1e-9)
        return _verdicts(now.score - before.score, ended, ended & (caught == self.pursues))


class Evasion(Pursuit):
    """The same game, from the side of the ferry that flees."""

    target = "Pursuer"
    starts = {}
    target_starts = BEHIND
    actions = Pursuit.target_actions
    target_actions = Pursuit.actions
    score = {"closest_distance": 0.1, "mass_spent": -0.02}

    pursues = False
