"""Streams, events and several clients in real time; and what becomes of one that misbehaves."""

import contextlib
import re
import resource
import socket
import time
from pathlib import Path

import krpc
import pytest
from krpc.decoder import Decoder
from krpc.encoder import Encoder
from krpc.schema import KRPC_pb2 as messages
from worlds import FERRY, IS_NEW


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def request(procedure, service="SpaceCenter", count=1):
    calls = [messages.ProcedureCall(service=service, procedure=procedure)] * count
    return Encoder.encode_message_with_size(messages.Request(calls=calls))


def framed(message):
    """Of under 128 bytes, whose length is one byte."""
    return bytes([len(message)]) + message


def nested(field, message):
    return bytes([field << 3 | 2]) + framed(message)


ACTIVE_VESSEL = 30  # the number of that getter, by its place in kRPC's SpaceCenter.cs
GET_G = nested(1, b"SpaceCenter") + nested(2, b"get_G")


class Raw:
    """A socket to the test's own server."""

    def __init__(self, port, greeting=b"\0"):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.file = self.socket.makefile("rb")
        self.socket.sendall(greeting)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()
        self.socket.close()

    def receive(self, kind):
        prefix = self.file.read(1)
        while prefix[-1] >= 0x80:
            prefix += self.file.read(1)
        return kind.FromString(self.file.read(Decoder.decode_message_size(prefix)))

    def is_cut_off(self):
        try:
            self.file.read()
        except ConnectionResetError:
            return True
        return self.file.read(1) == b""


def test_the_world_waits_for_its_first_client_and_then_runs(serve):
    server = serve(FERRY, "--speed", 0.001)
    time.sleep(0.3)
    assert server.connect().space_center.ut <= 0.02
    center = serve(FERRY).connect().space_center
    eventually(lambda: center.ut > 0.2)


def test_a_stream_follows_its_call_and_ends_with_its_error(serve):
    client = serve(FERRY).connect()
    node = client.space_center.active_vessel.control.add_node(1e6, 5)
    client.krpc.paused = True
    size = client.add_stream(getattr, node, "delta_v")
    assert size() == 5  # even in a pause
    node.prograde = 7
    eventually(lambda: size() == 7)
    node.remove()
    with pytest.raises(RuntimeError, match="the node has been removed"):
        eventually(lambda: size() is None)


def test_an_event_fires_when_its_expression_holds(serve):
    client = serve(FERRY).connect()
    terms, center = client.krpc.Expression, client.space_center
    doubled = terms.multiply(
        terms.call(client.get_call(getattr, center, "ut")), terms.constant_int(2)
    )
    event = client.krpc.add_event(
        terms.greater_than(doubled, terms.constant_double(2 * center.ut + 1))
    )
    with event.condition:
        event.wait()
    assert center.ut > 0.5
    with pytest.raises(ValueError, match="true or false"):
        client.krpc.add_event(doubled)


def test_a_client_that_leaves_lets_go_of_the_stick_and_the_autopilot(serve):
    server = serve(FERRY)
    staying, leaving = (server.connect().space_center.active_vessel for _ in range(2))
    leaving.control.pitch = leaving.control.throttle = 0.5
    leaving.auto_pilot.engage()
    assert (staying == leaving, staying.control.pitch) == (True, 0.5)
    server.clients.pop().close()
    eventually(lambda: staying.control.pitch == 0)
    assert staying.control.throttle == 0.5
    with pytest.raises(RuntimeError, match="not engaged"):
        _ = staying.auto_pilot.error


@pytest.mark.skipif(not IS_NEW, reason="its stubs cannot hold a tick")
def test_a_held_tick_is_followed_by_the_very_next(serve):
    client = serve(FERRY).connect()
    times = []
    for _ in range(20):
        client.krpc.next_tick()
        times.append(client.space_center.ut)
    assert times == pytest.approx([times[0] + 0.02 * i for i in range(20)])


def test_frames_may_be_split_and_joined(serve):
    with Raw(serve(FERRY).port) as raw:
        assert len(raw.receive(messages.ConnectionResponse).client_identifier) == 16
        for byte in request("get_UT"):
            raw.socket.sendall(bytes([byte]))
        raw.socket.sendall(request("get_G", count=3) + request("Vessel_get_Mass"))
        assert [len(raw.receive(messages.Response).results) for _ in range(2)] == [1, 3]
        assert "this is missing" in raw.receive(messages.Response).results[0].error.description


def test_unknown_fields_and_wrong_wire_types_are_skipped(serve):
    unknown = b"\x78\x01" + b"\x79" + bytes(8) + nested(15, b"later") + b"\x7d" + bytes(4)
    mistyped = b"\x0d" + bytes(4) + b"\x10\x01" + b"\x19" + bytes(8)  # fields 1, 2 and 3
    extra = unknown + mistyped
    with Raw(serve(FERRY).port, framed(extra)) as raw:
        assert raw.receive(messages.ConnectionResponse).status == 0
        raw.socket.sendall(framed(extra + nested(1, GET_G + extra)) + request("get_G"))
        assert raw.receive(messages.Response) == raw.receive(messages.Response)
        call = nested(1, b"KRPC") + nested(2, b"set_Paused") + nested(3, nested(2, b"\1") + extra)
        raw.socket.sendall(framed(nested(1, call)))
        assert list(raw.receive(messages.Response).results) == [messages.ProcedureResult()]


def test_a_request_may_reach_its_limits(serve):
    with Raw(serve(FERRY).port) as raw:
        raw.receive(messages.ConnectionResponse)
        raw.socket.sendall(request("get_G", count=1000))
        assert len(raw.receive(messages.Response).results) == 1000
        raw.socket.sendall(framed(nested(1, GET_G + nested(3, b"") * 16)))
        assert "too many arguments" in raw.receive(messages.Response).results[0].error.description


@pytest.mark.parametrize(
    "third",
    [
        b"\x0a",
        b"\x0a\x08",
        b"\x09" + bytes(8),
        nested(2, bytes(8)),
        b"\x0a\x88\x80\x80\x80\x10" + bytes(8),
    ],
    ids=["no length", "cut short", "a wrong type", "a wrong field", "a length of 2**32 + 8"],
)
def test_a_malformed_tuple_fails_only_its_call(serve, third):
    server = serve(FERRY)
    frame = bytes([server.connect().space_center.active_vessel.reference_frame._object_id])
    call = nested(1, b"SpaceCenter") + nested(2, b"TransformPosition")
    for position, value in enumerate([nested(1, bytes(8)) * 2 + third, frame, frame]):
        call += nested(3, messages.Argument(position=position, value=value).SerializeToString())
    with Raw(server.port, b"\0" + framed(nested(1, call) + nested(1, GET_G))) as raw:
        raw.receive(messages.ConnectionResponse)
        refused, served = raw.receive(messages.Response).results
        assert "not of the declared type" in refused.error.description
        assert served.value


@pytest.mark.parametrize(
    "message",
    [
        pytest.param(b"\0\0", id="field 0"),
        pytest.param(b"\x0f", id="no such wire type"),
        pytest.param(b"\x78" + b"\x80" * 10 + b"\0", id="an overlong varint"),
        pytest.param(nested(1, GET_G)[:-1], id="a call cut short"),
        pytest.param(nested(1, GET_G + nested(3, b"\x18")), id="a flag with no value"),
        pytest.param(b"\x0a\x80\x80\x80\x80\x10", id="a length of 2**32"),
        pytest.param(nested(1, GET_G + nested(3, b"") * 17), id="too many arguments"),
    ],
)
def test_a_malformed_request_ends_its_connection(serve, message):
    server = serve(FERRY)
    with Raw(server.port, b"\0" + framed(message)) as raw:
        eventually(lambda: "a malformed request" in server.log.read_text())
        assert raw.is_cut_off()


@pytest.mark.parametrize(
    ("greeting", "status"),
    [(b"\2\xff\xff", 1), (b"\2\x08\x01", 3), (b"\2\x20\x02", 4)],
    ids=["malformed", "the wrong socket", "a later protocol"],
)
def test_a_bad_greeting_is_told_why(serve, greeting, status):
    with Raw(serve(FERRY).port, greeting) as raw:
        assert raw.receive(messages.ConnectionResponse).status == status
        assert raw.is_cut_off()


@pytest.mark.parametrize(
    ("frames", "cause"),
    [
        (b"\3\xff\xff\xff", "a malformed request"),
        (request("get_UT", count=1001), "too long a one"),
        (b"\x81\x80\x40", "a frame of over 1048576 bytes"),
        (b"\xff" * 12, "a frame of over 1048576 bytes"),
        (request("GetServices", "KRPC") * 400, "bytes unread"),
    ],
    ids=["malformed", "too many calls", "oversized", "an endless length", "a stalled reader"],
)
def test_a_connection_that_misbehaves_is_ended_alone(serve, frames, cause):
    server = serve(FERRY)
    center = server.connect().space_center
    with Raw(server.port, b"\0" + frames) as raw:
        eventually(lambda: cause in server.log.read_text())
        assert raw.is_cut_off()
    assert center.active_vessel.name == "Ferry"


def test_a_client_past_the_limit_raises_until_another_leaves(serve):
    server = serve(FERRY)
    center = server.connect().space_center
    with contextlib.ExitStack() as others:

        def join():
            raw = others.enter_context(Raw(server.port))
            return raw.receive(messages.ConnectionResponse).status == 0

        assert all(join() for _ in range(61))
        # Its call socket is the 64th, so this one is refused at its stream socket.
        with pytest.raises(krpc.error.ConnectionError, match="the server is full"):
            server.connect()
        while join():
            pass
        with pytest.raises(krpc.error.ConnectionError, match="the server is full"):
            server.connect()
        assert center.active_vessel.name == "Ferry"
    # The server hears of a closed socket before it answers a later call.
    assert center.active_vessel.name == "Ferry"
    assert server.connect().space_center.active_vessel.name == "Ferry"


def test_sockets_that_say_nothing_are_made_to_queue_and_none_is_dropped(serve):
    server = serve(FERRY)
    with contextlib.ExitStack() as silent:
        for _ in range(128):
            silent.enter_context(Raw(server.port, b""))
        with Raw(server.port) as last:
            silent.close()
            assert last.receive(messages.ConnectionResponse).status == 0


def test_with_no_file_descriptors_the_server_rests_and_then_recovers(serve):
    server = serve(FERRY)
    center = server.connect().space_center
    process = server.process.pid
    if "libubsan" in Path(f"/proc/{process}/maps").read_text():
        pytest.skip("UBSan needs a descriptor of its own to check a virtual call")

    def is_asleep():
        return re.search(r"State:\s+S", Path(f"/proc/{process}/status").read_text())

    limits = resource.prlimit(process, resource.RLIMIT_NOFILE)
    eventually(lambda: center.ut > 0.1)
    resource.prlimit(process, resource.RLIMIT_NOFILE, (3, limits[1]))
    with Raw(server.port) as waiting:
        try:
            start = center.ut
            eventually(lambda: center.ut > start + 0.1)
            eventually(is_asleep)
        finally:
            resource.prlimit(process, resource.RLIMIT_NOFILE, limits)
        assert waiting.receive(messages.ConnectionResponse).status == 0


def test_an_object_of_another_class_is_refused(paused):
    client = paused(FERRY)
    vessel = client.space_center.active_vessel
    for number in (vessel.orbit._object_id, 10**12):
        with pytest.raises(ValueError, match="there is no Vessel"):
            _ = type(vessel)(client, number).mass
    with pytest.raises(ValueError, match="not within"):
        vessel.orbit.radius_at(float("nan"))


def test_saves_and_craft_stay_in_their_folder(serve, tmp_path):
    folder = tmp_path / "saves"
    folder.mkdir()
    center = serve(FERRY, "--folder", folder).connect().space_center
    center.active_vessel.name = "Gull"
    center.save("first")
    (tmp_path / "outside.snap").write_bytes((folder / "first.snap").read_bytes())
    (folder / "link.snap").symlink_to(tmp_path / "outside.snap")
    for name in ("../outside", str(tmp_path / "outside"), "..\\outside", "..", "", "a\0b"):
        for use in (center.save, center.load, center.launch_vessel_from_vab):
            with pytest.raises(ValueError, match="not a plain name"):
                use(name)
    with pytest.raises(ValueError, match="no save named"):
        center.load("link")
    with pytest.raises(RuntimeError, match="a link"):
        center.save("link")
    (folder / "notes.snap").write_text("Buy milk")
    with pytest.raises(RuntimeError, match="a text file, not a snapshot"):
        center.save("notes")
    center.save("first")
    center.launch_vessel_from_vab("two-stage")
    assert center.active_vessel.situation == center.VesselSituation.pre_launch
    center.load("first")
    assert [vessel.name for vessel in center.vessels] == ["Gull"]


def test_with_no_folder_nothing_is_written(serve, tmp_path):
    center = serve(FERRY).connect().space_center
    center.quicksave()
    center.active_vessel.name = "Gull"
    center.quickload()
    assert center.active_vessel.name == "Ferry"
    assert sorted(file.name for file in tmp_path.iterdir()) == ["server.log", "world.toml"]


def test_a_client_can_do_without_streams(serve):
    with krpc.connect("plain", rpc_port=serve(FERRY).port, stream_port=None) as client:
        assert client.krpc.get_client_name() == "plain"


def test_a_client_that_closes_only_its_stream_socket_can_go_on_calling(serve):
    server = serve(FERRY)
    with Raw(server.port) as calls:
        identifier = calls.receive(messages.ConnectionResponse).client_identifier
        greeting = messages.ConnectionRequest(type=1, client_identifier=identifier)

        def connects_streams():
            with Raw(server.stream_port, Encoder.encode_message_with_size(greeting)) as streams:
                return streams.receive(messages.ConnectionResponse).status == 0

        assert connects_streams()
        eventually(connects_streams)  # so the server has seen the first go
        calls.socket.sendall(request("get_G"))
        assert calls.receive(messages.Response).results[0].value


def test_a_long_name_is_cut_between_letters(serve):
    assert serve(FERRY).connect(name="宇" * 100).krpc.get_client_name() == "宇" * 85


def ask(raw, **call):
    calls = [messages.ProcedureCall(**call)]
    raw.socket.sendall(Encoder.encode_message_with_size(messages.Request(calls=calls)))
    return raw.receive(messages.Response).results[0]


def test_a_call_by_number_is_the_call_of_that_name(serve):
    with Raw(serve(FERRY).port) as raw:
        identifier = raw.receive(messages.ConnectionResponse).client_identifier
        assert ask(raw, service_id=1, procedure_id=1).value == framed(identifier)
        vessel = ask(raw, service="SpaceCenter", procedure="get_ActiveVessel")
        assert ask(raw, service_id=2, procedure_id=ACTIVE_VESSEL) == vessel
        assert ask(raw, service_id=2, procedure="get_ActiveVessel") == vessel
        streamed = messages.ProcedureCall(service_id=2, procedure_id=ACTIVE_VESSEL)
        argument = messages.Argument(value=streamed.SerializeToString())
        assert ask(raw, service_id=1, procedure_id=5, arguments=[argument]).value == b"\x08\x01"
        assert "service 99" in ask(raw, service_id=99, procedure_id=1).error.description
        assert "procedure 9999" in ask(raw, service_id=2, procedure_id=9999).error.description


def test_a_client_that_asks_for_the_services_numbers_calls_by_their_places(serve):
    with Raw(serve(FERRY).port) as raw:
        raw.receive(messages.ConnectionResponse)
        listing = messages.Services.FromString(
            ask(raw, service="KRPC", procedure="GetServices").value
        )
        center = next(service for service in listing.services if service.name == "SpaceCenter")
        number = [procedure.name for procedure in center.procedures].index("get_G") + 1
        assert ask(raw, service_id=2, procedure_id=number) == ask(
            raw, service_id=2, procedure="get_G"
        )


def test_the_headers_of_a_c_client_give_its_numbers(serve, tmp_path):
    (tmp_path / "services").mkdir()
    (tmp_path / "services/own.h").write_text("""
        krpc_error_t krpc_SpaceCenter_UT(krpc_connection_t connection, double * returnValue);
        krpc_error_t krpc_SpaceCenter_G(krpc_connection_t connection, double * returnValue) {
          KRPC_CHECK(krpc_call(&_call, 2, 7, 0, NULL));
        }
        krpc_error_t krpc_SpaceCenter_Vessel_Wings(krpc_connection_t connection) {
          KRPC_CHECK(krpc_call(&_call, 2, 8, 0, NULL));
        }
    """)
    with Raw(serve(FERRY, "--c-client", ".").port) as raw:
        raw.receive(messages.ConnectionResponse)
        assert ask(raw, service_id=2, procedure_id=7) == ask(raw, service_id=2, procedure="get_G")
        assert "not serve Vessel.wings" in ask(raw, service_id=2, procedure_id=8).error.description
