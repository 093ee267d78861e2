"""What judges and viewers said of their votes."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from judging.standings import Share
from judging.votes import humans
from tourney.plurals import count
from tourney.record.analysis.analyse import Analysis
from tourney.record.analysis.sources import VoteReason
from tourney.report.document import Cell, Column, Document, Group
from tourney.report.sections.rounds import RoundNames
from tourney.report.wording import KINDS, NONE, in_order, number, points, share_cell

_LONGEST = 1000
_CONFIDENCE = {1: "1 (a guess)", 5: "5 (certain)"}


def add_reasons(document: Document, analysis: Analysis, names: RoundNames) -> None:
    sources = {
        "Judges in play": [each for each in analysis.reasons if each.clip is None],
        "Viewers of clips": [each for each in analysis.reasons if each.clip is not None and not each.paired],
        "Viewers of two clips": [each for each in analysis.reasons if each.paired],
    }
    sentences = [_add_confidence(document, analysis, sources)]
    for (title, reasons), key in zip(
        sources.items(), ("reasons", "third-person-reasons", "two-clip-reasons"), strict=True
    ):
        if given := [each for each in reasons if each.reason.strip()]:
            label = _add_reasons(document, analysis, names, key, title.lower(), given)
            sentences.append(f"{title} gave {count(len(given), 'reason')} ({label}).")
    if any(sentences[1:]):
        sentences.append("Reasons are quoted as written. They say what a judge noticed, not what caused the vote.")
    document.say(*sentences)


def _add_confidence(document: Document, analysis: Analysis, sources: dict[str, list[VoteReason]]) -> str:
    people, groups = humans(analysis.results.kinds), []
    for title, reasons in sources.items():
        counts = Counter(
            (each.confidence, each.says_human == (each.target in people))
            for each in reasons
            if each.confidence and each.says_human is not None
        )
        rows = []
        for level in sorted({level for level, _ in counts}):
            right = Share(counts[level, True], counts[level, True] + counts[level, False])
            name = Cell(_CONFIDENCE.get(level, str(level)), {"voters": title.lower(), "confidence": level})
            rows.append([name, share_cell("right", right), Cell(points(right.value), {"accuracy": right.value})])
        groups.append(Group(title, rows))
    if not any(group.rows for group in groups):
        return ""
    caption = "How often votes were right, by the confidence given with them."
    label = document.table("confidence", caption, [Column("Confidence", "name"), Column("Right"), Column("%")], groups)
    return f"{label} sets the confidence of votes against their accuracy."


def _add_reasons(
    document: Document, analysis: Analysis, names: RoundNames, key: str, whose: str, reasons: Sequence[VoteReason]
) -> str:
    kinds, people = analysis.results.kinds, humans(analysis.results.kinds)
    rows = defaultdict(list)
    for each in reasons:
        played, says, reason = analysis.rounds[each.round], each.says_human, each.reason.strip()
        verdict = None if says is None else "human" if says else "bot"
        right = None if says is None else says == (each.target in people)
        said = f"{verdict} ({'right' if right else 'wrong'})" if verdict else NONE
        about = {"judge": each.judge, "target": each.target, "target_kind": kinds[each.target]}
        rows[each.target].append([
            names.cell(played.file, played.number),
            Cell(each.judge, about),
            Cell(said, {"says": verdict, "correct": right}),
            Cell(number(each.confidence), {"confidence": each.confidence}),
            Cell(reason if len(reason) <= _LONGEST else f"{reason[:_LONGEST]}…", {"reason": reason}),
        ])  # fmt: skip
    groups = [
        Group(f"On {name} ({KINDS[kinds[name]]})", rows[name]) for name in in_order(filter(rows.get, kinds), kinds)
    ]
    columns = [Column("Round"), Column("By", "name"), Column("Said", "word"), Column("Sure"), Column("Reason", "prose")]
    caption = f"The reasons that {whose} gave, by player. “Sure” runs from 1, a guess, to 5, certain."
    return document.table(key, caption, columns, groups)
