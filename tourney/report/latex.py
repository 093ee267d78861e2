"""Writes a report's tables for LaTeX."""

from collections.abc import Iterator, Sequence

from tourney.report.document import Cell, Column, Document, Group, Table
from tourney.report.wording import printable

_ROWS_A_FLOAT = 30
_WIDEST_NAME = 40
_LONGEST_WORD = 16
_COMMANDS = {
    **{c: "\\" + c for c in "#$%&_{}"},
    # After a row's end these would be read as its options, and the rest would form ligatures.
    **{c: f"{{{c}}}" for c in "[]*"},
    **{c: f"{c}{{}}" for c in "-,"},
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "|": r"\textbar{}",
    "<": r"\textless{}", ">": r"\textgreater{}", '"': r"\textquotedbl{}", "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "−": "$-$", "′": "$'$", "±": r"$\pm$", "×": r"$\times$", "κ": r"$\kappa$", "α": r"$\alpha$",
    "–": "--{}", "—": "---{}", "’": "'{}", "‘": "{}`{}", "“": "{}``", "”": "''{}", "…": r"\dots{}", "†": r"\dag{}",
    "\N{NO-BREAK SPACE}": "~",
}  # fmt: skip
# Besides ASCII, what pdfLaTeX sets with the T1 encoding: the letters of the Latin-1 and Latin Extended-A blocks.
_LATIN = {chr(code) for code in range(0xC0, 0x17F)} - set("ĦħĸĿŀŉŦŧ")
_GLYPH = (
    r"\providecommand{\tourneyglyph}[2]{\ifdefined\Umathchar"
    r'\iffontchar\font"#2 #1\else[U+#2]\fi\else[U+#2]\fi}'
)


def escape(text: str) -> str:
    """A character that the engine or its font lacks shows as its code."""
    return "".join(
        _COMMANDS.get(c) or (c if c.isascii() or c in _LATIN else rf"\tourneyglyph{{{c}}}{{{ord(c):04X}}}")
        for c in printable(text)
    )


def latex_table(table: Table) -> str:
    prose = any(column.style == "prose" for column in table.columns)
    lines = [r"% Needs \usepackage[T1]{fontenc} and \usepackage{booktabs,graphicx,longtable}.", _GLYPH]
    return "\n".join([*lines, *(_running(table) if prose else _floats(table)), ""])


def latex_document(document: Document) -> str:
    return "\n".join([
        r"\documentclass{article}",
        r"\ifdefined\Umathchar\else\usepackage[T1]{fontenc}\usepackage{lmodern}\fi",
        r"\usepackage[margin=2cm]{geometry}",
        r"\usepackage{booktabs,graphicx,longtable}",
        r"\begin{document}",
        *(rf"\input{{{table.key}}}\clearpage" for table in document.tables),
        r"\end{document}",
        "",
    ])  # fmt: skip


def _floats(table: Table) -> Iterator[str]:
    """Shrunk to the line if it is too wide, and cut into several floats if it is too long for one."""
    for start in range(0, table.length, _ROWS_A_FLOAT):
        yield r"\clearpage\begin{table}[htbp]" if start else r"\begin{table}[htbp]"
        yield r"\centering"
        yield rf"Table~\ref{{tab:{table.key}}}, continued. {_mark(table)}\par" if start else _caption(table)
        yield r"\smallskip\small\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
        yield rf"\begin{{tabular}}{{{''.join(_alignment(column) for column in table.columns)}}}"
        yield from _head(table)
        yield from _body(table, table.part(start, start + _ROWS_A_FLOAT))
        yield from (r"\bottomrule", r"\end{tabular}}", r"\end{table}")


def _running(table: Table) -> Iterator[str]:
    """Text wraps, in columns as wide as their contents deserve, and the table runs over pages."""
    rows = [row for group in table.groups for row in group.rows]
    needs = [
        max(len(column.heading), min(max(len(row[index].text) for row in rows), 60 if column.style == "prose" else 18))
        + 1
        for index, column in enumerate(table.columns)
    ]
    widths = [rf"p{{\dimexpr{need / sum(needs):.3f}\linewidth-2.1\tabcolsep}}" for need in needs]
    yield r"{\footnotesize\setlength{\tabcolsep}{3pt}\setlength{\LTcapwidth}{\linewidth}"
    yield rf"\begin{{longtable}}{{{''.join(widths)}}}"
    yield _caption(table) + r"\\"
    yield from (*_head(table), r"\endfirsthead")
    yield rf"\multicolumn{{{len(needs)}}}{{l}}{{Table~\thetable, continued. {_mark(table)}}}\\"
    yield from (*_head(table), r"\endhead", r"\bottomrule", r"\endfoot")
    yield from _body(table, table.groups, wraps=True)
    yield r"\end{longtable}}"


def _mark(table: Table) -> str:
    return rf"\textbf{{{table.mark}}} " if table.mark else ""


def _caption(table: Table) -> str:
    return rf"\caption[]{{{_mark(table)}{escape(table.caption)}}}\label{{tab:{table.key}}}"


def _alignment(column: Column) -> str:
    return "r" if column.style == "number" else "l"


def _head(table: Table) -> Iterator[str]:
    yield r"\toprule"
    if table.spans:
        yield _row([rf"\multicolumn{{{count}}}{{c}}{{{escape(title)}}}" for title, count in table.spans])
        last = 0
        for title, count in table.spans:
            last += count
            if title:
                yield rf"\cmidrule(lr){{{last - count + 1}-{last}}}"
    upright = [table.crowded and column.style == "number" for column in table.columns]
    headings = (_on_one_line(column.heading) for column in table.columns)
    yield _row([rf"\rotatebox{{90}}{{{text}}}" if up else text for text, up in zip(headings, upright, strict=True)])
    yield r"\midrule"


def _body(table: Table, groups: Sequence[Group], wraps: bool = False) -> Iterator[str]:
    for index, group in enumerate(groups):
        if index:
            yield r"\addlinespace"
        if group.title:
            yield _row([rf"\multicolumn{{{len(table.columns)}}}{{l}}{{\emph{{{_on_one_line(group.title)}}}}}"])
        for row in group.rows:
            yield _row([_wrapping(cell) if wraps else _on_one_line(cell.text) for cell in row])


def _on_one_line(text: str) -> str:
    # TeX refuses a box that is wider than about five metres.
    return escape(text if len(text) <= 2 * _WIDEST_NAME else text[: 2 * _WIDEST_NAME] + "…")


def _wrapping(cell: Cell) -> str:
    words = (
        r"\allowbreak{}".join(escape(word[at : at + _LONGEST_WORD]) for at in range(0, len(word), _LONGEST_WORD))
        for word in cell.text.split()
    )
    # A line of TeX's input has a limit too.
    return r"\raggedright " + ("\n" if len(cell.text) > 500 else " ").join(words)


def _row(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \tabularnewline"
