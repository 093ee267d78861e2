"""Turns a lab's Markdown into HTML that is safe to put in a page."""

from markdown_it import MarkdownIt

# HTML in it stays text, and the parser drops links to scripts. A picture would tell its host who is taking part.
_PARSER = MarkdownIt("js-default").disable("image")


def render(text: str) -> str:
    """Links open in a new tab, so that the study stays open."""
    return _PARSER.render(text).replace("<a href=", '<a target="_blank" rel="noopener noreferrer" href=')
