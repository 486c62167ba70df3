"""Small worlds with round figures, and some arithmetic."""

import math

import krpc
import pytest

IS_NEW = krpc.__version__ >= "0.7"  # it speaks protocol 1
MU = 3.5316e12
RADIUS = 600_000
G0 = 9.80665


def in_orbit(orbit="altitude = '100km'", craft="ferry"):
    return f"[[vessel]]\ncraft = '{craft}'\norbit = {{ {orbit} }}\n"


def dropped(body, height):
    """Over smooth ground."""
    place = f"surface = {{ latitude = 0, longitude = 0, height = {height} }}"
    return f"terrain = 'smooth'\n[[vessel]]\ncraft = 'ferry'\nbody = '{body}'\n{place}\n"


FERRY = in_orbit()

needs_new = pytest.mark.skipif(not IS_NEW, reason="the older stubs lack it")


def craft(folder, *parts):
    """Each part is the inside of its table."""
    listed = ", ".join("{ " + part + " }" for part in parts)
    (folder / "own.toml").write_text(f"format = 1\nname = 'Own'\npart = [{listed}]\n")
    return "own.toml"


def orbiting(folder, *parts):
    return in_orbit(craft=craft(folder, *parts))


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def degrees_between(a, b):
    return math.degrees(math.acos(min(1, dot(a, b) / math.hypot(*a) / math.hypot(*b))))


def rotated(quaternion, vector):
    """By the usual formula, which is the same in either hand."""
    x, y, z, w = quaternion
    a, b, c = vector
    t = (2 * (y * c - z * b), 2 * (z * a - x * c), 2 * (x * b - y * a))
    turn = (y * t[2] - z * t[1], z * t[0] - x * t[2], x * t[1] - y * t[0])
    return tuple(v + w * s + r for v, s, r in zip(vector, t, turn, strict=True))


def probe(folder, agility, orbit="altitude = '100km'"):
    """A cube of 1 m and 600 kg, whose wheel turns it at so many rad/s2 about any axis."""
    (folder / "probe.toml").write_text(f"""
        format = 1
        name = 'Probe'
        [[part_type]]
        name = 'cube'
        mass = 600
        shapes = [{{ slab.size = [1, 1, 1] }}]
        command = {{}}
        reaction_wheel = {{ torque = {[100 * agility] * 3} }}
        [[part]]
        type = 'cube'
    """)
    return in_orbit(orbit, "probe.toml")
