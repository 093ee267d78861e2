"""Puts a report together, section by section."""

from collections import Counter

import attrs

from judging.stats.method_text import on_away_votes, on_shared_names
from judging.stats.results import NOT_ENOUGH, Panel
from judging.votes import Kind, Method
from tourney.plurals import count
from tourney.record.analysis.analyse import Analysis
from tourney.report.document import NOT_FULLY_BLIND, SYNTHETIC, Document
from tourney.report.file_data import read_file_data
from tourney.report.sections import cautions, findings
from tourney.report.sections.automatic_judges import add_automatic_judges
from tourney.report.sections.contrasts import add_contrasts
from tourney.report.sections.deathmatch import add_deathmatch
from tourney.report.sections.exclusions import add_exclusions
from tourney.report.sections.faults import add_faults
from tourney.report.sections.humanness import ReportPanel, add_ranking, add_verdicts
from tourney.report.sections.judges import add_judges, add_matrix
from tourney.report.sections.methods import add_methods
from tourney.report.sections.participants import add_participants
from tourney.report.sections.play_logs import add_play_logs
from tourney.report.sections.positions import add_positions
from tourney.report.sections.reasons import add_reasons
from tourney.report.sections.rounds import RoundNames, add_rounds
from tourney.report.sections.score_2014 import add_score_2014
from tourney.report.sections.study_methods import study_name
from tourney.report.sections.weapons import add_weapons
from tourney.report.wording import KINDS, listed, named

_SEATS = KINDS | {Kind.BOT: "entrant bot", Kind.NATIVE: "native bot"}
_VOTES = {Method.FIRST: ", counting first tags", Method.ALL: ", counting every tag"}


def build_report(analysis: Analysis) -> Document:
    files = list(analysis.files)
    results, kinds, names = analysis.results, analysis.results.kinds, RoundNames(analysis.files, analysis.without_names)
    tournaments, play = read_file_data(files, analysis)
    voter, humans = ("synthetic judge", "the stand-ins") if results.rehearsal else ("human judge", "the humans")
    title = "Results of a synthetic rehearsal" if results.rehearsal else "Tournament results"
    mark = SYNTHETIC if results.rehearsal else NOT_FULLY_BLIND if results.not_fully_blind else ""
    studies = [study_name(study, analysis) for study in analysis.studies]
    if analysis.only_studies and not results.rehearsal:
        title = "Study results"
    document = Document(title, listed([*studies, *names.titles.values()]), mark)

    stats = analysis.first_person
    panel = ReportPanel(stats, analysis.margin, "humanness", voter, humans) if stats else None
    document.sum_up(_opening(analysis, bool(tournaments)), _evidence(analysis, panel) if panel else "")
    add_participants(document, analysis)
    if panel:
        _add_humanness(document, panel)
        document.cautions += cautions.on_panel(panel, analysis.votes)
        _add_judges(document, analysis, panel)
    viewers, pairs = (
        _of_clips(stats, analysis, key, humans)
        for stats, key in ((analysis.third_person, "third-person"), (analysis.paired, "two-clip"))
    )
    if viewers and viewers.votes:
        _add_third_person(document, viewers)
        document.cautions += [*cautions.on_panel(viewers, analysis.clip_votes), *cautions.on_viewers(analysis)]
    if pairs and pairs.votes:
        _add_two_clips(document, pairs)
        document.cautions += cautions.on_panel(pairs, analysis.pair_votes)
    add_exclusions(document, analysis, [panel, viewers, pairs])
    if analysis.score_2014 and len(analysis.votes) + len(analysis.clip_votes):
        document.begin("The 2014 score")
        add_score_2014(document, analysis.score_2014)
    document.begin("The automatic judges")
    add_automatic_judges(document, analysis)
    document.begin("Frags and skill")
    add_deathmatch(document, analysis)
    document.begin("Round by round")
    add_rounds(document, analysis, names, voter)
    document.begin("Weapons")
    add_weapons(document, play, kinds, results.rules.judging and not any(file.on_stock_server for file in tournaments))
    document.begin("Positions")
    add_positions(document, list(play.maps.values()), kinds)
    document.begin("Play logs")
    add_play_logs(document, play.logs, kinds)
    document.begin("Confidence and reasons")
    add_reasons(document, analysis, names)
    document.begin("Faults and spoiled rounds")
    add_faults(document, tournaments, names, kinds)
    document.begin("Methods")
    add_methods(document, analysis, files, tournaments, names)
    document.cautions += on_shared_names(results, named) + on_away_votes(results, named)
    if Kind.STAND_IN in kinds.values() and not results.rehearsal:
        document.cautions.append("People played, so the synthetic stand-ins, which are scripts, count as bots.")
    return document


def _opening(analysis: Analysis, recorded: bool) -> str:
    seats = Counter(analysis.results.kinds.values())
    players = listed(count(seats[kind], word) for kind, word in _SEATS.items() if seats[kind]) or "no players"
    maps = len({played.map_name for played in analysis.rounds})
    where = f" on {count(maps, 'map')}" if maps else ""
    rules = f" under the {analysis.results.rules} rules" if recorded else ""
    return f"These results cover {count(len(analysis.rounds), 'round')}{where}{rules}, with {players}."


def _evidence(analysis: Analysis, panel: ReportPanel) -> str:
    if not panel.votes:
        return f"No {panel.voter} cast a vote, so there is {NOT_ENOUGH} anything of humanness or the prize."
    return (
        f"Humanness, the share of votes that called a player human, rests on {count(panel.votes, 'vote')} by "
        f"{count(panel.voters, panel.voter)}{_VOTES.get(analysis.method or Method.LAST, '')}."
    )


def _add_humanness(document: Document, panel: ReportPanel) -> None:
    if not panel.votes:
        return
    document.sum_up(findings.on_leader(panel), findings.on_average(panel), findings.on_prize(panel))
    document.begin("Humanness")
    labels = add_ranking(document, panel, with_prize=True)
    document.say(
        f"Players are ranked by how often they were called human ({labels}).",
        findings.on_ranges(panel),
        "Natives are the game’s own bots, and do not compete for the prize." * (Kind.NATIVE in panel.kinds.values()),
    )
    document.begin(f"Bots against {panel.humans}")
    labels = add_verdicts(document, panel)
    document.say(
        f"A bot can pass a bar by luck, so each is also compared with {panel.humans} ({labels}).",
        findings.on_humans_adjusted(panel),
        findings.on_verdicts(panel),
        findings.on_chance_verdicts(panel),
    )
    document.sum_up(findings.on_verdicts(panel), findings.on_chance_verdicts(panel), findings.on_judges(panel))
    document.begin("Bots against each other")
    add_contrasts(document, panel)


def _add_judges(document: Document, analysis: Analysis, panel: ReportPanel) -> None:
    document.begin("The judges")
    if panel.stats.judges:
        labels = add_judges(document, panel, "judges")
        document.say(f"Everyone who voted is scored against the truth ({labels}).", findings.on_judges(panel))
    if panel.votes:
        shares = analysis.votes.by_judge_and_player()
        matrix = add_matrix(document, panel, shares)
        document.say(findings.on_agreement(panel, "player in one round"), f"{matrix} shows who said what of whom.")


def _of_clips(stats: Panel | None, analysis: Analysis, key: str, humans: str) -> ReportPanel | None:
    if stats and analysis.studies:  # which show only some of the players
        stats = attrs.evolve(stats, players=tuple(player for player in stats.players if player.votes))
    return ReportPanel(stats, analysis.margin, key, "viewer", humans) if stats else None


def _add_third_person(document: Document, panel: ReportPanel) -> None:
    document.begin("Third-person votes")
    opening = f"In third-person judging, {count(panel.voters, 'viewer')} cast {count(panel.votes, 'vote')} on clips"
    document.sum_up(f"{opening}.", findings.on_leader(panel), findings.on_average(panel), findings.on_verdicts(panel))
    labels = add_ranking(document, panel, with_prize=False)
    document.say(
        f"{opening} ({labels}).",
        "These are scored apart from the votes in play, and not for the prize.",
        findings.on_ranges(panel),
    )
    labels = add_verdicts(document, panel)
    document.say(
        f"Each bot is compared with {panel.humans} on these votes too ({labels}).",
        findings.on_verdicts(panel),
        findings.on_chance_verdicts(panel),
    )
    add_contrasts(document, panel)
    labels = add_judges(document, panel, "viewers")
    document.say(f"{labels} scores the viewers.", findings.on_judges(panel), findings.on_agreement(panel, "clip"))


def _add_two_clips(document: Document, panel: ReportPanel) -> None:
    document.begin("Two clips: which is the human?")
    opening = f"Shown a bot and a human, {count(panel.voters, 'viewer')} made {count(panel.votes, 'choice')}"
    document.sum_up(f"{opening}.", findings.on_leader(panel), findings.on_verdicts(panel))
    labels = add_ranking(document, panel, with_prize=False)
    document.say(
        f"{opening} ({labels}).",
        "A bot that cannot be told from a human is taken for the human in 50% of its pairs.",
        findings.on_ranges(panel),
        findings.on_agreement(panel, "pair of clips"),
    )
    labels = add_verdicts(document, panel)
    document.say(
        f"Each bot is compared with that 50% ({labels}).",
        findings.on_verdicts(panel),
        findings.on_chance_verdicts(panel),
    )
    add_contrasts(document, panel)
