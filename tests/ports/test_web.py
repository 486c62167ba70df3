"""The web page on a laptop, against the native command."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect
from visitor import LAPTOP, ROOT, command, command_json, real_file, visit

TWO_STAGE = ROOT / "data/craft/two-stage.toml"
STAGE_COLUMNS = [
    "delta_v_vacuum",
    "delta_v_sea_level",
    "thrust_to_weight_vacuum",
    "thrust_to_weight_sea_level",
    "burn_time_vacuum",
]
# Each craft is a function, so that a missing corpus skips only its own cases.
CRAFT = {
    "Two-stage rocket": lambda: TWO_STAGE,
    "Kerbal X": lambda: real_file("game/Ships/VAB/Kerbal X.craft"),
}
BAD_FILES = {
    "short position.craft": b"ship = x\nPART\n{\n part = mk1pod_1\n pos = 1,2\n}\n",
    "<b>残缺.sfs": b"GAME\n{\n FLIGHTSTATE\n {\n",
    "typo.toml": b'format = 1\n[[part]]\ntype = "mk1pod_v3"\n',
    "empty.craft": b"",
    "holiday.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
}


@pytest.fixture(scope="module")
def laptop():
    with visit(LAPTOP) as visitor:
        yield visitor


def stage_figures(vessel):
    burns = [stage for stage in vessel["stages"] if stage["delta_v_vacuum"] > 0]
    return [stage[column] for stage in burns for column in STAGE_COLUMNS]


def test_a_rocket_stands_under_a_blue_sky_before_any_click(laptop):
    laptop.await_reports("Mun rocket")
    with laptop.paused(), Image.open(laptop.screenshot("laptop-first")) as picture:
        red, _, blue = picture.getpixel((1200, 200))[:3]
        assert blue > 150
        assert blue > red
    assert laptop.overlaps() == []


@pytest.mark.parametrize("name", CRAFT)
def test_a_dropped_craft_has_the_commands_stages_and_drag(laptop, tmp_path, name):
    craft = CRAFT[name]()
    laptop.drop(craft)
    laptop.await_reports(name)
    (vessel,) = command_json(tmp_path, "inspect", craft)["vessels"]
    assert laptop.figures("#stage-rows") == stage_figures(vessel)

    laptop["attack"].fill("4")
    laptop["attack"].blur()
    laptop.await_reports(name)
    flow = ["--speed", 300, "--altitude", "5km", "--aoa", 4]
    drag = command_json(tmp_path, "drag", craft, *flow, "-o", "native.svg")
    assert laptop.figures("#drag-summary") == pytest.approx([drag["drag"]], rel=1e-12)
    causes = sorted((cause["drag"] for cause in drag["causes"]), reverse=True)
    assert laptop.figures("#causes") == pytest.approx(causes[:8], rel=1e-12)

    laptop["drag-picture"].click()
    picture = laptop.download("picture-download", tmp_path)
    laptop["picture-close"].click()
    assert words_in(picture) == words_in(tmp_path / "native.svg")


def words_in(svg):
    return [text.text for text in ElementTree.parse(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("name", CRAFT)
def test_the_button_flies_a_dropped_craft_to_orbit(laptop, tmp_path, name):
    laptop.drop(CRAFT[name]())
    laptop.await_reports(name)
    laptop["fly"].click()
    expect(laptop["verdict"]).to_contain_text("Mission ")
    expect(laptop["verdict"]).to_contain_text(
        "Mission accomplished. The pilot is in orbit", timeout=1
    )
    with laptop.paused():
        laptop.screenshot(f"laptop-orbit-{name}")
        snapshot = laptop.download("snapshot", tmp_path)
        laptop["report"].click()
        report = laptop.download("picture-download", tmp_path)
        laptop.screenshot(f"laptop-report-{name}")
        laptop["picture-close"].click()

    orbit = command_json(tmp_path, "predict", snapshot)["vessels"][0]["patches"][0]
    low, high = orbit["periapsis_altitude"] / 1000, orbit["apoapsis_altitude"] / 1000
    assert 75 < low < high < 85
    assert f"Kerbin, {low:.1f} km by {high:.1f} km" in laptop["verdict"].text_content()
    assert name in words_in(report)
    assert any("accomplished" in words for words in words_in(report))


def test_a_save_opens_on_the_map_and_offers_its_vessels(laptop, tmp_path):
    save = real_file("saves/1.7.0-vieri-stations.sfs")
    vessels = command_json(tmp_path, "inspect", save)["vessels"]
    laptop.drop(save)
    expect(laptop["vessels"].locator("option")).to_have_count(len(vessels))
    expect(laptop["show-map"]).to_have_attribute("aria-pressed", "true")
    vessel = max(vessels, key=lambda each: len(stage_figures(each)))
    laptop["vessels"].select_option(str(vessel["id"]))
    laptop.await_reports(vessel["name"])
    assert laptop.figures("#stage-rows") == stage_figures(vessel)
    with laptop.paused():
        laptop.screenshot("laptop-save")


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_the_commands_message_and_nothing_is_lost(laptop, tmp_path, name):
    (tmp_path / name).write_bytes(BAD_FILES[name])
    message = command(tmp_path, "inspect", name, status=2).stderr
    before = laptop["vessel-name"].text_content()
    laptop.drop(tmp_path / name)
    expect(laptop["alert-text"]).to_contain_text(name)
    assert f"error: {laptop['alert-text'].text_content()}\n" == message
    laptop["restart"].click()
    expect(laptop["alert"]).to_be_hidden()
    laptop.await_reports(before)


def test_a_file_past_the_limit_is_refused(laptop, tmp_path):
    with (tmp_path / "huge.sfs").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    laptop.drop(tmp_path / "huge.sfs")
    expect(laptop["alert-text"]).to_contain_text("huge.sfs: the page opens files of up to 64 MiB")


def test_names_stay_text_and_warnings_are_shown(laptop, tmp_path):
    name = "ქართ Ракета 月球 <img src=x onerror=alert(1)> %s ##"
    (tmp_path / "月 <i>.craft").write_text(
        f"ship = {name}\nPART\n{{\npart = mk1pod.v2_1\npos = 0,2,0\nrot = 0,0,0,1\n"
        "link = </svg><script>_2\n}\n"
        "PART\n{\npart = </svg><script>_2\npos = 0,1,0\nrot = 0,0,0,1\n}\n",
        encoding="utf-8",
    )
    native = command(tmp_path, "inspect", "月 <i>.craft").stderr.splitlines()
    markup = laptop.page.locator("img, script, svg, i")
    before = markup.count()
    with laptop.page.expect_file_chooser() as chooser:
        laptop["open"].click()
    chooser.value.set_files(tmp_path / "月 <i>.craft")
    laptop.await_reports(name)
    shown = laptop["warning-list"].locator("li").all_text_contents()
    assert [f"warning: {text}" for text in shown] == native != []
    assert markup.count() == before
    with laptop.paused():
        laptop.screenshot("laptop-names")
    laptop["drag-picture"].click()
    assert name in words_in(laptop.download("picture-download", tmp_path))
    laptop["picture-close"].click()


def test_the_keys_fly_it(laptop, tmp_path):
    laptop.open_example("two-stage")
    laptop.await_reports("Two-stage rocket")
    keyboard = laptop.page.keyboard
    laptop["restart"].click()  # and Space must then stage, and not press this again
    for key in ("t", "z", "Space"):
        keyboard.press(key)
    expect(laptop["vessel-summary"]).to_have_text("Kerbin, flying")
    expect(laptop["sas"]).to_have_value("0")

    keyboard.press("Control+x")  # the browser's own
    laptop.await_frames()
    assert laptop["throttle"].input_value() == "100"
    keyboard.down("c")
    expect(laptop["throttle"]).not_to_have_value("100")
    keyboard.up("c")
    keyboard.press("m")
    expect(laptop["show-map"]).to_have_attribute("aria-pressed", "true")
    keyboard.press("F5")  # a quicksave, and no reload
    laptop.await_frames()
    throttle = laptop["throttle"].input_value()
    keyboard.press("z")
    expect(laptop["throttle"]).to_have_value("100")
    keyboard.press("F9")
    expect(laptop["throttle"]).to_have_value(throttle)
    keyboard.press("Tab")
    expect(laptop["show-flight"]).to_be_focused()


def test_every_control_has_a_name(laptop):
    nodes = laptop.devtools.send("Accessibility.getFullAXTree")["nodes"]
    roles = {"button", "combobox", "spinbutton", "slider", "link", "application"}
    names = [node["name"]["value"] for node in nodes if node.get("role", {}).get("value") in roles]
    assert len(names) > 12
    assert "" not in names


def test_the_flight_outlives_a_lost_context(laptop):
    laptop.open_example("aeroplane")
    expect(laptop["trip"].locator("option").first).to_have_text("Take off and cruise")
    extension = laptop["view"].evaluate_handle(
        "(view) => view.getContext('webgl2').getExtension('WEBGL_lose_context')"
    )
    extension.evaluate("(extension) => extension.loseContext()")
    expect(laptop["alert-text"]).to_contain_text("taken the graphics away")
    extension.evaluate("(extension) => extension.restoreContext()")
    expect(laptop["alert"]).to_be_hidden()
    with laptop.paused(), Image.open(laptop.screenshot("laptop-restored")) as picture:
        assert picture.getpixel((1200, 200))[2] > 150
    # WebGL warns as the lost context's objects are freed.
    laptop.errors[:] = [
        error for error in laptop.errors if "INVALID_OPERATION: delete" not in error
    ]
