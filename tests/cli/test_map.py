import itertools
import math
import struct

import pytest

HEADER = "name,body,x,y,z,vx,vy,vz\n"
RING = HEADER + f"ring,Kerbin,1e6,0,0,0,{math.sqrt(3.5316e6)},0\n"


def points_of(polyline):
    return [tuple(map(float, pair.split(","))) for pair in polyline.get("points").split()]


@pytest.mark.parametrize("method", ["exact", "area", "uniform"])
def test_a_circle_seen_from_above_is_a_circle_through_the_vessel(periapse, method):
    table = periapse.write("ring.csv", RING)
    view = ("--focus", "Kerbin", "--eye=0,0,2000km", "--fov", 90, "--size", "1000x800")
    lines = periapse.json("map", table, *view, "--method", method)["lines"]
    (ring,) = [line for line in lines if line["name"] == "ring"]
    assert ring["body"] == "Kerbin"
    for a, b in itertools.pairwise(ring["points"]):
        assert math.dist(a, (500, 400)) == pytest.approx(200, abs=1e-3)
        assert math.dist(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), (500, 400)) > 199.75
    if method == "exact":
        assert ring["points"][0] == pytest.approx([700, 400])
        assert ring["points"][1][1] < 400  # anticlockwise, with y down


def test_the_picture_hides_what_is_behind_a_planet_and_the_json_does_not(periapse):
    table = periapse.write("ring.csv", RING)
    view = ("--focus", "Kerbin", "--eye=0,-1e7,1e6", "--size", "1000x800")
    lines = periapse.json("map", table, *view, "-o", "ring.svg")["lines"]
    assert [line["name"] for line in lines].count("ring") == 1
    drawn = [
        points_of(line)
        for line in periapse.svg_elements("ring.svg", "polyline")
        if line.get("stroke-width") == "2.2"
    ]
    over_the_disc = [y for run in drawn for x, y in run if math.dist((x, y), (500, 400)) < 60]
    assert over_the_disc
    assert min(over_the_disc) > 400


def test_a_name_stays_text_in_svg(periapse):
    name = "<b>&amp;</text>\x07火星"
    table = periapse.write("odd.csv", RING.replace("ring", name))
    periapse("map", table, "-o", "odd.SVG")
    assert "<b>&amp;</text>\\x07火星" in [
        text.text for text in periapse.svg_elements("odd.SVG", "text")
    ]


def label_boxes(texts):
    for text in texts:
        if text.get("text-anchor") == "middle":
            x, y, size = (float(text.get(key)) for key in ("x", "y", "font-size"))
            half = 0.24 * size * len(text.text)
            yield x - half, y - 0.75 * size, x + half, y + 0.2 * size


def test_every_real_save_gets_a_map_whose_labels_do_not_overlap(periapse, corpus):
    for save in sorted((corpus / "saves").glob("*.sfs")):
        periapse("map", save, "-o", "save.svg")
        boxes = list(label_boxes(periapse.svg_elements("save.svg", "text")))
        assert len(boxes) >= 3, save
        for a, b in itertools.combinations(boxes, 2):
            assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1], save


def test_a_planned_trajectory_is_marked(periapse):
    periapse(
        "map",
        "traffic",
        "--vessel",
        "Station",
        "--to",
        "Mun",
        "--periapsis",
        "30km",
        "-o",
        "plan.svg",
    )
    words = " | ".join(text.text for text in periapse.svg_elements("plan.svg", "text"))
    for expected in ("Δv", "Mun encounter in", "Mun Pe 30.0 km", "Station"):
        assert expected in words


def test_a_route_is_framed_up_to_its_arrival(periapse):
    lines = periapse.json("map", "traffic", "--vessel", "Station", "--to", "Jool")["lines"]
    xs = [x for line in lines if line["name"] == "Duna" for x, _ in line["points"]]
    # The route spans 82 Gm, and Duna's orbit half of that.
    assert max(xs) - min(xs) > 300


def test_png_has_the_size_asked_for(periapse):
    periapse("map", "traffic", "-o", "map.png", "--size", "640x360")
    data = (periapse.folder / "map.png").read_bytes()
    assert data.startswith(b"\x89PNG")
    assert struct.unpack(">II", data[16:24]) == (640, 360)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("-o", "map.jpg"), ".svg or .png"),
        (("-o", "missing/map.svg"), "missing/map.svg: cannot write"),
        (("--focus", "Kerbn"), 'did you mean "Kerbin"'),
        (("--eye=1,2",), "--eye"),
        (("--eye=0,0,0",), "eye"),
        (("--size", "big"), "--size"),
        (("--size", "100000x100000"), "8192"),
        (("--fov", "180"), "field of view"),
        (("--tolerance", "0"), "tolerance"),
        (("--method", "best"), "--method"),
        (("--method", "Unifrom"), 'did you mean "uniform"'),
        (("--circularise", "apoapsys"), 'did you mean "apoapsis"'),
    ],
)
def test_a_bad_view_is_refused_and_nothing_is_written(periapse, flags, message):
    assert message in periapse.refusal("map", "traffic", *flags)
    assert not periapse.files()


def test_the_input_is_never_overwritten(periapse):
    table = periapse.write("ring.svg", RING)
    assert "input" in periapse.refusal("map", table, "-o", table)
    assert (periapse.folder / table).read_text() == RING
