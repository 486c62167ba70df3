"""Uses the web page as a visitor would, and the native command to check it by."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import browser
import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
SITE = ROOT / "build/web"
SCREENSHOTS = ROOT / "build/web-screenshots"

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
PATIENCE = 240_000  # ms; WebGL in software is slow

expect.set_options(timeout=PATIENCE)


def command(folder, *words, status=0):
    done = subprocess.run(
        [ROOT / "build/release/periapse", *map(str, words)],
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stderr
    return done


def command_json(folder, *words):
    return json.loads(command(folder, *words, "--json").stdout)


def real_file(name):
    if not os.environ.get("PERIAPSE_CORPUS"):
        pytest.skip("PERIAPSE_CORPUS is not set")
    return Path(os.environ["PERIAPSE_CORPUS"]) / name


class Visitor:
    def __init__(self, page):
        self.page = page
        self.requests = []
        self.errors = []
        self.devtools = page.context.new_cdp_session(page)
        page.set_default_timeout(PATIENCE)
        page.context.on("request", lambda request: self.requests.append(request))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._hear)

    def _hear(self, message):
        if message.type == "error" or "INVALID" in message.text:  # WebGL's errors are warnings
            self.errors.append(message.text)

    def __getitem__(self, identifier):
        return self.page.locator("#" + identifier)

    def drop(self, path):
        """Drag a file from the desktop, as far as the browser can tell."""
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            self.devtools.send(
                "Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": data}
            )

    def open_example(self, name):
        self["examples"].select_option(name)

    def await_reports(self, name):
        expect(self["vessel-name"]).to_have_text(name)
        for section in ("stages", "drag"):
            expect(self[section]).to_have_attribute("aria-busy", "false")

    def await_frames(self, count=3):
        """Wait until the viewer has drawn, and so has read all the input before now."""
        self.page.evaluate(
            """(count) => new Promise((resolve) => {
              const gl = document.getElementById("view").getContext("webgl2");
              gl.clearColor = (...colour) => {
                if (--count === 0) resolve(delete gl.clearColor);
                WebGL2RenderingContext.prototype.clearColor.apply(gl, colour);
              };
            })""",
            count,
        )

    def figures(self, selector):
        """Return the exact values behind the figures that are shown."""
        found = self.page.locator(selector + " data")
        return found.evaluate_all("(all) => all.map((data) => Number(data.value))")

    def download(self, identifier, folder):
        with self.page.expect_download() as download:
            self[identifier].click()
        path = folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    @contextmanager
    def paused(self):
        """Wait for the picture to come to rest."""
        self["pause"].click()
        expect(self["pause"]).to_have_attribute("aria-pressed", "true")
        expect(self["view"]).to_have_attribute("aria-busy", "false")
        yield
        self["pause"].click()
        expect(self["pause"]).to_have_attribute("aria-pressed", "false")

    def screenshot(self, name):
        SCREENSHOTS.mkdir(exist_ok=True)
        path = SCREENSHOTS / f"{name}.png"
        self.page.screenshot(path=path)
        return path

    def overlaps(self):
        """Return the visible panels that overlap, or that reach beyond the window."""
        return self.page.evaluate(
            """() => {
              const boxes = [...document.querySelectorAll("header, #toolbar, main, aside, nav")]
                .filter((node) => node.checkVisibility())
                .map((node) => [node, node.getBoundingClientRect()]);
              const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
                                     Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
              return boxes.filter(([node, box]) => box.right > innerWidth + 1 ||
                  box.bottom > innerHeight + 1 || node.scrollWidth > node.clientWidth ||
                  boxes.some(([other, its]) => other !== node && meet(box, its)))
                .map(([node]) => node.id || node.tagName);
            }"""
        )


@contextmanager
def visit(screen, script=""):
    """Open the page from a folder below the server's root, and at the end check its conduct."""
    with browser.serve(SITE.parent) as root, browser.chromium() as chromium:
        address = f"{root}{SITE.name}/"
        visitor = Visitor(chromium.new_context(**screen).new_page())
        visitor.page.add_init_script(script)
        visitor.page.goto(address)
        expect(visitor["curtain"]).to_be_hidden()
        yield visitor
        assert visitor.errors == []
        for request in visitor.requests:
            assert request.method == "GET"
            assert request.url.startswith((address, "blob:" + root))
            assert "?" not in request.url
