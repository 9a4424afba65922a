"""The manual's links lead to files and headings that exist, and the README lists every page."""

import re

import harness

README = harness.SOURCE / "README.md"
MANUAL = sorted(harness.SOURCE.glob("docs/*.md"))


def prose(page):
    return re.sub(r"^```.*?^```|^    [^\n]*", "", page.read_text(), flags=re.S | re.M)


def anchors(page):
    """Those that GitHub and GitLab give the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link within the repository."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for target in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', text):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


class Links(harness.Case):
    def test_each_leads_somewhere(self):
        for page in [README, harness.SOURCE / "examples/README.md", *MANUAL]:
            for path, anchor in set(links(page)):
                with self.subTest(page=page.name, link=f"{path.name}#{anchor}"):
                    self.assertTrue(path.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(path))

    def test_the_readme_lists_every_page(self):
        self.assertTrue(MANUAL)
        self.assertEqual(set(MANUAL) - {path for path, _ in links(README)}, set())


if __name__ == "__main__":
    harness.main()
