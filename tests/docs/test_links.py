"""Whatever the docs and the source point to exists, and the README lists every page."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.pages import PAGES, README, anchors, files, links, name_of, tokens
from tests.support.paths import DOCS, ROOT


def broken_links(page):
    broken = []
    for link in links(tokens(page)):
        address = urlsplit(link)
        target = page.parent / unquote(address.path) if address.path else page
        if address.scheme:
            continue
        if not target.exists() or (address.fragment and unquote(address.fragment) not in anchors(target)):
            broken.append(link)
    return broken


def mentions(pattern):
    """Each file of the docs or the source, with each text in it that matches."""
    paths = [*files(".md", ".py", ".js", ".mjs", ".html", ".toml"), ROOT / "Makefile", ROOT / ".ci" / "run"]
    texts = {name_of(path): path.read_text(encoding="utf-8") for path in paths if "vendor" not in path.parts}
    found = {(name, match) for name, text in texts.items() for match in re.findall(pattern, text)}
    assert found
    return sorted(found)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_image_and_anchor_resolves(page):
    assert broken_links(page) == []


def test_a_missing_file_image_or_anchor_is_noticed(tmp_path):
    (tmp_path / "other.md").write_text("# The `run` command, again\n# Twice\n# Twice\n```sh\n# A comment\n```\n")
    sound = ["other.md", "other.md#the-run-command-again", "other.md#twice-1", "#here", "https://example.org/gone"]
    broken = ["gone.md", "other.md#a-comment", "other.md#twice-2", "#there"]
    rows = "".join(f"| [a link]({link}) |\n" for link in sound + broken)
    (tmp_path / "page.md").write_text(f"# Here\n\n| Links |\n|---|\n{rows}\n![a picture](gone.png)\n")

    assert broken_links(tmp_path / "page.md") == [*broken, "gone.png"]


def test_the_readme_has_every_page_in_its_table():
    parsed = tokens(README)
    cells = [parsed[index + 1] for index, token in enumerate(parsed) if token.type == "td_open"]
    pages = {name_of(page) for page in PAGES if page.is_relative_to(DOCS) or page.parent == ROOT}

    assert pages - {"README.md", *links(cells)} == set()


def test_every_page_that_is_named_by_its_path_exists():
    named = mentions(r"\bdocs/[\w/-]+\.md")

    assert [(name, path) for name, path in named if not (ROOT / path).is_file()] == []


def test_every_benchmark_that_is_named_exists():
    def exists(module):
        path = ROOT.joinpath(*module.split("."))
        return path.is_dir() or path.with_suffix(".py").is_file()

    named = mentions(r"\bbenchmarks(?:\.[a-z]\w*){1,2}")

    assert [(name, module) for name, module in named if not exists(module)] == []


def test_every_source_file_that_a_page_names_exists():
    named = mentions(r"`((?:tourney|judging|tests|benchmarks|bots/(?:falcon|ice|mirror|understudy))/[\w/.-]*)`")

    assert [(name, path) for name, path in named if not (ROOT / path).exists()] == []
