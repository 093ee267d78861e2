"""What a reader must know before trusting a panel's figures."""

from judging.names import plain_name
from judging.stats.results import NOT_ENOUGH
from judging.vote_table import VoteTable
from judging.votes import Kind
from tourney.record.analysis.analyse import Analysis
from tourney.report.sections import findings
from tourney.report.sections.humanness import ReportPanel
from tourney.report.wording import listed, named


def on_panel(panel: ReportPanel, votes: VoteTable) -> list[str]:
    """`votes` are those that make the panel's humanness."""
    lone = f"One {panel.voter} cast every vote: there is {NOT_ENOUGH} how others would vote."
    cautions = [lone * (panel.voters == 1), findings.on_constant_judges(panel), findings.on_guessing(panel)]
    meetings = set(zip(votes.judge.tolist(), votes.target.tolist(), strict=True))
    measured = len(meetings) < len(votes) or (
        panel.showing == "clip" and not panel.stats.one_round and panel.stats.agreement
    )
    if not measured and any(player.humanness for player in panel.stats.players):
        cautions.append(
            f"No {panel.voter} judged a player twice, so how a player varies from one {panel.showing} to another is "
            "assumed in the intervals, not measured."
        )
    return list(filter(None, cautions))


def on_viewers(analysis: Analysis) -> list[str]:
    kinds = analysis.results.kinds
    renamed = [pair for names in analysis.names.values() for pair in names.items()]
    people = {plain_name(name) for pair in renamed for name in pair if kinds[pair[1]] is Kind.HUMAN}
    viewers = [judge.name for judge in analysis.third_person.judges] if analysis.third_person else []
    players = listed(named(viewer) for viewer in viewers if plain_name(viewer) in people)
    return [f"Going by their names, the viewers include {players}, who played and may remember a clip."] * bool(players)
