"""Finds the repository's Markdown pages, and reads their code blocks, links and headings."""

import re
import shlex
from collections import Counter
from typing import NamedTuple

from markdown_it import MarkdownIt

from tests.support.paths import DOCS, ROOT

README = ROOT / "README.md"
_FOLDERS = ("benchmarks", "bots", "data", "docs", "judging", "tests", "tourney")


def files(*suffixes):
    """The project's files with these suffixes, without virtual environments and build output."""
    paths = [*ROOT.iterdir(), *(path for folder in _FOLDERS for path in (ROOT / folder).rglob("*"))]
    return sorted(path for path in paths if path.suffix in suffixes)


PAGES = files(".md")
NOTEBOOK = DOCS / "tutorials" / "first-notebook.md"  # which tests/api runs in a kernel
TUTORIALS = [README, *sorted(set((DOCS / "tutorials").glob("*.md")) - {NOTEBOOK})]


def name_of(path):
    return path.relative_to(ROOT).as_posix()


class Block(NamedTuple):
    """A fenced code block. It has a `file_name` if the paragraph before it ends in "as `NAME`:"."""

    language: str
    text: str
    file_name: str | None

    def commands(self):
        """The words of each line, as a shell would split them."""
        lines = self.text.replace("\\\n", " ").splitlines()
        return [words for line in lines if (words := shlex.split(line, comments=True))]


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page):
    found, paragraph = [], ""
    for token in tokens(page):
        if token.type == "inline":
            paragraph = token.content
        elif token.type == "fence":
            saved_as = re.search(r"\sas\s`(\S+)`:$", paragraph)
            found.append(Block(token.info, token.content, saved_as and saved_as[1]))
            paragraph = ""
    return found


def links(some_tokens):
    """The addresses of links and images."""
    children = [child for token in some_tokens for child in token.children or ()]
    return [address for child in children if (address := child.attrGet("href") or child.attrGet("src"))]


def anchors(page):
    """The anchors that GitHub gives to the headings."""
    parsed, seen, found = tokens(page), Counter(), set()
    for index, token in enumerate(parsed):
        if token.type == "heading_open":
            title = "".join(child.content for child in parsed[index + 1].children)
            anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            found.add(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
            seen[anchor] += 1
    return found
