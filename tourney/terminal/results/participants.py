"""Who took part in a study, and which judges are left out."""

from rich.console import Console

from tourney.record.analysis.analyse import Analysis
from tourney.record.analysis.exclusions import BY_NAME
from tourney.record.analysis.studies import StudySummary
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.results.standings import bare_table, explain, print_title, title_mark
from tourney.terminal.text import plain, say

_TASKS = {"single": "one clip", "pair": "two clips"}


def print_participants(analysis: Analysis, console: Console) -> None:
    for study in analysis.studies:
        print_title("Participants", study.file, title_mark(analysis.results), console)
        _print_study(study, console)
    if named := [name for name, reasons in analysis.excluded.items() if BY_NAME in reasons]:
        console.line()
        say(console, f"Excluded, so in no figure: the votes of {', '.join(named)}.", "bold yellow")
    if analysis.excluded:
        explain(console, "`tourney report` and --json also give the results with everyone's votes.")


def _print_study(study: StudySummary, console: Console) -> None:
    table = bare_table()
    table.add_column("Step", overflow="fold")
    for heading in ("People", "Votes"):
        table.add_column(heading, justify="right", no_wrap=True)
    for step in study.flow:
        table.add_row(plain(console, step.step), f"{step.people:,}", f"{step.votes:,}")
    print_table(console, table)
    console.line()
    if not study.tasks:
        say(console, "No participant's votes count yet.")
    for question in study.questions if study.tasks else ():
        answers = [f"{times:,} {choice!r}" for choice, times in question.choices.items() if times]
        answers += [f"median {question.numbers.median:g}"] if question.numbers else []
        say(console, f"{question.name}: {', '.join(answers) or f'{question.answered:,} answered'}.")
    for task in study.tasks:
        say(console, f"Median response time on {_TASKS[task.task]}: {task.response_seconds.median:.1f} s.")
    for change in study.changes:
        say(console, f"After the first vote: {change}.", "bold yellow")
