"""What a report is made of, whatever it is written as. Every string here is plain text, escaped by its writer."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

import attrs

from judging.votes import Kind

SYNTHETIC = "Synthetic rehearsal: no person played."
NOT_FULLY_BLIND = "Not fully blind: judged on a stock UT2004 server."

Record = Mapping[str, object]


@attrs.frozen
class Cell:
    """One cell of a table. `data` is what it gives to the CSV file, unrounded. `tint` shades it, from 0 to 1."""

    text: str
    data: Record = attrs.Factory(dict)
    tint: float | None = None


@attrs.frozen
class Column:
    """A column's heading and layout.

    A `name` wraps if it must, and `prose` freely. Neighbours with the same `span` share it as a heading.
    """

    heading: str
    style: Literal["number", "word", "name", "prose"] = "number"
    span: str = ""


@attrs.frozen
class Group:
    """Rows of a table under one title, which may be empty."""

    title: str
    rows: Sequence[Sequence[Cell]]


@attrs.frozen
class Table:
    """A numbered table with its caption. `key` names its exported files.

    One with `shading`, which says what a darker cell means, is a grid: each cell with data is a row of its CSV file.
    """

    key: str
    label: str
    caption: str
    columns: Sequence[Column]
    groups: Sequence[Group]
    shading: str
    mark: str

    @property
    def grid(self) -> bool:
        return bool(self.shading)

    @property
    def length(self) -> int:
        return sum(len(group.rows) for group in self.groups)

    @property
    def spans(self) -> list[tuple[str, int]]:
        """The upper headings with how many columns each covers, if there are any."""
        spans: list[tuple[str, int]] = []
        for column in self.columns:
            covered = spans.pop()[1] if spans and spans[-1][0] == column.span else 0
            spans.append((column.span, covered + 1))
        return spans if any(title for title, _ in spans) else []

    @property
    def labels(self) -> list[str]:
        """A heading for each column that can stand beside a single cell: the first under a span takes that too."""
        before = ["", *(column.span for column in self.columns)]
        return [
            f"{column.span}: {column.heading}" if column.span not in ("", span) else column.heading
            for column, span in zip(self.columns, before, strict=False)
        ]

    @property
    def crowded(self) -> bool:
        """Whether the headings of the figures must stand upright to fit a page."""
        return self.grid and sum(max(len(column.heading), 4) + 2 for column in self.columns[1:]) > 92

    def part(self, start: int, stop: int) -> list[Group]:
        groups, first = [], 0
        for group in self.groups:
            if rows := group.rows[max(start - first, 0) : max(stop - first, 0)]:
                groups.append(Group(group.title, rows))
            first += len(group.rows)
        return groups

    def records(self) -> Iterator[Record]:
        for row in (row for group in self.groups for row in group.rows):
            parts = [cell.data for cell in row if cell.data]
            for record in parts if self.grid else [{key: value for part in parts for key, value in part.items()}]:
                synthetic = self.mark == SYNTHETIC or any(value is Kind.STAND_IN for value in record.values())
                yield {**record, "synthetic": synthetic, "not_fully_blind": self.mark == NOT_FULLY_BLIND}


@attrs.frozen
class ReportFigure:
    """A numbered drawing with its caption. `key` names its exported file."""

    key: str
    label: str
    caption: str
    svg: str
    mark: str
    phone_svg: str  # the same for a narrow screen; without it, the figure scrolls sideways there


Block = str | Table | ReportFigure


@attrs.frozen
class Section:
    """A heading, and the paragraphs, tables and figures under it."""

    title: str
    blocks: list[Block] = attrs.Factory(list)


@attrs.define
class Document:
    """A whole report. Tables and figures are numbered as they are added. A section that stays empty is left out.

    Its `mark`, if any, is SYNTHETIC or NOT_FULLY_BLIND, and stands on every printed page, table and figure.
    """

    title: str
    subtitle: str
    mark: str
    summary: list[str] = attrs.Factory(list)
    cautions: list[str] = attrs.Factory(list)
    _sections: list[Section] = attrs.Factory(list)

    @property
    def sections(self) -> list[Section]:
        return [section for section in self._sections if section.blocks]

    @property
    def tables(self) -> list[Table]:
        return [block for section in self._sections for block in section.blocks if isinstance(block, Table)]

    @property
    def figures(self) -> list[ReportFigure]:
        return [block for section in self._sections for block in section.blocks if isinstance(block, ReportFigure)]

    def begin(self, title: str) -> None:
        self._sections.append(Section(title))

    def sum_up(self, *sentences: str) -> None:
        """Adds a paragraph to the summary."""
        if paragraph := " ".join(filter(None, sentences)):
            self.summary.append(paragraph)

    def say(self, *sentences: str) -> None:
        """Adds a paragraph, ahead of the section's tables and figures, to which it can therefore refer."""
        blocks = self._sections[-1].blocks
        if paragraph := " ".join(filter(None, sentences)):
            blocks.insert(sum(isinstance(block, str) for block in blocks), paragraph)

    def table(
        self, key: str, caption: str, columns: Sequence[Column], groups: Sequence[Group], *, shading: str = ""
    ) -> str:
        """Adds a table to the section, and returns its label."""
        groups = [group for group in groups if group.rows]
        table = Table(key, f"Table {len(self.tables) + 1}", caption, columns, groups, shading, self.mark)
        self._sections[-1].blocks.append(table)
        return table.label

    def figure(self, key: str, caption: str, svg: str, phone_svg: str = "") -> str:
        """Adds a figure to the section, and returns its label."""
        figure = ReportFigure(key, f"Figure {len(self.figures) + 1}", caption, svg, self.mark, phone_svg)
        self._sections[-1].blocks.append(figure)
        return figure.label
