"""The data dictionary of a study's tables."""

from tourney.record.study.export import StudyTables
from tourney.tables.dictionary import NUMBER, TEXT, WHOLE, Column, describe, dictionary_text

_ROWS = {
    "participants": "a participant",
    "clip_votes": "a vote on one clip",
    "pair_votes": "a vote on two clips, a and b",
    "attention_checks": "an attention check that was answered",
    "design_changes": "a setting that was changed after the first vote",
}
# Other columns are as in a tournament's tables.
_COLUMNS = {
    "participant": (TEXT, "The participant's name in this study, which is not the panel's id."),
    "stage": (TEXT, "How far they got."),
    "votes": (WHOLE, "How many votes they gave."),
    "failed_checks": (WHOLE, "How many attention checks they failed."),
    "excluded_by": (TEXT, "The rules that exclude them, with spaces between."),
    "excluded": (WHOLE, "1 if the participant is excluded."),
    "consented": (TEXT, "When they consented, in UTC."),
    "minutes": (NUMBER, "How long they took."),
    "device": (TEXT, "The kind of device that they used."),
    "design": (WHOLE, "The version of the design under which they took part."),
    "position": (WHOLE, "The place in this participant's sequence of trials."),
    "tournament": (TEXT, "The name of the tournament file that the clip is from."),
    "round": (WHOLE, "The round that the clip is from."),
    "pair_votes.says": (TEXT, "The clip that was called human: a or b."),
    "time": (TEXT, "When the server got it, in UTC."),
    "response_seconds": (NUMBER, "From the end of the first viewing to the vote."),
    "watched_seconds": (NUMBER, "For how long the clip played in view, with repeats."),
    "frame_rate": (NUMBER, "Frames a second while it played."),
    "asked_for": (TEXT, "The verdict that the check asked for."),
    "asked_confidence": (WHOLE, "The confidence that the check asked for."),
    "passed": (WHOLE, "1 if they passed the check."),
    "votes_before": (WHOLE, "How many votes had been given by then."),
    "setting": (TEXT, "The setting that was changed."),
    "change": (TEXT, "What was changed, in words."),
}


def study_dictionary_text(tables: StudyTables) -> str:
    columns = {name: list(map(str, next(rows))) for name, rows in tables.by_name().items()}
    return dictionary_text(columns, _ROWS, _describe)


def _describe(table: str, column: str) -> Column:
    if column.startswith("answer_"):
        return Column(TEXT, "Their answer to the design's question of that name.")
    if column.startswith(("a_", "b_")):
        kind, meaning = _describe(table, column[2:])
        return Column(kind, f"Of clip {column[0]}. {meaning}")
    own = _COLUMNS.get(f"{table}.{column}") or _COLUMNS.get(column)
    return Column(*own) if own else describe(table, column)
