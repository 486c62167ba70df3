"""The web page on a phone, by touch alone."""

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect
from visitor import PHONE, command_json, visit


@pytest.fixture(scope="module")
def phone():
    with visit(PHONE) as visitor:
        yield visitor


def open_tab(phone, name):
    phone.page.locator("nav").get_by_role("button", name=name).tap()


def touch(phone, step, *points):
    fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
    phone.devtools.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": fingers})


def swipe(phone, starts, ends):
    touch(phone, "touchStart", *starts)
    touch(phone, "touchMove", *ends)
    touch(phone, "touchEnd")


def view_at_rest(phone, name):
    expect(phone["view"]).to_have_attribute("aria-busy", "false")
    with Image.open(phone.screenshot(name)) as picture:
        return picture.convert("L").crop((0, 450, 1170, 1200))


def test_each_panel_fits_upright_and_on_its_side(phone):
    phone.await_reports("Mun rocket")
    with phone.paused():
        for pose, width, height in (("side", 844, 390), ("upright", 390, 844)):
            phone.page.set_viewport_size({"width": width, "height": height})
            for tab in ("Stages", "Drag", "Controls", "Pilot"):
                open_tab(phone, tab)
                expect(phone[tab.lower()]).to_be_visible()
                assert phone.overlaps() == []
                if pose == "upright" or tab == "Controls":
                    view_at_rest(phone, f"phone-{pose}-{tab.lower()}")


def test_the_smallest_phones_fit_too(phone):
    with phone.paused():
        for width, height in ((667, 375), (640, 360), (320, 568), (390, 844)):
            phone.page.set_viewport_size({"width": width, "height": height})
            assert phone.overlaps() == []
            assert phone.page.evaluate("document.documentElement.scrollWidth") == width


def test_a_finger_turns_the_map_and_two_zoom_it(phone):
    phone["show-map"].tap()
    with phone.paused():
        first = view_at_rest(phone, "phone-map")
        swipe(phone, [(60, 300)], [(260, 300)])
        turned = view_at_rest(phone, "phone-map-turned")
        swipe(phone, [(40, 300), (340, 300)], [(170, 300), (210, 300)])
        pinched = view_at_rest(phone, "phone-map-pinched")
    assert ImageStat.Stat(ImageChops.difference(first, turned)).mean[0] > 3
    # The planet, which is all that is bright, has shrunk.
    assert ImageStat.Stat(pinched).mean[0] < ImageStat.Stat(turned).mean[0] / 2


def test_the_touch_controls_fly_it(phone, tmp_path):
    phone.open_example("two-stage")
    open_tab(phone, "Controls")
    phone["sas"].select_option(label="Hold steady")
    slider = phone["throttle"].bounding_box()
    phone["throttle"].tap(position={"x": slider["width"] - 2, "y": slider["height"] / 2})
    expect(phone["throttle-text"]).to_have_text("100%")
    phone["stage"].tap()
    expect(phone["vessel-summary"]).to_have_text("Kerbin, flying")
    phone.page.get_by_label("Warp more").tap()
    expect(phone["warp"]).to_have_text("2×")

    # Yawing right from the pad leans it to the east.
    button = phone.page.get_by_label("Yaw right").bounding_box()
    touch(phone, "touchStart", (button["x"] + 10, button["y"] + 10))
    phone.page.wait_for_timeout(2000)
    phone.await_frames()
    touch(phone, "touchEnd")
    with phone.paused():
        phone.screenshot("phone-flying")
        open_tab(phone, "Pilot")
        snapshot = phone.download("snapshot", tmp_path)
    pad = command_json(tmp_path, "run", "two-stage", "--for", 0)["vessels"][0]
    flown = command_json(tmp_path, "run", snapshot, "--for", 3)["vessels"][0]
    assert flown["longitude"] - pad["longitude"] > 5 * abs(flown["latitude"] - pad["latitude"])
    assert flown["longitude"] - pad["longitude"] > 1e-3  # degrees, which is 10 m
