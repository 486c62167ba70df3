"""`periapse ground`, and `--terrain` on small maps that the tests write."""

import base64
import csv
import math
import os
import re
import shutil
import statistics
import struct
import zlib
from pathlib import Path

import pytest

MUN_RADIUS = 200_000
CONFIG = """\
@Kopernicus:AFTER[KOPERNICUS]
{
  Body
  {
    name = Mun
    Properties
    {
      Biomes
      {
        Value
        {
          name = East <&>  // a comment
          color = 1,0,0,1
        }
        Value
        {
          name = West
          color = RGBA(0, 0, 255, 255)
        }
      }
    }
    PQS
    {
      mapMaxHeight = 2550
    }
  }
}
"""


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width, height, rows, colour_type):
    header = struct.pack(">IIBBBBB", width, height, 8, colour_type, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + bytes(row) for row in rows))
    ending = chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + ending


def kittopia(pixel, width=72, height=36):
    """An image whose `pixel` is a tuple of channels for each latitude and longitude."""

    def at(x, y):
        return pixel(90 - 180 * (y + 1) / height, math.remainder(90 - 360 * x / width, 360))

    rows = [[channel for x in range(width) for channel in at(x, y)] for y in range(height)]
    return png(width, height, rows, 0 if len(at(0, 0)) == 1 else 2)


def ramp(latitude, longitude):
    """In m. It is whole tens at each point of a 5° grid, and linear but for a step at 180°."""
    return 1200 + 6 * latitude + 2 * longitude


RAMP = kittopia(lambda latitude, longitude: (round(ramp(latitude, longitude) / 10),))
HALVES = kittopia(lambda _, longitude: (255, 0, 0) if longitude > 0 else (0, 0, 255))
DUMP = {
    "HeightMaps/Mun_Height.png": RAMP,
    "BiomeMaps/Mun_biomeMap.png": HALVES,
    "Configs/Mun.cfg": CONFIG,
}
SCAN = "Mun_elevation_72x36_data.csv"


def scan(keeps=lambda latitude: True):
    cells = [(y, x, 5 * y - 90, 5 * x - 180) for y in range(36) for x in range(72)]
    rows = [f"{y},{x},{n:.3f},{e:.3f},{ramp(n, e):.3f}\n" for y, x, n, e in cells if keeps(n)]
    return "Row,Column,Lat,Long,Height\n" + "".join(rows)


def folder(periapse, files, name="maps"):
    for path, content in files.items():
        file = periapse.folder / name / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def ground(periapse, body, places, *flags):
    at = [f"--at={latitude},{longitude}" for latitude, longitude in places]
    return periapse.json("ground", body, *at, *flags)["points"]


PLACES = [(0, 30), (12.3, -101.7), (-47.9, 140.2), (61, 91.5)]


def assert_is_ramp(points):
    for point, (latitude, longitude) in zip(points, PLACES, strict=True):
        height = ramp(latitude, longitude)
        rise = math.degrees(math.hypot(6, 2 / math.cos(math.radians(latitude))))  # m a radian
        assert (point["latitude"], point["longitude"]) == (latitude, longitude)
        assert point["height"] == pytest.approx(height, abs=1e-3)
        assert math.tan(math.radians(point["slope"])) == pytest.approx(
            rise / (MUN_RADIUS + height), rel=1e-4
        )


@pytest.mark.parametrize(
    ("files", "source"),
    [
        (DUMP, "maps"),
        (DUMP, "maps/HeightMaps/"),
        ({Path(path).name.upper(): content for path, content in DUMP.items()}, "maps"),
        ({**DUMP, "HeightMaps/._Mun_Height.png": "macOS", "notes.txt": "hello"}, "maps"),
        ({**DUMP, "Configs/Mun.cfg": CONFIG.replace("\n", "\r\n").encode("utf-16")}, "maps"),
    ],
)
def test_kittopias_images_are_unmirrored_and_scaled(periapse, files, source):
    folder(periapse, files)
    points = ground(periapse, "Mun", PLACES, "--terrain", source)
    assert_is_ramp(points)
    assert [point["biome"] for point in points] == ["East <&>", "West", "East <&>", "East <&>"]


@pytest.mark.parametrize("width", [9, 10, 11, 12])
def test_each_pixel_is_a_point_at_any_width(periapse, width):
    rows = [[10 * x + y for x in range(width)] for y in range(4)]
    maps = folder(periapse, {"Mun_Height.png": png(width, 4, rows, 0)})
    places = [(45, 90 - 360 * x / width) for x in range(width)]
    heights = [point["height"] for point in ground(periapse, "Mun", places, "--terrain", maps)]
    assert heights == pytest.approx([9000 * shade / 255 for shade in rows[0]], abs=1e-2)


def test_a_body_that_the_folder_lacks_keeps_its_stand_in(periapse):
    own = ground(periapse, "Duna", PLACES)
    assert ground(periapse, "Duna", PLACES, "--terrain", folder(periapse, DUMP)) == own
    assert ground(periapse, "Duna", PLACES, "--terrain", "default") == own
    assert len({point["height"] for point in own}) == len(PLACES)


def test_smooth_ground_is_level_and_has_no_biomes(periapse):
    (point,) = ground(periapse, "Mun", [(5, 365)], "--terrain", "smooth")
    assert point == {"latitude": 5, "longitude": 365, "height": 0, "slope": 0, "biome": None}


def test_black_is_a_sea_that_deepens_from_the_shore(periapse):
    cap = kittopia(lambda latitude, _: (20 if latitude >= 30 else 0,), 360, 180)
    maps = folder(periapse, {"Kerbin_Height.png": cap})
    places = [(latitude, 10) for latitude in (40, 29, 27, 20, -60)]
    land, *sea = [it["height"] for it in ground(periapse, "Kerbin", places, "--terrain", maps)]
    assert land == pytest.approx(9600 * 20 / 255)
    assert 0 > sea[0] > sea[1] > sea[2] > sea[3] == pytest.approx(-1200, abs=2)
    summary = periapse.json("ground", "Kerbin", "--terrain", maps)
    assert summary["sea_share"] == pytest.approx((1 + math.sin(math.radians(29.25))) / 2, abs=0.005)


def test_the_pad_and_the_runway_stay_level_under_a_map(periapse):
    maps = folder(periapse, {"Kerbin_Height.png": kittopia(lambda *_: (5,))})
    sites = ground(periapse, "Kerbin", [(-0.0972, -74.5577), (-0.0486, -74.7)], "--terrain", maps)
    assert [(site["height"], site["slope"]) for site in sites] == [
        pytest.approx((72, 0), abs=1e-6),
        pytest.approx((69, 0), abs=1e-6),
    ]
    assert periapse.json("fly", "two-stage", "--terrain", maps)["success"]


@pytest.mark.parametrize(
    "text",
    [scan(), "\ufeff" + scan().replace(",", ";").replace(".", ",").replace("\n", "\r\n\r\n")],
    ids=["clean", "resaved"],
)
def test_a_scan_is_read(periapse, text):
    assert_is_ramp(ground(periapse, "Mun", PLACES, "--terrain", folder(periapse, {SCAN: text})))


def test_what_was_not_scanned_is_the_stand_in(periapse):
    cells = [(y, x) for y in range(170, 191) for x in range(720)]
    rows = "".join(f"{y},{x},{y / 2 - 90},{x / 2 - 180},777\n" for y, x in cells)
    band = {"Mun_elevation-grey_720x360_data.csv": "Row,Column,Lat,Long,Height\n" + rows}
    places = [(0, 10), (5.5, 10), (70, 10)]
    inside, edge, far = ground(periapse, "Mun", places, "--terrain", folder(periapse, band))
    _, own_edge, own_far = ground(periapse, "Mun", places)
    assert inside["height"] == pytest.approx(777)
    assert abs(edge["height"] - 777) < abs(own_edge["height"] - 777)
    assert far["height"] == pytest.approx(own_far["height"], abs=1)


def flipped(image):
    return image[:60] + bytes([image[60] ^ 1]) + image[61:]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("Mun_Height.png", RAMP[:-20], ": this PNG is cut short"),
        ("Mun_Height.png", flipped(RAMP), ": this PNG is damaged"),
        ("Mun_Height.png", b"", ": this is not a PNG"),
        ("Mun_Height.png", "version https://git-lfs.github.com/spec/v1\n", ": this is a pointer"),
        ("Mun_Height.png", png(16384, 8192, [], 0), ": this is 16384 by 8192"),
        ("Mun_biomeMap.png", RAMP, ": most of this map's colours"),
        ("Mun.cfg", CONFIG.replace("2550", "-1"), ":24: mapMaxHeight must be above 0"),
        (SCAN, scan().replace("\n0,1,", "\n0,72,"), ":3: a map of 72x36 has no row 0, column 72"),
        (SCAN, scan().replace("-175.000", "-17.000", 1), ":3: in a rectangular map"),
        (SCAN, scan() + "0,0,-90,-180,1\n", ":2594: this cell has another height"),
        (SCAN, scan(lambda _: False), ": this table has no heights"),
        ("Mun_elevation_72x36_Polar_data.csv", scan(), ': this is in the "Polar" projection'),
        ("Mun_elevation_99999x99999_data.csv", scan(), ": this is 99999 by 99999"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_a_bad_file_is_refused_by_name(periapse, name, content, cause):
    sound = {"Mun.cfg": CONFIG, "Mun_biomeMap.png": HALVES}
    maps = folder(periapse, {**sound, name: content})
    assert f"maps/{name}{cause}" in periapse.refusal("run", "traffic", "--terrain", maps)


def test_a_folder_without_maps_is_refused_and_a_stray_map_is_named(periapse):
    assert "nowhere: there is no such folder" in periapse.refusal("bodies", "--terrain", "nowhere")
    assert "found no map here" in periapse.refusal("bodies", "--terrain", ".")
    maps = folder(periapse, {"Minmis_Height.png": RAMP, "Ike_biomeMap.png": HALVES})
    warnings = periapse("bodies", "--terrain", maps).stderr
    assert "Minmis_Height.png: this map is left out: unknown body" in warnings
    assert "Ike_biomeMap.png: this map is left out: no Ike.cfg" in warnings


def test_points_come_from_a_table_in_its_order(periapse):
    rows = "".join(f"x;{east};{north}\n".replace(".", ",") for north, east in PLACES[1:])
    table = periapse.write("places.csv", "Name;Longitude;LATITUDE\n" + rows)
    maps = folder(periapse, DUMP)
    assert_is_ramp(ground(periapse, "Mun", PLACES[:1], "--points", table, "--terrain", maps))
    empty = periapse.write("empty.csv", "latitude,longitude\n")
    assert periapse.json("ground", "Mun", "--points", empty) == {"points": []}


def test_bad_places_and_bodies_are_refused(periapse):
    table = periapse.write("places.csv", "latitude,longitude\n1,2\n91,0\n")
    assert "places.csv:3: latitude is" in periapse.refusal("ground", "Mun", "--points", table)
    assert "the latitude comes first" in periapse.refusal("ground", "Mun", "--at=120,5")
    assert "write it as LAT,LON" in periapse.refusal("ground", "Mun", "--at=nan,5")
    assert "Jool has no ground" in periapse.refusal("ground", "Jool")


def test_the_summary_is_by_area(periapse):
    slope = kittopia(lambda latitude, _: (round(latitude + 90),))
    maps = folder(periapse, {**DUMP, "HeightMaps/Mun_Height.png": slope})
    summary = periapse.json("ground", "Mun", "--terrain", maps)
    assert (summary["ground"], summary["sea_share"]) == ("map", 0)
    for quantile in summary["quantiles"]:
        latitude = math.degrees(math.asin(2 * quantile["share"] - 1))
        assert quantile["height"] == pytest.approx(10 * (latitude + 90), abs=0.1)
    assert [biome["share"] for biome in summary["biomes"]] == pytest.approx([0.5, 0.5], abs=0.02)


def test_the_picture_has_the_map_its_key_and_the_marks(periapse):
    periapse("ground", "Mun", "--terrain", folder(periapse, DUMP), "--at=45,90", "-o", "mun.svg")
    assert {"Mun", "East <&>", "West", "30° N", "1"} <= set(periapse.svg_words("mun.svg"))
    image = periapse.svg_elements("mun.svg", "image")[0]
    left, top, width, height = (float(image.get(key)) for key in ("x", "y", "width", "height"))
    (mark,) = periapse.svg_elements("mun.svg", "circle")
    assert (float(mark.get("cx")), float(mark.get("cy"))) == (
        left + 0.75 * width,
        top + 0.25 * height,
    )
    # A PNG's first pixel is stored as it is, under any filter. This one is in the blue west.
    data = base64.b64decode(image.get("{http://www.w3.org/1999/xlink}href").split(",")[1])
    _, red, _, blue = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :], 4)
    assert blue > 2 * red


def test_no_picture_replaces_a_map(periapse):
    periapse("ground", "Mun", "--terrain", "smooth", "-o", "ours.png")
    maps = folder(periapse, {"Mun_Height.png": (periapse.folder / "ours.png").read_bytes()})
    for command in (["ground", "Mun"], ["map", "traffic"], ["transfer", "Kerbin", "Duna"]):
        refusal = periapse.refusal(*command, "--terrain", maps, "-o", "maps/Mun_Height.png")
        assert "input" in refusal


DROP = """\
terrain = "../maps"
[[vessel]]
craft = "lander"
body = "Mun"
surface = { latitude = 10, longitude = 20, height = 20 }
"""


def test_a_scenario_names_its_ground_and_a_snapshot_keeps_it(periapse):
    folder(periapse, DUMP)
    scenario = f"{folder(periapse, {'drop.toml': DROP}, 'scenes')}/drop.toml"
    (whole,) = periapse.json("run", scenario, "--for", 40)["vessels"]
    (smooth,) = periapse.json("run", scenario, "--for", 40, "--terrain", "smooth")["vessels"]
    assert whole["altitude"] - smooth["altitude"] == pytest.approx(ramp(10, 20), abs=1)
    periapse("run", scenario, "--for", 1, "--save", "drop.snap")
    shutil.rmtree(periapse.folder / "maps")
    assert periapse.json("run", "drop.snap", "--for", 39)["vessels"] == [whole]
    assert re.search(r'drop.toml:1: .*"../maps" is not a folder', periapse.refusal("run", scenario))


def test_the_report_has_the_ground_under_the_plot_of_altitude(periapse):
    folder(periapse, DUMP)
    scenario = periapse.write("drop.toml", DROP.replace("../", "").replace("20 }", "1300 }"))
    periapse("run", scenario, "--for", 20, "-o", "drop.svg")

    def depth(fill):
        polygons = periapse.svg_elements("drop.svg", "polygon")
        points = next(it for it in polygons if it.get("fill") == fill).get("points").split()
        return float(points[-1].split(",")[1]) - float(points[0].split(",")[1])

    assert depth("#80705c") / depth("#4dd0ff") == pytest.approx(0.5, abs=0.01)


def test_a_sweep_may_vary_the_ground_but_its_journal_never_mixes_grounds(periapse):
    maps = folder(periapse, DUMP)
    scenario = periapse.write("drop.toml", DROP.replace('terrain = "../maps"', "duration = 40"))
    rows = periapse.json("sweep", scenario, "--vary", "terrain=smooth,maps")["rows"]
    assert rows[1]["altitude"] - rows[0]["altitude"] == pytest.approx(ramp(10, 20), abs=1)

    sweep = ["sweep", scenario, "--vary", "vessel.0.payload=0,1", "--journal", "kept.journal"]
    first = periapse.json(*sweep, "--terrain", maps)
    for other in ("smooth", "default", folder(periapse, {"Mun_Height.png": RAMP}, "taller")):
        assert "kept.journal" in periapse.refusal(*sweep, "--terrain", other)
    shutil.move(periapse.folder / maps, periapse.folder / "moved")
    assert periapse.json(*sweep, "--terrain", "moved") == first


def test_a_journal_of_the_first_release_goes_on_over_its_spheres(periapse):
    first = Path(__file__).parents[1] / "released/1.0"
    header = b"".join((first / "hopper.journal").read_bytes().splitlines(keepends=True)[:2])
    (periapse.folder / "old.journal").write_bytes(header)
    sweep = ["sweep", first / "hopper.craft", "--vary", "vessel.0.payload=0,100"]
    resumed = periapse(*sweep, "--journal", "old.journal", "--json")
    assert "keeps that ground" in resumed.stderr
    assert resumed.stdout == periapse(*sweep, "--terrain", "smooth", "--json").stdout


def test_real_maps_match_the_ground_under_landed_vessels(periapse, corpus):
    if not os.environ.get("PERIAPSE_MAPS"):
        pytest.skip("PERIAPSE_MAPS is not set")
    with (corpus / "truth/terrain-truth.tsv").open(encoding="utf-8") as file:
        truth = list(csv.DictReader(file, delimiter="\t"))
    errors = []
    for body in {row["body"] for row in truth}:
        rows = [row for row in truth if row["body"] == body]
        places = [(row["lat"], row["lon"]) for row in rows]
        points = ground(periapse, body, places, "--terrain", os.environ["PERIAPSE_MAPS"])
        for point, row in zip(points, rows, strict=True):
            errors.append(abs(point["height"] - float(row["terrain_altitude"])))
    assert statistics.median(errors) < 10
