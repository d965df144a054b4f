"""Debian's Chromium, the size of a small phone."""

import os
import shutil
import time

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.select import Select

from tests.support.waiting import wait_until

_QUIET = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking "
    "disable-component-update disable-sync no-proxy-server"
)
# What a screen reader or a thumb would stumble on.
_FAULTS = """
const seen = (each) => each.checkVisibility() && each.getBoundingClientRect().width > 1;
const controls = [...document.querySelectorAll("a, button, summary, select, textarea, input")];
const named = (each) => each.labels?.[0]?.textContent.trim() || each.textContent.trim();
return [
  ...(document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : []),
  ...controls.filter(seen).filter((each) => !named(each))
    .map((each) => "no name: " + each.outerHTML),
  ...controls.filter(seen).filter((each) => each.getBoundingClientRect().height < 43)
    .map((each) => "too small: " + each.outerHTML),
  ...[...document.querySelectorAll("nav a, dt")].filter(seen)
    .filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => "cut: " + each.outerHTML),
];
"""


class Browser(webdriver.Chrome):
    _tapped = 0.0

    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in _QUIET.split() + ["no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(f"--{flag}")
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        size = {"width": 360, "height": 740, "pixelRatio": 1}
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": size})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        super().__init__(options, webdriver.ChromeService(shutil.which("chromedriver")))

    @property
    def text(self):
        return self.execute_script("return document.body.innerText")

    @property
    def faults(self):
        return self.execute_script(_FAULTS)

    def sees(self, words):
        wait_until(lambda: words.casefold() in self.text.casefold(), f"{words!r} on a phone")

    def _with(self, path, act):
        """A live part of the page may be replaced between finding something and using it."""

        def attempt():
            try:
                act(self.find_element("xpath", path))
            except WebDriverException:
                return False
            return True

        wait_until(attempt, path)

    def _field(self, label):
        return f'//label[starts-with(normalize-space(), "{label}")]/*[@name]'

    def fill(self, label, words):
        self._with(self._field(label), lambda field: (field.clear(), field.send_keys(words)))

    def choose(self, label, option):
        self._with(self._field(label), lambda field: Select(field).select_by_visible_text(option))

    def value(self, label):
        return self.find_element("xpath", self._field(label)).get_property("value")

    def tap(self, label):
        def click(control):
            self.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
            time.sleep(max(self._tapped + 0.55 - time.monotonic(), 0))  # or it is a double tap
            control.click()
            self._tapped = time.monotonic()

        self._with(f'(//button|//a|//summary)[starts-with(normalize-space(), "{label}")]', click)
        wait_until(lambda: not self.find_elements("css selector", "[aria-busy]"), "an answer")

    def double_tap(self, label):
        button = self.find_element("xpath", f'//button[starts-with(normalize-space(), "{label}")]')
        self.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
        time.sleep(max(self._tapped + 0.55 - time.monotonic(), 0))
        ActionChains(self, duration=0).move_to_element(button).click().pause(0.15).click().perform()
        self._tapped = time.monotonic()

    def go_offline(self, offline):
        self.set_network_conditions(offline=offline, latency=0, throughput=-1)
