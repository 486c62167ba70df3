"""The web page as it runs on a graphics card: with smoothed edges, and at many frames a second."""

import pytest
from PIL import Image
from playwright.sync_api import expect
from visitor import LAPTOP, ROOT, command_json, visit

# Hides the software's name, and shades no scene unless a test asks for it.
FAST_CARD = """{
  const gl = WebGL2RenderingContext.prototype;
  const { getParameter } = gl;
  gl.getParameter = function (name) {
    return name === 0x9246 ? "A graphics card" : getParameter.call(this, name);
  };
  for (const name of ["clear", "blitFramebuffer", "drawArrays", "drawArraysInstanced",
                      "drawElements", "drawElementsInstanced"]) {
    const draw = gl[name];
    gl[name] = function (...values) { if (window.draws) draw.apply(this, values); };
  }
}"""


@pytest.fixture(scope="module")
def laptop():
    with visit(LAPTOP, FAST_CARD) as visitor:
        yield visitor


def test_a_file_that_outgrows_the_memory_is_refused_and_the_flight_goes_on(laptop, tmp_path):
    rows = "".join(f"{i},Kerbin,9e5,0,0,0,2000,0\n" for i in range(1_500_000))
    (tmp_path / "swarm.csv").write_text("name,body,x,y,z,vx,vy,vz\n" + rows)
    restore = laptop.page.evaluate_handle(
        """() => {
          const memory = WebAssembly.Memory.prototype;
          const { grow } = memory;
          let pages = 256;  // 16 MiB more, for the ground
          memory.grow = function (more) {
            if (more > pages) throw new RangeError();
            pages -= more;
            return grow.call(this, more);
          };
          return () => { memory.grow = grow; };
        }"""
    )
    laptop.drop(tmp_path / "swarm.csv")
    expect(laptop["alert-text"]).to_contain_text("not enough memory")
    restore.evaluate("(restore) => restore()")
    laptop.await_frames()
    laptop.await_reports("Mun rocket")
    laptop["dismiss"].click()


def test_the_pilot_flies_to_the_mun_and_back_and_coasts_on_the_map(laptop, tmp_path):
    laptop["trip"].select_option(label="To Mun and back")
    laptop["fly"].click()
    expect(laptop["show-map"]).to_have_attribute("aria-pressed", "true")
    expect(laptop["verdict"]).to_contain_text("Mission ")
    assert "accomplished" in laptop["verdict"].text_content()
    expect(laptop["show-flight"]).to_have_attribute("aria-pressed", "true")
    snapshot = laptop.download("snapshot", tmp_path)
    pod = command_json(tmp_path, "run", snapshot, "--for", 0)["vessels"][0]
    assert pod["body"] == "Kerbin"
    assert pod["situation"] in ("landed", "splashed")
    laptop["report"].click()
    assert "Mun" in laptop.download("picture-download", tmp_path).read_text(encoding="utf-8")
    laptop.screenshot("laptop-report-mun")
    laptop["picture-close"].click()


def test_every_example_opens_with_its_stages(laptop, tmp_path):
    options = laptop["examples"].locator("optgroup option")
    names = options.evaluate_all("(all) => all.map((option) => option.value)")
    assert len(names) > 5
    for name in names:
        laptop.open_example(name)
        vessels = command_json(tmp_path, "inspect", name)["vessels"]
        shown = laptop["vessel-name"].text_content()
        laptop.await_reports(shown)
        parts = len(next(vessel for vessel in vessels if vessel["name"] == shown)["parts"])
        summary = laptop["stages-summary"].text_content()
        assert summary.startswith(f"{parts} parts") if parts else summary == ""
        assert laptop["alert"].is_hidden()


def trips_of(visitor):
    return visitor["trip"].locator("option").all_text_contents()


def test_only_trips_that_can_be_attempted_are_offered(laptop):
    laptop.open_example("two-stage")
    laptop.await_reports("Two-stage rocket")
    assert "To orbit Jool" in trips_of(laptop)
    assert "To land on Jool" not in trips_of(laptop)  # it has no ground
    laptop.drop(ROOT / "data/craft/rover.toml")
    expect(laptop["verdict"]).to_contain_text("W and S drive it")
    assert laptop["fly"].is_disabled()


def test_a_docking_that_was_taken_over_can_be_flown_on(laptop):
    laptop.open_example("rendezvous")
    laptop.page.get_by_role("button", name="Take over").click()
    expect(laptop["trip"].locator("option:checked")).to_have_text("Dock with Station")
    laptop["fly"].click()
    expect(laptop["verdict"]).to_contain_text("Mission ")
    assert "accomplished" in laptop["verdict"].text_content()


def test_a_restart_keeps_the_trip_and_another_file_drops_the_quicksave(laptop):
    laptop.open_example("two-stage")
    laptop.await_reports("Two-stage rocket")
    laptop["trip"].select_option(label="To orbit Mun")
    laptop["restart"].click()
    expect(laptop["trip"].locator("option:checked")).to_have_text("To orbit Mun")
    laptop.page.keyboard.press("F5")
    laptop.await_frames()
    laptop.open_example("mun-rocket")
    laptop.page.keyboard.press("F9")
    laptop.await_frames()
    assert laptop["vessel-name"].text_content() == "Mun rocket"


def test_the_keys_fly_after_a_picture_is_closed(laptop):
    laptop.open_example("two-stage")
    laptop.await_reports("Two-stage rocket")
    laptop["craft-picture"].click()
    laptop.page.keyboard.press("Escape")
    expect(laptop["view"]).to_be_focused()


def test_a_flow_out_of_range_names_its_field(laptop):
    for attack, note in (("200", "Attack, °: "), ("0", "In this air")):
        laptop["attack"].fill(attack)
        laptop["attack"].blur()
        expect(laptop["drag-note"]).to_contain_text(note)


def test_the_mouse_works_the_viewers_own_menu_bar(laptop):
    laptop.open_example("two-stage")
    laptop.await_frames()
    laptop.page.mouse.click(1151, 62)  # its button for more warp
    expect(laptop["warp"]).to_have_text("2×")


def test_a_multisampled_scene_reaches_the_canvas(laptop):
    laptop.open_example("mun-rocket")
    with laptop.paused():
        laptop.page.evaluate("window.draws = true")
        laptop.page.mouse.move(900, 400)
        laptop.await_frames(1)
        laptop.page.evaluate("window.draws = false")
        with Image.open(laptop.screenshot("laptop-smoothed")) as picture:
            red, _, blue = picture.getpixel((1200, 200))[:3]
    assert blue > max(red, 150)
