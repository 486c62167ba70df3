"""What the site holds, and what it says when it cannot start."""

import gzip
import subprocess

import browser
import pytest
from playwright.sync_api import expect
from visitor import SITE

SHORTCOMINGS = {
    "no WebGL 2": "HTMLCanvasElement.prototype.getContext = () => null",
    "lacks WebAssembly with SIMD": "WebAssembly.validate = () => false",
    "not enough memory": "WebAssembly.instantiate = async () => { throw new RangeError() }",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run(
        ["cmake", "--install", SITE, "--component", "web", "--prefix", folder], check=True
    )
    return folder


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as opened:
        yield opened


@pytest.fixture
def page(chromium):
    with chromium.new_context() as context:
        yield context.new_page()


def test_the_site_is_under_8_mb_compressed_and_has_its_notices(site):
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in site.iterdir()) < 8e6
    notices = (site / "notices.txt").read_text(encoding="utf-8")
    for name in ("bullet", "imgui", "freetype", "zstd", "fonts-roboto-unhinted", "Apache-2.0"):
        assert f"== {name} ==" in notices


def test_the_installed_site_starts_and_shows_its_progress(site, page):
    page.add_init_script(
        """window.shares = [];
        new MutationObserver(() => shares.push(document.getElementById("progress")?.value))
          .observe(document, { subtree: true, attributeFilter: ["value"] });"""
    )
    with browser.serve(site) as address:
        page.goto(address)
        expect(page.locator("#stages")).to_have_attribute("aria-busy", "false")
        expect(page.locator("#stage-rows tr")).to_have_count(4)
    shares = page.evaluate("shares")
    assert len(set(shares)) > 2
    assert shares == sorted(shares)
    assert 0.9 in shares  # which is all of the module


def test_its_policy_keeps_it_from_any_other_server(site, page):
    page.add_init_script(SHORTCOMINGS["no WebGL 2"])  # so that it does no more
    with browser.serve(site) as address, browser.serve(site) as other:
        page.goto(address)
        broken = page.evaluate(
            """(address) => new Promise((resolve) => {
              addEventListener("securitypolicyviolation", (it) => resolve(it.effectiveDirective));
              fetch(address, { mode: "no-cors" }).then(() => resolve("nothing"), () => {});
            })""",
            other,
        )
    assert broken == "connect-src"


@pytest.mark.parametrize("message", SHORTCOMINGS)
def test_it_says_what_the_browser_lacks(site, page, message):
    page.add_init_script(SHORTCOMINGS[message])
    with browser.serve(site) as address:
        page.goto(address)
        expect(page.locator("#progress-text")).to_contain_text(message)


def test_opened_as_a_file_it_says_what_to_do(site, page):
    page.goto((site / "index.html").as_uri())
    expect(page.locator("#progress-text")).to_contain_text("python3 -m http.server")
