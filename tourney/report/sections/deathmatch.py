"""The deathmatch: scores, and the skill rating."""

from collections.abc import Mapping

from judging.standings import Standing
from judging.stats.results import Estimate
from judging.votes import Kind, Rules
from tourney.plurals import count
from tourney.record.analysis.analyse import Analysis
from tourney.report.document import Cell, Column, Document, Group
from tourney.report.interval_plot import Scale, interval_plots, shortened
from tourney.report.wording import (
    DASH,
    KINDS,
    estimate_cells,
    interval,
    listed,
    named,
    number,
    overlap,
    ranked,
    ranks,
    with_interval,
)


def add_deathmatch(document: Document, analysis: Analysis) -> None:
    players = {player.name: player for player in analysis.results.players if player.score is not None}
    if not players or not any(played.attempt for played in analysis.rounds):
        return
    kinds, rules = analysis.results.kinds, analysis.results.rules
    ratings = {skill.name: skill.rating for skill in analysis.skill if skill.rating}
    by_rate = analysis.results.ranked_by_rate
    table = _add_table(document, players, ratings, rules, by_rate)
    frags = sum(player.frags or 0 for player in players.values())
    best = max((player.ranked_on for player in players.values() if player.ranked_on is not None), default=None)
    leaders = listed(named(name, kinds[name]) for name, player in players.items() if player.ranked_on == best)
    score = ("the highest score" if len(players) > 1 else "the only score") + " per minute played" * by_rate
    fight = f"The players made {count(frags, 'frag')}, and {score}, {number(best, 2 * by_rate)}, went to {leaders}"
    fight, skill, figure = fight if frags else "Nobody made a frag", "", ""
    if ratings:
        names = ranked({name: rating.value for name, rating in ratings.items()})
        plots = interval_plots(document.mark, names, kinds, [Scale("Skill rating", ratings, lines={"mean": 1500})])
        caption = f"Skill from who fragged whom, on the Elo scale, with 95% intervals.{shortened(names)}"
        skill, figure = _on_skill(names, ratings, kinds), document.figure("skill", caption, *plots)
    document.sum_up(f"{fight}.", skill)
    document.say(
        f"{fight} ({table}).",
        figure and f"The skill rating ({figure}) also counts deaths, and how strong each opponent was.",
        skill,
        "Judging takes time from fighting, so these figures may understate those who judged." * rules.judging,
    )


def _add_table(
    document: Document, players: Mapping[str, Standing], ratings: Mapping[str, Estimate], rules: Rules, by_rate: bool
) -> str:
    scores = {name: player.ranked_on for name, player in players.items()}
    places = ranks(scores)

    def row(player: Standing) -> list[Cell]:
        counts = {"score": player.score, "frags": player.frags, "deaths": player.deaths}
        rate = Cell(number(player.score_per_minute, 2), {"score_per_minute": player.score_per_minute})
        return [
            places[player.name],
            Cell(player.name, {"name": player.name}),
            Cell(KINDS[player.kind], {"kind": player.kind}),
            *(rate, Cell(number(player.rounds), {"rounds": player.rounds})) * by_rate,
            *(Cell(number(total), {key: total}) for key, total in counts.items()),
            *estimate_cells("skill", ratings.get(player.name), _whole),
        ]

    columns = [Column("Rank"), Column("Player", "name"), Column("Kind", "word")]
    columns += [
        *map(Column, ("Per minute", "Rounds") * by_rate),
        *map(Column, ("Score", "Frags", "Deaths")),
        *(Column(t, span="Skill") for t in ("Rating", "95% interval")),
    ]
    points = ", plus 10 for a right vote and less 10 for a wrong one" * (rules is Rules.CEC2011)
    caption = f"Scores over all rounds. The score is frags, less one for each suicide{points}."
    caption += " Players are ranked by score per minute played, as the files are pooled." * by_rate
    caption += DASH * any(name not in ratings for name in players)
    return document.table("frags", caption, columns, [Group("", [row(players[name]) for name in ranked(scores)])])


def _on_skill(names: list[str], ratings: Mapping[str, Estimate], kinds: Mapping[str, Kind]) -> str:
    top = ratings[names[0]]
    if len(tied := [name for name in names if _whole(ratings[name].value) == _whole(top.value)]) > 1:
        leaders = listed(with_interval(named(name, kinds[name]), ratings[name], _whole) for name in tied)
        return f"The highest skill rating, {_whole(top.value)}, was shared by {leaders}."
    close = [named(name, kinds[name]) for name in names[1:] if ratings[name].high >= top.low]
    return (
        f"The {'highest' if names[1:] else 'only'} skill rating was that of {named(names[0], kinds[names[0]])}, "
        f"{_whole(top.value)} (95% interval {interval(top, _whole)})"
        f"{f', though its interval overlaps {overlap(close)}' if close else ''}."
    )


def _whole(rating: float) -> str:
    return number(rating).replace(",", "")
