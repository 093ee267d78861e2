"""How a study was run, in sentences fit for a paper."""

from pathlib import Path

from tourney.plurals import count
from tourney.record.analysis.analyse import Analysis
from tourney.record.analysis.studies import FORGOTTEN, StudySummary
from tourney.report.wording import listed


def study_name(study: StudySummary, analysis: Analysis) -> str:
    """Without its folder, which may be private."""
    return analysis.without_names(Path(study.file).name)


def on_study(study: StudySummary, analysis: Analysis) -> list[list[str]]:
    """Paragraphs of sentences."""
    humans = "synthetic stand-ins" if analysis.results.rehearsal else "people"
    return [_procedure(study, study_name(study, analysis), humans), _exclusions(study)]


def _procedure(study: StudySummary, name: str, humans: str) -> list[str]:
    design, first, last = study.design, study.first_vote, study.last_vote
    when = "has no votes yet" if not first else f"ran on {first}" if first == last else f"ran from {first} to {last}"
    steps = ["gave consent"]
    steps += [f"answered {count(len(study.questions), 'question')}"] * bool(study.questions)
    steps += ["tried a practice clip, which is not scored"] * design["practice"]
    of_people = round(design["human_share"] * design["clips"])
    checks = count(design["attention_checks"], "attention check")
    shared = [
        f"{count(task.votes, 'vote')} on {count(task.clips, 'different clip' if task.task == 'single' else 'pair')}, "
        f"with a median of {task.votes_per_clip.median:g} on each"
        for task in study.tasks
    ]
    return [
        f"The study {name} {when}, with a quota of {count(design['participants'], 'participant')}.",
        f"Each took part in their own browser, on a computer{' or a phone' * design['phones']}. They {listed(steps)}.",
        f"They judged {count(design['clips'], 'clip')} one at a time as human or bot, in random order, of which "
        f"{of_people:,} showed one of the {humans}." * bool(design["clips"]),
        f"They {'then ' * bool(design['clips'])}saw {count(design['pairs'], 'pair')} of clips, of one bot and one "
        f"of the {humans}, in balanced order, and chose the human." * bool(design["pairs"]),
        "They could vote only once a clip had played to its end, and gave a confidence from 1 to 5 and an optional "
        "reason.",
        f"They were also given {checks}, in which the page said what to answer." * bool(design["attention_checks"]),
        f"The scored clips lasted {design['clip_seconds']:g} s. Each followed one player, without names or what any "
        "tag said, and came from a stretch in which the player both moved and fought, so time spent stuck or idle "
        "is under-represented.",
        f"They were dealt with the seed {design['seed']}, aiming at {count(design['votes_per_clip'], 'vote')} on each. "
        f"The bots had equal shares, and the {humans} were taken in turn.",
        f"The analysis has {'; and '.join(shared)}." * bool(shared),
    ]


def _exclusions(study: StudySummary) -> list[str]:
    steps = {step.step: step.people for step in study.flow}
    excluded = [
        f"{step.removeprefix('excluded: ')} ({n:,})" for step, n in steps.items() if step.startswith("excluded")
    ]
    fixed = "were changed after the first vote" if study.rules_changed else "have not changed since the first vote"
    finished = f"{steps['finished']:,} finished"
    if FORGOTTEN in steps:
        finished = f"{steps[FORGOTTEN]:,} {FORGOTTEN}. Of the rest, {finished}"
    return [
        f"Of {count(steps['consented'], 'person', 'people')} who consented, {finished}.",
        f"Excluded were those who {'; '.join(excluded).replace('named with', 'were named with')}.",
        f"That leaves {steps['analysed']:,} with votes.",
        f"The rules for exclusion {fixed}." * bool(study.first_vote),
        *(f"The setting {change}." for change in study.changes),
        "This text gives the settings as they are now." * bool(study.changes),
    ]
