"""The web page in a real browser."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from tests.export.conftest import HOSTILE, LINK, needs
from tlsdesk.domain.timeline.exports import ReportOptions

_OFFLINE = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1100,900"
)


@pytest.fixture
def browser(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    flags = [*_OFFLINE.split(), f"--user-data-dir={tmp_path / 'profile'}"]
    for flag in [*flags, "--host-resolver-rules=MAP * ~NOTFOUND", *["--no-sandbox"] * is_root]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, _Loopback(shutil.which("chromedriver"))) as driver:
        yield driver


class _Loopback(Service):
    """Selenium asks for "localhost", which may be an address that tests are not allowed."""

    @property
    def service_url(self):
        return f"http://127.0.0.1:{self.port}"


@needs("chromedriver")
def test_filter_evidence_and_chart_work_and_nothing_is_loaded(desk, awkward, browser, tmp_path):
    def find(selector):
        return browser.find_elements("css selector", selector)

    def shown():
        return [entry for entry in find("#timeline .entry") if entry.is_displayed()]

    desk.export(awkward, tmp_path / "a.html", ReportOptions(title=HOSTILE))
    browser.get((tmp_path / "a.html").as_uri())
    assert find("h1")[0].text == HOSTILE
    assert shown()[0].text.startswith(HOSTILE)
    assert (len(shown()), len(find("script")), find("img")) == (13, 1, [])

    translated, original = shown()[1], awkward.entries[2].citations[0].quote
    assert original not in translated.text
    translated.find_element("tag name", "summary").send_keys("\n")
    assert original in translated.text

    [italian] = find("#filter button[value=it]")
    italian.click()
    assert 0 < len(shown()) == int(italian.text.split()[-1]) < 13
    assert all("Italian" in entry.text for entry in shown())

    faded = find("svg .faded")
    assert len(faded) == 13 - len(shown())
    faded[-1].click()
    assert find(":target")[0].get_attribute("id") == faded[-1].get_attribute("data-date")
    assert len(shown()) == 13

    find("#timeline .cite")[2].send_keys("\n")
    assert find(":target a")[0].get_attribute("href") == LINK
    links = browser.execute_script("return [...document.links].map(a => a.getAttribute('href'))")
    assert all(link.startswith(("#source-", "https://")) for link in links)
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.get_log("browser") == []
