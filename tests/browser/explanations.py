"""What the report must say of a cluster, and must not, by the rows of clusters.tsv."""

METHODS = {"sweep": "Leiden", "spectral": "spectral embedding", "cut": "very few", "balance": "senders",
           "earlier": "earlier result", "outward": "link to"}
STOPS = {"no-edges": "joins two of its nodes", "too-small": "--min-size", "depth": "--depth",
         "unassigned": "left over", "max-size": "--max-size"}
TESTS = "Nothing was found|stop test|gave only one"


def check_whole(test, text, row, run):
    """For a cluster whose search, or that of an ancestor, left its largest component whole."""
    if run[-2:] == ["--k", 1] and row["cluster"] in ["top", "c1"]:
        test.assertIn("not tested", text)
        test.assertNotRegex(text, TESTS)
    else:
        test.assertRegex(text, TESTS)


def check_components(test, text, row, children):
    left_over = sum(int(child["subg.order"]) for child in children if child["stop"] == "unassigned")
    others = len(children) - int(row["k"]) - (left_over > 0)
    nodes = int(row["subg.order"]) - int(row["lcc.order"]) - left_over
    test.assertEqual("of its own" in text or "of their own" in text, others > 0)
    test.assertTrue(others == 0 or f" {nodes:,} nodes" in text)
    test.assertEqual(f" {left_over:,} node" in text and "as left over" in text, left_over > 0)


def check_explanation(test, text, name, clusters, run):
    row = next(row for row in clusters if row["cluster"] == name)
    children = [child for child in clusters if child["parent"] == name]
    if len(children) == 1 and name != "top":
        test.assertIn("It goes on as", text)
        check_explanation(test, text, children[0]["cluster"], clusters, run)
    elif row["stop"] in STOPS:
        test.assertIn(STOPS[row["stop"]], text)
    elif not children and row["k"] == "NA" and row["lcc.order"] != row["subg.order"]:
        test.assertIn("not searched", text)
    elif not children:
        check_whole(test, text, row, run)
    elif row["method"] == "size":
        test.assertIn(f"cut it into {len(children)}. There is no evidence", text)
    else:
        check_components(test, text, row, children)
        if row["k"] == "1":
            check_whole(test, text, row, run)
            return
        test.assertIn(METHODS[row["method"]], text)
        test.assertIn(f"into {int(row['k']):,} ", text)
        for evidence in ["significant", "separable"]:
            test.assertEqual(evidence in text, row["evidence"] == evidence)
