"""The flow of participants, what they said of themselves, and how long they took."""

from collections.abc import Collection, Sequence

from judging.standings import Share
from judging.stats.results import Panel
from tourney.plurals import count
from tourney.record.analysis.analyse import Analysis
from tourney.record.analysis.exclusions import BY_NAME
from tourney.record.analysis.studies import FlowStep, Quartiles, QuestionSummary, StudySummary
from tourney.report.document import Cell, Column, Document, Group
from tourney.report.sections.study_methods import study_name
from tourney.report.wording import listed, number, points

_TASKS = {"single": "One clip", "pair": "Two clips"}


def add_participants(document: Document, analysis: Analysis) -> None:
    if not (analysis.studies or analysis.excluded):
        return
    document.begin("Participants")
    studies = {study_name(study, analysis): study for study in analysis.studies}
    if len(studies) < len(analysis.studies):
        studies = {f"{study_name(s, analysis)} (study {n})": s for n, s in enumerate(analysis.studies, 1)}
    flows: dict[str, Sequence[FlowStep]] = {name: study.flow for name, study in studies.items()}
    everyone = analysis.with_everyone or analysis.panels
    participants = {name for study in analysis.studies for name in study.participants}
    flows["Judges in play"] = _flow(everyone.first_person, analysis.excluded, ())
    flows[f"{'Other viewers' if studies else 'Viewers'} of clips"] = _flow(
        everyone.third_person, analysis.excluded, participants
    )
    groups = [Group(title, [_step(title, step) for step in flow]) for title, flow in flows.items()]
    caption = "The flow of participants, with the votes that they cast."
    if studies:
        caption += " Nothing is known of those who declined. Anyone who fails several rules is counted under the first."
    if any(flows.values()):
        label = document.table("flow", caption, [Column("Step", "name"), Column("People"), Column("Votes")], groups)
        document.say(f"{label} shows who took part, and whose votes count.")
    for name, study in studies.items():
        consented, analysed = study.flow[0].people, study.flow[-1]
        sentence = (
            f"In the study {name}, {count(consented, 'person', 'people')} consented, and the "
            f"{count(analysed.votes, 'vote')} of {analysed.people:,} of them count."
            if analysed.people
            else f"In the study {name}, {count(consented, 'person', 'people')} consented, and no votes count yet."
        )
        document.sum_up(sentence)
        document.say(sentence, _on_devices(study))
        document.cautions += [f"In {name}, {change}." for change in study.changes]
    counted = {name: study for name, study in studies.items() if study.tasks}
    document.say(_add_answers(document, counted), _add_times(document, counted))


def _flow(everyone: Panel | None, left_out: Collection[str], participants: Collection[str]) -> list[FlowStep]:
    """Of the judges who are not a study's `participants`."""
    judges = (judge for judge in everyone.judges if judge.on_panel) if everyone else ()
    votes = {judge.name: judge.accuracy.of for judge in judges if judge.name not in participants}
    out = [cast for name, cast in votes.items() if name in left_out]
    voted = FlowStep("voted", len(votes), sum(votes.values()))
    excluded = FlowStep(f"excluded: {BY_NAME}", len(out), sum(out))
    return [voted, excluded, FlowStep("analysed", voted.people - len(out), voted.votes - sum(out))] if votes else []


def _step(group: str, step: FlowStep) -> list[Cell]:
    return [
        Cell(step.step[0].upper() + step.step[1:], {"group": group, "step": step.step}),
        Cell(number(step.people), {"people": step.people}),
        Cell(number(step.votes), {"votes": step.votes}),
    ]


def _on_devices(study: StudySummary) -> str:
    known = [f"{people:,} a {device}" for device, people in study.devices.items() if device != "unknown"]
    return f"Of those, {listed(known).replace(' a ', ' used a ', 1)}." if known else ""


def _add_answers(document: Document, studies: dict[str, StudySummary]) -> str:
    groups = [
        Group(question.text + f" ({name})" * (len(studies) > 1), _answers(name, question, study.flow[-1].people))
        for name, study in studies.items()
        for question in study.questions
    ]
    if not groups:
        return ""
    caption = "The questionnaire, as answered by the participants who count."
    if any(not question.choices for study in studies.values() for question in study.questions):
        caption += " Typed answers are not quoted, as they could identify someone."
    label = document.table("questionnaire", caption, [Column("Answer", "name"), Column("People"), Column("%")], groups)
    return f"{label} sums up their answers."


def _answers(study: str, question: QuestionSummary, people: int) -> list[list[Cell]]:
    typed = f"Typed an answer: median {_spelled(question.numbers)}" if question.numbers else "Typed an answer"
    counts = list(question.choices.items()) or [(typed, question.answered)]
    counts += [("No answer", people - question.answered)] * (question.answered < people)
    return [
        [
            Cell(answer, {"study": study, "question": question.name, "answer": answer}),
            Cell(number(times), {"people": times}),
            Cell(points(Share(times, people).value), {"share": times / people}),
        ]
        for answer, times in counts
    ]


def _add_times(document: Document, studies: dict[str, StudySummary]) -> str:
    groups = []
    for name, study in studies.items():
        rows = [
            [
                Cell(_TASKS[task.task], {"study": name, "task": task.task}),
                Cell(number(task.votes), {"votes": task.votes}),
                Cell(number(task.clips), {"clips": task.clips}),
                *(_cell(key, getattr(task, key)) for key in ("votes_per_clip", "response_seconds", "watched_seconds")),
            ]
            for task in study.tasks
        ]
        groups.append(Group(name * (len(studies) > 1), rows))
    if not groups:
        return ""
    columns = [Column("Task", "name"), Column("Votes"), Column("Clips or pairs"), Column("Votes on each")]
    columns += [Column(title, span="Seconds") for title in ("To respond", "Watched")]
    caption = (
        "The votes that count, as medians with the middle half in brackets. The time to respond runs from the end of "
        "the first viewing. The time watched includes repeats."
    )
    return f"{document.table('response-times', caption, columns, groups)} gives their response times."


def _cell(key: str, figures: Quartiles) -> Cell:
    return Cell(_spelled(figures), {key: figures.median, f"{key}_lower": figures.lower, f"{key}_upper": figures.upper})


def _spelled(figures: Quartiles) -> str:
    return f"{round(figures.median, 1):g} ({round(figures.lower, 1):g} to {round(figures.upper, 1):g})"
