"""Each served member against the stubs that the client ships, which fix names, types and order."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import krpc
import pytest
from krpc.decoder import Decoder
from krpc.schema import KRPC_pb2 as messages
from krpc.utils import snake_case
from worlds import FERRY, IS_NEW

ROOT = Path(__file__).parents[2]
STUBBED = {"KRPC": "krpc", "SpaceCenter": "spacecenter", "UI": "ui", "Drawing": "drawing"}
if IS_NEW:
    STUBBED["Debug"] = "debug"
CODES = {name.lower(): number for name, number in messages.Type.TypeCode.items()}

# Of what is served, 0.7's stubs lack only these, which older scripts need.
DROPPED = """
    get_CurrentGameScene StartStream Vessel_ResourcesInDecoupleStage Parts_InStage
    Parts_InDecoupleStage Orbit_TimeOfClosestApproach Orbit_DistanceAtClosestApproach
    Orbit_ListClosestApproaches AutoPilot_Engage AutoPilot_Disengage Module_get_Events
    Module_HasEvent Module_TriggerEvent Module_get_Fields Module_get_FieldsById Module_get_Actions
    Module_get_ActionsById Module_HasField Module_HasFieldWithId Module_GetField Module_GetFieldById
    Module_SetFieldBool Module_SetFieldBoolById Module_SetFieldInt Module_SetFieldIntById
    Module_SetFieldFloat Module_SetFieldFloatById Module_SetFieldString Module_SetFieldStringById
    Module_HasAction Module_HasActionWithId Module_SetAction Module_SetActionById
    AutoPilot_get_StoppingTime AutoPilot_set_StoppingTime AutoPilot_get_DecelerationTime
    AutoPilot_set_DecelerationTime AutoPilot_get_AttenuationAngle AutoPilot_set_AttenuationAngle
    AutoPilot_get_RollThreshold AutoPilot_set_RollThreshold Module_HasEventWithId
    Module_ResetField Module_ResetFieldById Module_TriggerEventById Module_get_EventsById
"""


def written_type(node):
    """Of a stub's `self._client._types.list_type(...)`."""
    if isinstance(node, ast.Constant):
        return (0,)
    if isinstance(node, ast.Attribute):
        return (CODES[node.attr.removesuffix("_type")],)
    if "nullable" in node.func.attr:
        return written_type(node.args[0])
    parts = (a.value if isinstance(a, ast.Constant) else written_type(a) for a in node.args)
    return (CODES[node.func.attr.removesuffix("_type")], *parts)


def declared_type(message):
    names = (message.service, message.name) if message.name else ()
    return (message.code, *names, *map(declared_type, message.types))


def stubs_of(module):
    """Each procedure's parameters, as name, type and default, and its result."""
    tree = ast.parse((Path(krpc.__file__).parent / "services" / f"{module}.py").read_text())
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        call = getattr(function.body[-1], "value", None)
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "_invoke":
            _, name, given, *_, types, result = call.args
            names = [argument.arg for argument in function.args.args]
            defaults = dict(zip(names[::-1], function.args.defaults[::-1], strict=False))
            parameters = [
                (word.id, written_type(kind), defaults.get(word.id))
                for word, kind in zip(given.elts, types.elts, strict=True)
            ]
            yield name.value, (parameters, written_type(result))


def check_default(client, parameter, written):
    try:
        expected = ast.literal_eval(written)
    except ValueError:
        return  # an enumerator or a record
    if expected is None:
        assert parameter.default_value in (b"", b"\0")
    else:
        kind = client._types.as_type(parameter.type)
        assert Decoder.decode(client, parameter.default_value, kind) == pytest.approx(expected)


def check(client, procedure, stub):
    parameters, result = stub
    assert declared_type(procedure.return_type) == result
    assert len(procedure.parameters) >= len(parameters)
    for ours, (name, kind, default) in zip(procedure.parameters, parameters, strict=False):
        assert snake_case(ours.name) == {"self": "this", "from_": "from"}.get(name, name)
        assert declared_type(ours.type) == kind
        if default is not None:
            check_default(client, ours, default)
    # Another version's further parameters must be ones that this can leave out.
    for extra in procedure.parameters[len(parameters) :]:
        assert extra.default_value or extra.has_default_value


@pytest.mark.filterwarnings("ignore:invalid escape")  # in the stubs' own text
def test_every_served_member_is_as_its_stub(paused):
    client = paused(FERRY)
    faults, unknown, checked = [], set(), 0
    for service in client.krpc.get_services().services:
        stubs = dict(stubs_of(STUBBED[service.name])) if service.name in STUBBED else {}
        for procedure in service.procedures if stubs else ():
            if procedure.name not in stubs:
                unknown.add(procedure.name)
                continue
            checked += 1
            try:
                check(client, procedure, stubs[procedure.name])
            except AssertionError as fault:
                faults.append(f"{procedure.name}: {str(fault).splitlines()[0]}")
    assert not faults, "\n".join(faults)
    assert checked > 650
    # So each member is checked by one version or the other.
    assert unknown == set(DROPPED.split()) if IS_NEW else not unknown & set(DROPPED.split())


def test_enumerations_have_the_stubs_numbers(paused):
    client = paused(FERRY)
    checked = 0
    for service in client.krpc.get_services().services:
        for enumeration in service.enumerations:
            stub = getattr(getattr(client, snake_case(service.name)), enumeration.name, None)
            if stub is None and not IS_NEW:
                continue  # it came with a later client
            for value in enumeration.values:
                assert stub[snake_case(value.name)].value == value.value
                checked += 1
    assert checked > 90


def test_a_client_without_stubs_builds_the_same_api(paused):
    center = paused(FERRY, use_pregenerated_stubs=False).space_center
    vessel = center.active_vessel
    node = vessel.control.add_node(ut=100, radial=3)
    assert (node.prograde, node.radial) == (0, 3)
    assert vessel.situation == center.VesselSituation.orbiting
    assert center.target_vessel is None
    assert "left-handed" in inspect.getdoc(type(vessel.reference_frame))


def test_old_names_work_beside_new(paused):
    vessel = paused(FERRY).space_center.active_vessel
    vessel.auto_pilot.engage()
    assert vessel.resources_in_decouple_stage(-1).amount("LiquidFuel") == 180
    assert not IS_NEW or vessel.auto_pilot.engaged
    assert not IS_NEW or vessel.decouple_stage_at(-1).resources().amount("LiquidFuel") == 180


def test_a_member_that_is_not_served_is_named(serve):
    server = serve(FERRY)
    center = server.connect().space_center
    with pytest.raises(krpc.error.RPCError, match=r"does not serve SpaceCenter\.contract_manager"):
        _ = center.contract_manager
    assert center.active_vessel.name == "Ferry"
    assert "SpaceCenter.contract_manager" in server.log.read_text()


@pytest.mark.skipif(not IS_NEW, reason="the page is that of the latest protocol")
def test_the_page_of_members_is_up_to_date(serve):
    server = serve(FERRY)
    command = [sys.executable, ROOT / "tools/make_krpc_page.py", str(server.port)]
    page = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert page == (ROOT / "docs/krpc-members.md").read_text()
