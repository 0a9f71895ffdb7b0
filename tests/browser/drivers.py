"""Firefox and WebKit under Selenium, since Playwright drives only builds of its own."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By

from tests.serving import program, until

QUIET_FIREFOX = {
    "app.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en")
    options.set_preference("ui.prefersReducedMotion", 1)
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def virtual_screen():
    """Its DISPLAY. WebKit has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    installed = [str(found) for found in Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser", *installed)
    options.add_argument("--automation")
    with virtual_screen() as display:
        env = os.environ | {"DISPLAY": display, "LIBGL_ALWAYS_SOFTWARE": "1", "LANG": "C.UTF-8"}
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(path, env=env)) as driver:
            yield driver


@pytest.fixture(scope="module", params=[firefox, webkit])
def other_browser(request):
    with request.param() as driver:
        driver.set_window_size(1100, 800)
        yield driver


def awaited(driver, selector):
    """The first element that matches, once one does."""
    return until(lambda: driver.find_elements(By.CSS_SELECTOR, selector))[0]


def play_to_the_end(driver):
    """Clicks the first legal move at each turn. Returns the result's panel."""
    for _ in range(2000):
        control = awaited(driver, "[data-move], [data-result]")
        try:
            if control.get_dom_attribute("data-result") is not None:
                return control
            control.click()
        except (StaleElementReferenceException, ElementClickInterceptedException):
            pass  # The table was drawn anew, or a card flew past, between finding and clicking.
    raise AssertionError("the game did not end")
