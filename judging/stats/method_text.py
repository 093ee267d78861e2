"""The methods, in sentences fit for a paper."""

from collections.abc import Callable

from judging.standings import Results
from judging.stats.results import ALPHA
from judging.votes import Kind, Method

_WHICH_TAGS = {
    Method.LAST: "A judge's last tag on a player in a round is the vote.",
    Method.FIRST: "A judge's first tag on a player in a round is the vote.",
    Method.ALL: "Every tag is a vote.",
}


ONE_ROUND = (
    "Each player was judged in one round only, so these differences hold for that play: another round may differ."
)


def spelled_p(p: float) -> str:
    """Rounding never takes it across 0.05."""
    return "<0.001" if p < 0.001 else f"{min(p, ALPHA - 0.001) if p < ALPHA else p:.3f}"


def on_shared_names(results: Results, quoted: Callable[[str], str] = str) -> list[str]:
    return [
        f"{quoted(p.name)} is several {'people' if p.kind is Kind.HUMAN else 'players'}: {p.seats} had that name in "
        "one round. Its figures are of them all together."
        for p in results.players
        if p.seats > 1
    ]


def describe(
    results: Results,
    method: Method | None,
    margin: float,
    *,
    third_person: bool,
    skill: bool,
    paired: bool = False,
    contrasts: bool = False,
) -> dict[str, str]:
    judges = "synthetic stand-ins" if results.rehearsal else "human judges"
    humans = "synthetic stand-ins" if results.rehearsal else "human players"
    said = {}
    if method:
        rule = _WHICH_TAGS[results.rules.method_for(method) or Method.LAST]
        said["votes"] = f"{rule} Humanness is the share of the {judges}' votes on a player that said human."
        if results.away_votes:
            said["votes"] += " A tag on a person is left out if nobody controlled their character at that moment."
    if third_person and method:
        said["third_person"] = "Viewers' votes on clips are scored apart from the votes cast in play."
    if paired:
        said["paired"] = (
            "Two-clip humanness is the share of the pairs in which a bot was taken for the human. It is scored apart "
            "from other votes. A bot that cannot be told from a human gets 50%, so its gap is to that."
        )
    if method or third_person or paired:
        said["intervals"] = (
            "Intervals for humanness are 95% Wilson intervals on an effective number of votes, which allows for votes "
            "sharing a judge or a round and for the uncertainty in how much judges differ. They are for the chance "
            "that a new judge, drawn like these, calls the player human. Variation between rounds or clips "
            "is estimated if judges met a player more than once, and otherwise taken from a prior."
        )
        if third_person or paired:
            said["intervals"] += (
                " For votes on clips, they are widened to allow for the variation between clips, and between rounds, "
                "that all the viewers' votes show."
            )
        said["adjusted"] = (
            "Adjusted humanness is the mean over all the judges of a logistic model with a term for each player and "
            "random effects for each judge's leaning on humans and on bots, to allow for who met whom."
        )
        said["verdict"] = (
            f"A bot is equivalent to the {humans} if the 95% interval of the gap between its adjusted humanness and "
            f"their average lies within ±{margin * 100:g} points, even with its longer arm on both sides. Otherwise it "
            "is distinguishable if that interval excludes zero. There is no correction for the number of bots."
        )
        if contrasts:
            said["contrasts"] = (
                "Entrants are compared in pairs by the difference in adjusted humanness. Its variance allows for "
                "crossed random effects of judges, rounds and clips, and for those of judge by player and round by "
                "player, estimated by moments. Intervals and p-values come from the score test, with approximate "
                "degrees of freedom and Tukey's correction for the number of pairs. So the 95% intervals of one table "
                "hold all at once, and p is under 0.05 exactly when the interval excludes zero."
            )
        said["judges"] = (
            "A judge's sensitivity d′ and criterion take human as the signal, with the log-linear correction. "
            "Balanced accuracy is the mean of the accuracies on humans and on bots."
        )
        said["agreement"] = (
            "Agreement is Krippendorff's alpha over the votes on one player in one round or clip. Its 95% interval is "
            "from jackknives over those, the judges and the rounds."
        )
    if method:
        said["prize"] = (
            f"The prize bars are 50% humanness and the pooled humanness of the {humans}. As in BotPrize, they are "
            "applied to the bare shares."
        )
    if method is Method.WEIGHTED_2014:
        said["2014"] = (
            "The 2014 score H is the mean of a first-person half (FPA) and a third-person half (TPA). Each averages "
            "its judges' humanness for the player, weighted by their reliability: right less wrong votes, as a share "
            "of all. A reliability of zero or less has no weight."
        )
    if skill:
        said["skill"] = (
            "Skill is a Bradley–Terry rating of who killed whom, on the Elo scale with a mean of 1500. Its 95% "
            "interval is widened by as much as rounds differ beyond chance."
        )
    return said


def on_away_votes(results: Results, quoted: Callable[[str], str] = str) -> list[str]:
    if not (total := results.away_votes):
        return []
    whom = ", ".join(f"{p.away_votes:,} on {quoted(p.name)}" for p in results.players if p.away_votes)
    votes = "1 vote is" if total == 1 else f"{total:,} votes are"
    return [f"{votes} left out of humanness and accuracy, because the person was away when tagged: {whom}."]
