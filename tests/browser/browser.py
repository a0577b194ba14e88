"""A headless browser, and the base of the tests that use one.

They run in Chromium. With STRATA_BROWSER=firefox they run in Firefox, whose driver gives no log of the
console or the network.
"""
import csv
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

DATA = Path(__file__).resolve().parents[2] / "data"
IN_FIREFOX = os.environ.get("STRATA_BROWSER") == "firefox"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
BROWSER = shutil.which("firefox") if IN_FIREFOX else CHROMIUM
DRIVER = shutil.which("geckodriver" if IN_FIREFOX else "chromedriver")

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service as ChromeService
    from selenium.webdriver.common.keys import Keys
    from selenium.webdriver.firefox.service import Service as FirefoxService
    from selenium.webdriver.support.wait import WebDriverWait
except ImportError:
    DRIVER = None


def start_browser(work: Path) -> Any:
    """Its downloads go to the folder `downloads`."""
    downloads = str(work / "downloads")
    if IN_FIREFOX:
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", downloads)
        options.set_preference("browser.download.viewableInternally.enabledTypes", "")
        service = FirefoxService(DRIVER, log_path=os.devnull)
        return webdriver.Firefox(service=service, options=options)
    options = webdriver.ChromeOptions()
    options.binary_location = BROWSER
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage",
                 f"user-data-dir={work / 'profile'}"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:  # Its sandbox refuses to start as root.
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    options.add_experimental_option("prefs", {
        "download.default_directory": downloads,
        "profile.default_content_setting_values.automatic_downloads": 1})
    return webdriver.Chrome(service=ChromeService(DRIVER), options=options)


class BrowserTest(unittest.TestCase):
    """Fails on any message in the console, and on any request but for the page itself."""

    program: str
    work: Path
    browser: Any

    @classmethod
    def strata(cls, *arguments: object) -> str:
        command = [cls.program, *map(str, arguments)]
        return subprocess.run(command, cwd=cls.work, check=True, capture_output=True, text=True).stdout

    @classmethod
    def rows(cls, name: str) -> list[dict[str, str]]:
        with open(cls.work / name) as table:
            return list(csv.DictReader(table, delimiter="\t"))

    @classmethod
    def setUpClass(cls) -> None:
        cls.work = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = start_browser(cls.work)
        cls.addClassCleanup(cls.browser.quit)

    def logs(self, kind: str) -> list[dict[str, str]]:
        return [] if IN_FIREFOX else list(self.browser.get_log(kind))

    def setUp(self) -> None:
        self.browser.set_window_size(1200, 900)
        self.browser.get("about:blank")
        for kind in ["browser", "performance"]:  # Whatever the browser's own start page did.
            self.logs(kind)
        self.opened: set[str] = set()

    def tearDown(self) -> None:
        self.assertEqual(self.logs("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.logs("performance")]
        requested = {event["params"]["request"]["url"] for event in events
                     if event["method"] == "Network.requestWillBeSent"}
        self.assertLessEqual({url for url in requested if not url.startswith("data:")}, self.opened)

    def until(self, condition: Any, message: str) -> None:
        WebDriverWait(self.browser, 30, 0.02).until(lambda _: condition(), message)

    def open(self, name: str, fragment: str = "") -> None:
        address = (self.work / name).as_uri()
        self.opened.add(address)
        self.browser.get("about:blank")
        self.browser.get(address + fragment)
        self.until(lambda: self.all("h2, :root:not(html)"), name)

    def all(self, selector: str) -> list[Any]:
        return list(self.browser.find_elements("css selector", selector))

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((found) => found.textContent)"
        return list(self.browser.execute_script(script, selector))

    def cells(self, selector: str) -> list[list[str]]:
        rows = "[...document.querySelectorAll(arguments[0] + ' tbody tr')]"
        script = f"return {rows}.map((row) => [...row.cells].map((cell) => cell.textContent))"
        return list(self.browser.execute_script(script, selector))

    def expect(self, heading: str) -> None:
        self.until(lambda: heading in self.texts("h2")[0], heading)

    def actions(self, target: Any = None) -> Any:
        """With the pointer in the middle of `target`, if there is one."""
        chain = webdriver.ActionChains(self.browser, duration=0)
        if target is None:
            return chain
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
        return chain.move_to_element(target)

    def press(self, key: str) -> None:
        self.actions().send_keys(getattr(Keys, key)).perform()

    def tab_to(self, selector: str) -> None:
        for _ in range(80):
            self.press("TAB")
            if self.browser.execute_script("return document.activeElement.matches(arguments[0])", selector):
                return
        self.fail(f"the tab key does not reach {selector}")

    def download(self, button: Any, name: str) -> str:
        """Gives the file's path within the work folder."""
        file = self.work / "downloads" / name
        file.unlink(missing_ok=True)
        self.actions(button).click().perform()
        self.until(lambda: file.exists() and file.stat().st_size > 0, name)
        return f"downloads/{name}"
