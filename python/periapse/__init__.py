"""A headless, deterministic spaceflight engine.

Units are SI, and angles are degrees, as in files and on the command line. Vectors are relative to
a body's centre, in right-handed axes that do not rotate, with z north.
"""

from periapse import _engine
from periapse._conics import ConicBatch, propagate, solve_lambert, state_from_elements
from periapse._dynamics import (
    Air,
    Cheats,
    Forces,
    MassProperties,
    OperatingPoint,
    StepJacobian,
    Wrench,
)
from periapse._flight import Flight, MissionStep
from periapse._passes import Passes
from periapse._picture import Picture
from periapse._records import (
    Authority,
    Body,
    ClosestApproach,
    Controls,
    CrewMember,
    Error,
    Event,
    Failure,
    Ground,
    InputWarning,
    Instruments,
    LambertSolution,
    Module,
    Node,
    Orbit,
    Part,
    Patch,
    Remark,
    Resting,
    StageReport,
    Statistics,
    SweepSummary,
    Tank,
    Trajectory,
)
from periapse._sweep import Between, Normal, Sweep, SweepTable, Uniform
from periapse._system import System, Transfer, load_system
from periapse._vessel import Planner, Vessel
from periapse._world import World, built_in_scenarios, load

__version__: str = _engine.version

__all__ = [
    "ClosestApproach",
    "Air",
    "Authority",
    "Between",
    "Body",
    "Cheats",
    "ConicBatch",
    "Controls",
    "CrewMember",
    "Error",
    "Event",
    "Failure",
    "Flight",
    "Forces",
    "Ground",
    "InputWarning",
    "Instruments",
    "LambertSolution",
    "MassProperties",
    "Module",
    "Node",
    "Normal",
    "OperatingPoint",
    "Orbit",
    "Part",
    "Passes",
    "Patch",
    "Picture",
    "Planner",
    "Remark",
    "Resting",
    "StageReport",
    "Statistics",
    "StepJacobian",
    "MissionStep",
    "Sweep",
    "SweepSummary",
    "SweepTable",
    "System",
    "Tank",
    "Trajectory",
    "Transfer",
    "Uniform",
    "Vessel",
    "World",
    "Wrench",
    "built_in_scenarios",
    "load",
    "load_system",
    "propagate",
    "solve_lambert",
    "state_from_elements",
]
