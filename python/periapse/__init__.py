"""A headless, deterministic spaceflight engine.

Units are SI, and angles are degrees, as in files and on the command line. Vectors are relative to
a body's centre, in right-handed axes that do not rotate, with z north.
"""

from periapse import _engine
from periapse._conics import ConicBatch, propagate, solve_lambert, state_from_elements
from periapse._flight import Flight, Step
from periapse._picture import Picture
from periapse._records import (
    Approach,
    Body,
    Controls,
    Error,
    Event,
    InputWarning,
    Instruments,
    LambertSolution,
    Node,
    Orbit,
    Part,
    Patch,
    Remark,
    Resting,
    Stage,
    Tank,
    Trajectory,
)
from periapse._system import System, Transfer, load_system
from periapse._vessel import Planner, Vessel
from periapse._world import World, built_in_scenarios, load

__version__: str = _engine.version

__all__ = [
    "Approach",
    "Body",
    "ConicBatch",
    "Controls",
    "Error",
    "Event",
    "Flight",
    "InputWarning",
    "Instruments",
    "LambertSolution",
    "Node",
    "Orbit",
    "Part",
    "Patch",
    "Picture",
    "Planner",
    "Remark",
    "Resting",
    "Stage",
    "Step",
    "System",
    "Tank",
    "Trajectory",
    "Transfer",
    "Vessel",
    "World",
    "built_in_scenarios",
    "load",
    "load_system",
    "propagate",
    "solve_lambert",
    "state_from_elements",
]
