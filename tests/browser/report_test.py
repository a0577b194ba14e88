"""Opens reports and figures in headless Chromium, from files, and uses them as a reader would.

Usage: report_test.py PROGRAM. Without Chromium, its driver or Selenium it is skipped, unless
STRATA_BROWSER is `required`.
"""
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

SKIPPED = 77
DATA = Path(__file__).resolve().parents[2] / "data"
MARKUP = '</script><b>&"<!--{{data}}'
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.keys import Keys
    from selenium.webdriver.support.wait import WebDriverWait
except ImportError:
    DRIVER = None

# The pairs of texts in one figure that overlap, as the browser has set them. A box holds a whole line, of
# which the letters fill about two thirds.
OVERLAPS = """
  const found = [];
  for (const figure of document.querySelectorAll("svg")) {
    const boxes = [...figure.querySelectorAll("text")].map((text) => {
      const box = text.getBoundingClientRect();
      const [x, y] = Math.abs(text.getCTM().b) > 0.1 ? [box.width / 6, 0] : [0, box.height / 6];
      return [box.left + x, box.top + y, box.right - x, box.bottom - y, text.textContent];
    });
    boxes.forEach((a, i) => boxes.slice(0, i).forEach((b) => {
      if (a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]) found.push([a[4], b[4]]);
    }));
  }
  return found;
"""


def start_browser(profile: Path) -> Any:
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage", "window-size=1200,900",
                 f"user-data-dir={profile}"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:  # Its sandbox refuses to start as root.
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(DRIVER), options=options)


class ReportTest(unittest.TestCase):
    program: str
    work: Path
    browser: Any
    clusters: dict[str, dict[str, str]]

    @classmethod
    def strata(cls, *arguments: object) -> None:
        subprocess.run([cls.program, *map(str, arguments), "--quiet"], cwd=cls.work, check=True)

    @classmethod
    def setUpClass(cls) -> None:
        cls.work = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.strata("detect", DATA / "motifs.tsv", "-o", "out")
        with open(cls.work / "out/clusters.tsv") as table:
            cls.clusters = {row["cluster"]: row for row in csv.DictReader(table, delimiter="\t")}
        shutil.copy(cls.work / "out/report.html", cls.work / "alone.html")
        cls.browser = start_browser(cls.work / "profile")
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self) -> None:
        self.browser.get("about:blank")
        for log in ["browser", "performance"]:  # Whatever the browser's own start page did.
            self.browser.get_log(log)
        self.opened: set[str] = set()

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        requested = {event["params"]["request"]["url"] for event in events
                     if event["method"] == "Network.requestWillBeSent"}
        self.assertEqual({url for url in requested if not url.startswith("data:")}, self.opened)

    def open(self, name: str, fragment: str = "") -> None:
        address = (self.work / name).as_uri()
        self.opened.add(address)
        self.browser.get(address + fragment)

    def all(self, selector: str) -> list[Any]:
        return list(self.browser.find_elements("css selector", selector))

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((found) => found.textContent)"
        return list(self.browser.execute_script(script, selector))

    def expect(self, heading: str) -> None:
        WebDriverWait(self.browser, 20, 0.02).until(lambda _: self.texts("h2") == [heading], heading)

    def press(self, key: str) -> None:
        webdriver.ActionChains(self.browser, duration=0).send_keys(key).perform()

    def tab_to(self, selector: str) -> None:
        for _ in range(10):
            self.press(Keys.TAB)
            if self.browser.execute_script("return document.activeElement.matches(arguments[0])", selector):
                return
        self.fail(f"the tab key does not reach {selector}")

    def check_summary(self, name: str) -> None:
        columns = ["subg.order", "subg.size", "lcc.order", "lcc.size"]
        expected = [f"{int(self.clusters[name][column]):,}" for column in columns]
        self.assertEqual(self.texts("#summary td")[:4], expected)

    def test_a_spectral_split_shows_its_dimension_and_k(self) -> None:
        self.strata("detect", DATA / "motifs.tsv", "-o", "spectral", "--dim", 6)
        self.open("spectral/report.html")
        self.all('#icicle a[href="#c2"]')[0].click()
        self.expect("c2, at level 1")
        self.assertIn("d = 3", self.texts("#scree text"))
        self.assertIn("k = 3", self.texts("#silhouette text"))

    def test_mouse_drills_down_to_level_2(self) -> None:
        self.open("alone.html")
        self.assertEqual(self.texts("#counts dd"), ["900", "19,382", "2", str(len(self.clusters) - 1)])
        self.assertEqual(self.texts("#children a"), ["c1", "c2", "c3", "c4", "c5", "c6"])
        self.assertEqual(self.browser.execute_script(OVERLAPS), [])

        self.all('#icicle a[href="#c2"]')[0].click()
        self.expect("c2, at level 1")
        self.check_summary("c2")
        self.assertIn("Leiden", self.texts("#choices > p")[0])
        self.assertEqual(set(self.texts("#heat-map a")), {"c2.1", "c2.2", "c2.3"})
        top = json.loads((self.work / "out/motifs.json").read_text())["comparisons"][0]
        motif = next(motif for motif in top["motifs"] if "c2" in motif["members"])
        self.assertEqual([float(text) for text in self.texts("#own-motif td:not(.rho)")],
                         [float(f"{cell:.2g}") for row in motif["B"] for cell in row])
        self.assertEqual(self.texts("#own-motif .rho"), [f"{share:.0%}" for share in motif["rho"]])

        self.all('#children a[href="#c2.3"]')[0].click()
        self.expect("c2.3, at level 2")
        self.check_summary("c2.3")
        self.assertIn("Nothing was found", self.texts("#leaf p")[0])
        self.assertEqual(len(self.all("#members li")), int(self.clusters["c2.3"]["subg.order"]))

        self.browser.back()
        self.expect("c2, at level 1")
        self.all('#heat-map a[href="#c2.1"] text')[0].click()
        self.expect("c2.1, at level 2")

    def test_tab_and_enter_drill_down_to_level_2(self) -> None:
        self.open("alone.html")
        for name, level in [("c2", 1), ("c2.2", 2)]:
            self.tab_to(f'#children a[href="#{name}"]')
            self.press(Keys.ENTER)
            self.expect(f"{name}, at level {level}")
            self.check_summary(name)

    def test_arrow_keys_walk_the_hierarchy(self) -> None:
        self.open("alone.html")
        self.tab_to("#icicle")
        for key, heading in [(Keys.DOWN, "c1, at level 1"), (Keys.RIGHT, "c2, at level 1"),
                             (Keys.DOWN, "c2.1, at level 2"), (Keys.RIGHT, "c2.2, at level 2"),
                             (Keys.UP, "c2, at level 1"), (Keys.LEFT, "c1, at level 1"),
                             (Keys.UP, "The whole graph")]:
            self.press(key)
            self.expect(heading)

    def test_names_stay_text(self) -> None:
        (self.work / "odd.tsv").write_text(f"source\ttarget\n{MARKUP}\tb\\\nb\\\tc\nc\t{MARKUP}\n")
        self.strata("detect", "odd.tsv", "-o", "odd")
        self.strata("report", "odd", "--title", MARKUP)
        self.open("odd/report.html", "#c1")
        self.assertEqual(self.texts("title, h1")[:2], [MARKUP, MARKUP])
        self.assertEqual(self.texts("#members li"), [MARKUP, "b\\", "c"])
        self.assertEqual(self.all("b"), [])
        self.open("odd/report.html", "#%")
        self.expect("The whole graph")

    def test_a_small_page_says_what_it_leaves_out(self) -> None:
        (self.work / "pairs.txt").write_text("".join(f"{2 * i} {2 * i + 1}\n" for i in range(1500)))
        self.strata("detect", "pairs.txt", "-o", "pairs")
        self.strata("report", "pairs", "--max-size", "64K")
        self.open("pairs/report.html")
        self.assertIn("it leaves out", self.texts("#children .aside")[0])
        self.assertEqual(len(self.all("#children a")), 40)
        self.all("#children button")[0].click()
        self.assertGreater(len(self.all("#children a")), 200)

    def test_no_labels_overlap_in_the_figures(self) -> None:
        for name in ["heatmap-top", "icicle", "adjacency", "scree", "silhouette", "blocks-m2"]:
            self.open(f"out/figures/{name}.svg")
            self.assertGreater(len(self.texts("text")), 5)
            self.assertEqual(self.browser.execute_script(OVERLAPS), [], name)


if __name__ == "__main__":
    if not CHROMIUM or not DRIVER:
        print("This test needs chromium, chromium-driver and python3-selenium.")
        sys.exit(1 if os.environ.get("STRATA_BROWSER") == "required" else SKIPPED)
    ReportTest.program = str(Path(sys.argv.pop(1)).resolve())
    unittest.main()
