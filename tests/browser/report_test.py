"""Opens reports and figures from files, and uses them as a reader would.

Usage: report_test.py PROGRAM. Without a browser, its driver or Selenium it is skipped, unless STRATA_BROWSER
is set.
"""
import json
import os
import random
import re
import shutil
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from browser import BROWSER, DATA, DRIVER, BrowserTest
from explanations import check_explanation

SKIPPED = 77
MARKUP = '</script><b>&"<!--{{data}}'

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


# The explanation on the view of each of some clusters.
EXPLANATIONS = """
  return arguments[0].map((name) => {
    history.pushState(null, "", `#${name}`);
    dispatchEvent(new PopStateEvent("popstate"));
    return document.querySelector("#reason p").textContent;
  });
"""


class ReportTest(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.strata("detect", DATA / "motifs.tsv", "-o", "out")
        shutil.copy(cls.work / "out/report.html", cls.work / "alone.html")
        cls.strata("generate", "--nodes", 3200, "--blocks", "2,32", "--degree", 24, "--shares", "2,20,78",
                   "-o", "wide.tsv")
        cls.strata("detect", "wide.tsv", "-o", "wide")
        # Beside the karate club, three pairs, and five nodes with no edge.
        extra = "".join(f"a{i} b{i}\n" for i in range(3)) + "".join(f"z{i} z{i}\n" for i in range(5))
        edges = re.findall(r"(?m)^(\d+)\s+(\d+)", (DATA / "karate.txt").read_text())
        (cls.work / "pieces.txt").write_text("".join(f"n{a} n{b}\n" for a, b in edges) + extra)

    def search(self, text):
        box = self.all("input[type=search]")[0]
        box.clear()
        box.send_keys(text)

    def test_the_first_screen_counts_as_the_terminal_does(self):
        for graph in [DATA / "motifs.tsv", "pieces.txt"]:
            printed = re.findall(r"(?m)^ +\d+ +(\d+) +(\d+) +\d+ +([\d.]+)( +recommended)?$",
                                 self.strata("detect", graph, "-o", "first"))
            self.open("first/report.html")
            self.assertEqual(self.browser.title, Path(graph).stem)
            shown = [(*row[1:4], "recommended" in row[0]) for row in self.cells("#levels")]
            self.assertEqual(shown, [(*row[:3], bool(row[3])) for row in printed])
            self.assertLessEqual({f"c{i + 1}" for i in range(int(printed[0][0]))},
                                 set(self.texts("#picture text")))
            self.assertGreater(len(self.all("#picture .link")), 0)
            self.assertEqual(self.browser.execute_script(OVERLAPS), [])

    def test_a_cluster_has_what_describe_says_of_it(self):
        self.strata("describe", DATA / "motifs.tsv", "--labels", "out", "--links", "links.tsv",
                    "-o", "described.tsv")
        row = self.rows("described.tsv")[1]
        self.open("alone.html", "#c2")
        expected = [f"{int(row[key]):,}" for key in ["nodes", "edges"]]
        expected += [f"{float(row[key]):.2g}" for key in ["density", "conductance"]]
        self.assertEqual(self.texts("#summary dd")[:4], expected)
        self.assertIn("Conductance", self.texts("#summary dfn"))
        self.assertEqual(self.texts("#members a")[0], row["central"].split(",")[0])
        self.assertIn(self.texts("#bridges a")[0], row["bridges"].split(","))
        links = {link["target" if link["source"] == "c2" else "source"]: link["edges"]
                 for link in self.rows("links.tsv") if "c2" in link.values()}
        self.assertEqual(dict(self.cells("#neighbours")), links)

        leaf = next(row for row in self.rows("out/clusters.tsv") if row["cluster"] == "c2.3")
        self.actions(self.all('#children a[href="#c2.3"]')[0]).click().perform()
        self.expect("c2.3 at level 2")
        self.assertEqual([len(self.all(".disc")), len(self.all(".link"))],
                         [int(leaf["subg.order"]), int(leaf["subg.size"])])

    def test_a_node_is_found_with_its_cluster_at_every_level(self):
        node = self.rows("wide/membership.tsv")[1234]
        self.open("wide/report.html")
        self.search(node["node"])
        self.press("ENTER")
        self.expect(f"{node['node']} is a node")
        self.assertEqual(self.texts("#places a"), list(node.values())[1:])
        self.search("nobody")
        self.assertIn("No node is called", self.texts("#matches")[0])

    def test_the_cut_moves_and_its_labels_are_those_of_the_command(self):
        self.open("alone.html")
        count = self.all("#dendrogram input[type=number]")[0]
        picture = self.all("#dendrogram svg")[0]
        self.actions(picture).click_and_hold().move_by_offset(0, 20).release().perform()
        self.assertEqual(count.get_attribute("value"), "12")
        self.tab_to("[type=range]")
        self.press("LEFT")
        self.assertEqual(count.get_attribute("value"), "11")
        for k in [11, 300]:
            change = f"arguments[0].value = {k}; arguments[0].dispatchEvent(new Event('change'))"
            self.browser.execute_script(change, count)
            saved = self.download(self.all(".controls button")[0], f"cut-{k}.tsv")
            self.assertEqual(sorted((self.work / saved).read_text().splitlines()),
                             sorted(self.strata("cut", "out", "--k", k).splitlines()))

    def test_a_cell_tells_its_pair_and_leads_to_both(self):
        matrix = {row["cluster"]: row for row in self.rows("out/dissimilarity/top.tsv")}

        def pair():
            first, second = self.texts("#heat-map .readout a")
            value = re.search(r": ([\d.e-]+\d)", self.texts("#heat-map .readout")[0])[1]
            self.assertAlmostEqual(float(value) / float(matrix[first][second]), 1, delta=0.006)
            return first, second

        self.open("alone.html")
        before = pair()
        self.actions(self.all("#heat-map .cells rect")[4]).click().perform()
        clicked = pair()
        self.press("DOWN")
        first, second = pair()
        self.assertEqual(len({before, clicked, (first, second)}), 3)
        self.tab_to(f'#heat-map a[href="#{second}"]')
        self.press("ENTER")
        self.expect(f"{second} at level 1")

    def test_a_motif_shows_its_blocks(self):
        top = json.loads((self.work / "out/motifs.json").read_text())["comparisons"][0]
        motif = next(motif for motif in top["motifs"] if "c2" in motif["members"])
        self.open("alone.html", "#c2")
        self.assertEqual([float(text) for text in self.texts("#own-motif .cells text")],
                         [float(f"{cell:.2g}") for row in motif["B"] for cell in row])

    def test_every_figure_is_saved_as_svg_in_either_theme(self):
        self.open("alone.html")
        light = self.all("body")[0].value_of_css_property("background-color")
        self.all("#theme")[0].click()
        self.assertNotEqual(self.all("body")[0].value_of_css_property("background-color"), light)
        self.assertEqual(len(self.all("svg")), len(self.all("figcaption button")))
        for selector, name in [("#picture", "communities-top"), ("#heat-map", "heat-map-top")]:
            saved = self.download(self.all(f"{selector} button")[0], f"{name}.svg")
            texts = ElementTree.parse(self.work / saved).iter("{http://www.w3.org/2000/svg}text")
            self.assertEqual([text.text for text in texts], self.texts(f"{selector} text"))

    def test_every_explanation_is_what_was_recorded(self):
        self.strata("embed", DATA / "nested.tsv", "--dim", 4, "-o", "points.tsv")
        self.strata("knn", "points.tsv", "--metric", "cosine", "-o", "near.tsv")
        (self.work / "sides.txt").write_text("".join(
            f"{u} {v}\n" for u in range(120) for v in range(120, 240)
            if (u * v + u) % (3 if u % 2 == v % 2 else 11) == 0))
        runs = [["pieces.txt"], ["pieces.txt", "--k", 1], ["pieces.txt", "--k", 9], ["near.tsv"],
                ["near.tsv", "--depth", 2, "--max-size", 30], ["near.tsv", "--init", "told"],
                ["sides.txt", "--no-bipartite"], [DATA / "nested.tsv", "--preset", "spectral"],
                ["pieces.txt", "--preset", "friendster"]]
        if graphs := os.environ.get("STRATA_GRAPHS"):
            runs += [[Path(graphs, name)] for name in [
                "polblogs/edges.txt", "pubmed/edges.txt", "ego-facebook/facebook_combined.txt"]]
            runs += [[Path(graphs, "fly-mb-left/edges.txt"), "--directed"]]
        for run in runs:
            self.strata("detect", *run, "-o", "told")
            clusters = self.rows("told/clusters.tsv")
            self.open("told/report.html")
            names = [row["cluster"] for row in clusters[::1 + len(clusters) // 60]]
            for name, text in zip(names, self.browser.execute_script(EXPLANATIONS, names)):
                with self.subTest(run=run, cluster=name, text=text):
                    check_explanation(self, text, name, clusters, run)

    def test_a_graph_without_communities_says_so(self):
        self.strata("generate", "--nodes", 200, "--blocks", 1, "-o", "random.tsv")
        self.strata("detect", "random.tsv", "-o", "random")
        for fragment in ["#c1", ""]:
            self.open("random/report.html", fragment)
            self.assertNotRegex(self.texts("main")[0], "cluster inside|[Mm]otif")
        self.expect("no communities")

    def test_a_spectral_split_shows_its_dimension_and_k(self):
        self.strata("detect", DATA / "motifs.tsv", "-o", "spectral", "--dim", 6)
        self.open("spectral/report.html", "#c2")
        self.assertLessEqual({"d = 3", "k = 3"}, set(self.texts("#reason text")))

    def test_back_finds_the_page_as_it_was_left(self):
        self.open("wide/report.html", "#c1")
        self.actions(self.all("#children button")[0]).click().perform()
        link = self.all('#children a[href="#c1.30"]')[0]
        self.actions(link).perform()
        scroll = self.browser.execute_script("return scrollY")
        self.assertGreater(scroll, 300)
        self.actions().click().perform()
        self.expect("c1.30 at level 2")
        self.browser.back()
        self.expect("c1 at level 1")
        self.assertEqual(self.browser.execute_script("return scrollY"), scroll)
        self.assertEqual(len(self.cells("#children")), 32)

    def test_a_double_click_goes_down_one_level(self):
        self.open("wide/report.html", "#c1")
        self.actions(self.all('#icicle a[href="#c1.2"] rect')[0]).double_click().perform()
        self.expect("c1.2 at level 2")
        self.browser.back()
        self.expect("c1 at level 1")

    def test_nothing_runs_off_a_narrow_page(self):
        self.browser.set_window_size(500, 800)
        for fragment in ["", "#c1"]:
            self.open("wide/report.html", fragment)
            sizes = [len(grid.find_elements("css selector", "rect")) for grid in self.all(".cells")]
            self.assertIn(32 * 32, sizes)
            page = "document.documentElement"
            self.assertTrue(self.browser.execute_script(f"return {page}.scrollWidth <= {page}.clientWidth"))

    def test_the_keyboard_walks_the_hierarchy(self):
        self.open("alone.html")
        self.tab_to('#children a[href="#c2"]')
        self.press("ENTER")
        self.expect("c2 at level 1")
        self.open("alone.html")
        self.tab_to("#icicle svg")
        for key, heading in [("DOWN", "c1 at"), ("RIGHT", "c2 at"), ("DOWN", "c2.1 at"), ("RIGHT", "c2.2 at"),
                             ("UP", "c2 at"), ("LEFT", "c1 at"), ("UP", "2 levels of communities")]:
            self.press(key)
            self.expect(heading)

    def test_names_and_labels_stay_text(self):
        names = [MARKUP, "b\\", "\u00e9 c"]
        (self.work / "odd.tsv").write_text(
            "source\ttarget\n" + "".join(f"{a}\t{b}\n" for a, b in zip(names, names[1:] + names[:1])))
        self.strata("detect", "odd.tsv", "-o", "odd")
        self.strata("report", "odd", "--title", MARKUP)
        self.open("odd/report.html", "#c1")
        self.assertEqual(self.texts("head title, h1"), [MARKUP, MARKUP])
        self.assertEqual(self.texts("#members a"), names)
        self.all("#members a")[0].click()
        self.expect(MARKUP)
        self.assertEqual(self.all("b"), [])

        clubs = (DATA / "karate.truth.tsv").read_text()
        (self.work / "clubs.tsv").write_text(clubs.replace("Officer", MARKUP))
        self.strata("detect", DATA / "karate.txt", "--attributes", "clubs.tsv", "-o", "odd")
        self.open("odd/report.html", "#c2")
        self.expect(f"c2 {MARKUP}")
        self.assertEqual(self.all("b"), [])

    def test_an_address_of_nothing_gets_a_message(self):
        for fragment in ["#c999", "#c1.9", "#%", "#node=nobody"]:
            self.open("alone.html", fragment)
            self.assertRegex(self.texts("[role=alert]")[0], "has no cluster|No node")

    def test_a_small_page_says_what_it_leaves_out(self):
        ids = random.Random(1).sample(range(10**9), 80_000)
        (self.work / "pairs.txt").write_text("".join(f"{a} {b}\n" for a, b in zip(ids[::2], ids[1::2])))
        self.strata("detect", "pairs.txt", "-o", "pairs")
        self.strata("report", "pairs", "--max-size", "64K")
        self.assertLessEqual((self.work / "pairs/report.html").stat().st_size, 64 << 10)
        self.open("pairs/report.html")
        self.assertIn("it leaves out", self.texts("#children > .aside")[0])
        self.search("it's")
        self.assertIn(r"grep -wF -- 'it'\''s' membership.tsv", self.texts("#matches")[0])
        self.open("pairs/report.html", "#c40000")
        self.assertIn("leaves out small clusters", self.texts("[role=alert]")[0])

    def test_no_labels_overlap_in_the_figures(self):
        for name in ["heatmap-top", "icicle", "adjacency", "scree", "silhouette", "blocks-m2"]:
            self.open(f"out/figures/{name}.svg")
            self.assertGreater(len(self.texts("text")), 5)
            self.assertEqual(self.browser.execute_script(OVERLAPS), [], name)


if __name__ == "__main__":
    if not BROWSER or not DRIVER:
        print("This test needs chromium, chromium-driver and python3-selenium.")
        sys.exit(1 if os.environ.get("STRATA_BROWSER") else SKIPPED)
    BrowserTest.program = str(Path(sys.argv.pop(1)).resolve())
    unittest.main()
