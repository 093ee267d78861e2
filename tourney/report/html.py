"""Writes a report as one HTML page that needs nothing else."""

import re
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tourney.report.document import SYNTHETIC, Document, ReportFigure, Table
from tourney.report.wording import NAME_END, NAME_START, printable

MOST_ROWS = 1000
_NAME = re.compile(f"{NAME_START}([^{NAME_START}{NAME_END}]*){NAME_END}")


def page(document: Document) -> str:
    templates = Environment(
        loader=PackageLoader("tourney.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value,
    )
    templates.tests.update(table=lambda b: isinstance(b, Table), figure=lambda b: isinstance(b, ReportFigure))
    templates.filters.update(address=_address, prose=_prose)
    return templates.get_template("report.html").render(document=document, synthetic=SYNTHETIC, most_rows=MOST_ROWS)


def _prose(text: str) -> Markup:
    parts = enumerate(map(printable, _NAME.split(text)))
    return Markup().join(Markup("<bdi>{}</bdi>").format(part) if index % 2 else part for index, part in parts)


def _address(svg: str) -> Markup:
    """As an image, a figure can run nothing, and its ids and styles cannot meet another's."""
    return Markup("data:image/svg+xml," + quote(svg.replace("\n", " "), safe=" /:=;,+()"))
