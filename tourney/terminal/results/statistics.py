"""The statistics that `tourney score` prints."""

from collections.abc import Callable, Iterable, Sequence

from rich.console import Console

from judging.standings import Results
from judging.stats.method_text import ONE_ROUND, spelled_p
from judging.stats.results import NOT_ENOUGH, Estimate, JudgeStats, Panel, PlayerStats, Score2014, Skill
from judging.votes import Kind, Method
from tourney.plurals import count
from tourney.record.analysis.analyse import Analysis
from tourney.terminal.legend import with_legend
from tourney.terminal.narrow_tables import print_table
from tourney.terminal.results.participants import print_participants
from tourney.terminal.results.rankings import ABSENT, COLOURS, spelled
from tourney.terminal.results.standings import (
    bare_table,
    explain,
    print_caveats,
    print_standings,
    print_title,
    title_mark,
)
from tourney.terminal.text import plain, say

Row = tuple[str, Kind | None, *tuple[str, ...]]

_MAX_JUDGES = 40
_MAX_CONTRASTS = 45
_TAGS = {Method.LAST: "the last tag", Method.FIRST: "the first tag", Method.ALL: "every tag"}


def print_analysis(analysis: Analysis, console: Console) -> None:
    with with_legend(console, omit=("accuracy", "–")):
        _print_tables(analysis, console)
    console.line()
    print_caveats(analysis.results, console)


def _print_tables(analysis: Analysis, console: Console) -> None:
    results, method = analysis.results, analysis.method
    if method in _TAGS and method is not results.rules.method:
        say(console, f"Counting {_TAGS[method]} as a vote, not the tag that the rules pick.", "bold yellow")
    if not analysis.only_studies:
        print_standings(results, console)
    print_participants(analysis, console)
    page = _Page(console, results, analysis.margin)
    if panel := analysis.first_person:
        page.humanness("Adjusted humanness", panel, with_shares=False)
        page.verdicts("Verdicts", panel)
        page.contrasts("Contrasts", panel)
        page.prize(panel)
        page.judges("Judges", panel)
    if panel := analysis.third_person:
        page.humanness("Third-person humanness", panel, with_shares=True)
        page.verdicts("Third-person verdicts", panel)
        page.contrasts("Third-person contrasts", panel)
        page.judges("Viewers", panel)
    if panel := analysis.paired:
        page.humanness("Two-clip humanness", panel, with_shares=True)
        page.verdicts("Two-clip verdicts", panel)
        page.contrasts("Two-clip contrasts", panel)
        page.agreement(panel)
    if analysis.score_2014:
        page.score_2014(analysis.score_2014)
    if analysis.skill and not analysis.only_studies:
        page.skill(analysis.skill)
    if page.has_gaps:
        console.line()
        explain(console, f"A dash means {NOT_ENOUGH}.")


class _Page:
    """Prints the tables of statistics, each with a footnote that explains its own columns."""

    def __init__(self, console: Console, results: Results, margin: float) -> None:
        self._console, self._mark, self._margin = console, title_mark(results), margin
        self._humans = "the stand-ins" if results.rehearsal else "the humans"
        self.has_gaps = False

    def humanness(self, title: str, panel: Panel, with_shares: bool) -> None:
        rows: list[Row] = []
        for p in _ranked(panel.players):
            if votes := p.votes:
                shares = [f"{votes.count}/{votes.of}", f"{votes.value:.1%}", _bounds(p.humanness)] * with_shares
                rows.append((p.name, p.kind, *[*shares, *_share(p.adjusted)]))
        headings = ("Player", *("Votes", "Share", "95% interval") * with_shares, "Adjusted", "95% interval")
        if self._table(title, "allowing for who judged whom", headings, rows):
            explain(self._console, "Adjusted is as if every judge had met every player equally often.")
            if panel.paired:
                explain(self._console, "Each vote says whether a bot was taken for the human when shown beside one.")
            elif with_shares:
                explain(self._console, "Third-person votes are those of viewers, who judged clips of the play.")

    def verdicts(self, title: str, panel: Panel) -> None:
        rows: list[Row] = [
            (p.name, p.kind, *_cells(p.gap, lambda x: f"{x * 100:+z.1f}"), p.verdict)
            for p in _ranked(panel.players)
            if p.verdict and p.votes
        ]
        meaning = f"against {self._humans}, margin ±{self._margin * 100:g} points"
        shown = self._table(title, meaning, ("Bot", "Gap", "95% interval", "Verdict"), rows)
        if shown and (panel.humans_adjusted or panel.paired):
            value, bounds = _share(panel.humans_adjusted)
            less = "50%, which guessing gives" if panel.paired else f"that of {self._humans}: {value} ({bounds})"
            explain(self._console, f"The gap is adjusted humanness less {less}.")
            explain(
                self._console,
                "Equivalent: the interval lies within the margin, with room to spare. Distinguishable: it does not, "
                "and it excludes 0. Too few votes: neither.",
            )

    def contrasts(self, title: str, panel: Panel) -> None:
        if not panel.contrasts:
            return
        compared = [(c, c.p) for c in panel.contrasts if c.p is not None]
        shown = sorted(compared, key=lambda each: each[1])[:_MAX_CONTRASTS]
        rows: list[Row] = [
            (f"{c.a} - {c.b}", None, *_cells(c.difference, lambda x: f"{x * 100:+.1f}"), spelled_p(p)) for c, p in shown
        ]
        if not self._table(title, "entrants against each other", ("Pair", "Difference", "95% interval", "p"), rows):
            return
        explain(
            self._console,
            "The difference is in adjusted humanness, in points. Two bots differ if p is under 0.05, which is when the "
            "interval excludes 0. Otherwise the votes cannot tell, which does not make them alike."
            + f" Both are corrected for the {len(compared):,} pairs."
            * (len(compared) > 1),
        )
        if len(compared) > len(shown):
            explain(self._console, f"These are the clearest. --json lists the other {len(compared) - len(shown):,}.")
        if missing := len(panel.contrasts) - len(compared):
            explain(self._console, f"For {count(missing, 'more pair')} there is {NOT_ENOUGH}: a bot needs two judges.")
        if panel.one_round:
            self._console.print(plain(self._console, ONE_ROUND, "yellow"))

    def prize(self, panel: Panel) -> None:
        words = {True: "passes", False: "fails", None: ABSENT}
        entrants = [(p, p.votes.value, p.prize) for p in panel.players if p.votes and p.prize]
        rows: list[Row] = [
            (p.name, p.kind, f"{share:.1%}", words[prize.half], words[prize.humans_average])
            for p, share, prize in sorted(entrants, key=lambda entrant: -entrant[1])
        ]
        average = f"Average of {self._humans}" + (f", {panel.humans.value:.1%}" if panel.humans else "")
        if self._table("Prize", "by the bare share, at either bar", ("Entrant", "Humanness", "50%", average), rows):
            explain(
                self._console, "A competing bot passes a bar if its humanness, not adjusted, is at least that high."
            )

    def judges(self, title: str, panel: Panel) -> None:
        def order(judge: JudgeStats) -> tuple[bool, float]:
            return not judge.on_panel, -judge.d_prime.value if judge.d_prime else float("inf")

        rows: list[Row] = [
            (
                judge.name,
                judge.kind,
                str(judge.accuracy.of),
                _share(judge.balanced_accuracy)[0],
                *_cells(judge.d_prime, lambda x: f"{x:z.2f}"),
                _cells(judge.criterion, lambda x: f"{x:+z.2f}")[0],
            )
            for judge in sorted(panel.judges, key=order)[:_MAX_JUDGES]
        ]
        headings = ("Judge", "Votes", "Balanced", "d'", "95% interval", "Criterion")
        if self._table(title, "balanced accuracy, sensitivity and bias", headings, rows):
            if len(panel.judges) > _MAX_JUDGES:
                explain(self._console, f"--json lists the other {len(panel.judges) - _MAX_JUDGES:,}.")
            explain(self._console, "Balanced is the mean of a judge's accuracy on humans and on bots.")
            explain(self._console, "d' is how well a judge tells humans from bots: a d' of 0 is guessing.")
            explain(
                self._console, 'Criterion is a judge\'s bias: above 0 leans towards "bot", below 0 towards "human".'
            )
            self.agreement(panel)

    def agreement(self, panel: Panel) -> None:
        if not (agreed := panel.agreement):
            say(self._console, f"Agreement: {NOT_ENOUGH}.")
            return
        limits = "" if agreed.low is None else f" ({agreed.low:z.2f} to {agreed.high:z.2f})"
        pairs = f"{agreed.observed:.0%} of {agreed.pairs:,} pairs of votes agree"
        say(self._console, f"Agreement: alpha {agreed.alpha:z.2f}{limits}; {pairs}.")
        explain(self._console, "Alpha is 1 if the judges always agree, and 0 if they agree only by chance.")

    def score_2014(self, score: Score2014) -> None:
        judged = [p for p in score.players if p.fpa is not None or p.tpa is not None]
        rows: list[Row] = [
            (p.name, p.kind, *(ABSENT if x is None else f"{x:.3f}" for x in (p.fpa, p.tpa, p.h)))
            for p in sorted(judged, key=lambda p: (list(Kind).index(p.kind), -(p.h or 0), -(p.fpa or 0)))
        ]
        self._table("2014 score", "weighted by reliability", ("Player", "FPA", "TPA", "H"), rows)
        explain(
            self._console,
            "FPA is humanness by the players' votes (first person), TPA by viewers' votes on clips (third person), "
            "and H is their mean. Each vote is weighted by its judge's JRR.",
        )
        if not score.viewers:
            explain(self._console, "There are no third-person votes, so there is no TPA or H.")
        for who, panel in (("Judge", score.judges), ("Viewer", score.viewers)):
            best = sorted(panel, key=lambda judge: -judge.reliability)[:_MAX_JUDGES]
            if rows := [(j.name, None, f"{j.reliability:+.2f}", f"{j.weight:.2f}") for j in best]:
                self._table(f"{who}s' reliability", "zero or less has no weight", (who, "JR", "JRR"), rows)
                explain(
                    self._console,
                    "JR is right less wrong votes, as a share of all. JRR is the weight, scaled to average 1.",
                )

    def skill(self, players: Sequence[Skill]) -> None:
        rows: list[Row] = [
            (p.name, p.kind, *_cells(p.rating, lambda x: f"{x:.0f}"))
            for p in sorted(players, key=lambda p: -p.rating.value if p.rating else float("inf"))
        ]
        rated = any(p.rating for p in players)
        headings = ("Player", "Rating", "95% interval")
        if self._table("Skill", "an Elo rating from who killed whom", headings, rows * rated):
            explain(
                self._console,
                "The mean is 1500. A player 400 ahead of another kills them ten times as often as the reverse.",
            )

    def _table(self, title: str, meaning: str, headings: Sequence[str], rows: Sequence[Row]) -> bool:
        """Whether there was anything to print."""
        console = self._console
        print_title(title, meaning, self._mark, console)
        if not rows:
            say(console, f"{NOT_ENOUGH.capitalize()}.")
            return False
        table, has_kinds = bare_table(), any(row[1] for row in rows)
        for heading in (headings[0], *["Kind"] * has_kinds):
            table.add_column(heading, overflow="fold")
        for heading in headings[1:]:
            table.add_column(
                heading, justify="left" if heading == "Verdict" else "right", no_wrap=True, overflow="fold"
            )
        for name, kind, *cells in rows:
            self.has_gaps |= ABSENT in cells
            rest = (plain(console, cell) for cell in ([kind, *cells] if kind else cells))
            table.add_row(plain(console, name, COLOURS[kind] if kind else ""), *rest)
        print_table(console, table)
        return True


def _ranked(players: Iterable[PlayerStats]) -> list[PlayerStats]:
    return sorted(players, key=lambda p: (list(Kind).index(p.kind), -p.adjusted.value if p.adjusted else 1))


def _cells(estimate: Estimate | None, spell: Callable[[float], str]) -> tuple[str, str]:
    return (spell(estimate.value), f"{spell(estimate.low)} to {spell(estimate.high)}") if estimate else (ABSENT,) * 2


def _share(estimate: Estimate | None) -> tuple[str, str]:
    return f"{estimate.value:.1%}" if estimate else ABSENT, _bounds(estimate)


def _bounds(estimate: Estimate | None) -> str:
    return spelled((estimate.low, estimate.high) if estimate else None)
