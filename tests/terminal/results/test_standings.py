import io

import pytest
from rich.console import Console

from judging.standings import Results, Share, Standing
from judging.votes import Kind, Rules
from tourney.terminal.results.standings import print_results


def printed(judge=Kind.STAND_IN, rules=Rules.BOTPRIZE2012, cut_short=False, name="low", encoding="utf-8", **console):
    players = (
        Standing(name, Kind.BOT, 5, 1, 4, Share(1, 10)),
        Standing("ann", judge, 7, 2, 7, Share(9, 10), Share(30, 52), intervals={"accuracy": (0.442, 0.701)}),
        Standing("high", Kind.BOT, 0, 9, -1, Share(11, 24)),
        Standing("level", Kind.BOT, 0, 9, -1, Share(22, 48), intervals={"humanness": (0.326, 0.597)}),
    )
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    console = Console(file=file, width=100, color_system=None, **console)
    print_results(Results(rules, 6, "t.db", players, cut_short), console)
    file.seek(0)
    return "\n".join(" ".join(line.split()) for line in file)


def test_each_kind_is_ranked_apart_and_ties_share_a_rank():
    frags, rest = printed(Kind.HUMAN).split("Humanness")
    humanness, accuracy = rest.split("Judge accuracy")
    assert "1 ann human 7 7 2\n2 low bot 4 5 1\n3 high bot -1 0 9\n3 level" in frags
    assert "1 level bot 45.8% 32.6–59.7% 22/48\n1 high bot 45.8% – 11/24\n3 low bot 10.0%" in humanness
    assert "1 ann human 90.0%" in humanness
    assert "1 ann human 57.7% 44.2–70.1% 30/52\nNo votes: low, high, level" in accuracy


def test_a_rehearsal_is_marked_on_every_table_and_only_a_rehearsal():
    assert printed().count("(rehearsal)") == printed().count("ann synthetic stand-in") == 3
    assert "rehearsal" not in printed(Kind.HUMAN).lower()


def test_the_terms_in_use_are_explained_under_the_tables():
    legend = printed(force_terminal=True).rpartition("No votes")[2]
    assert all(f"\n{term}: " in legend for term in ("vote", "95% interval", "frag", "score", "stand-in", "━●━"))
    assert "native" not in legend
    assert "stand-in" not in printed(Kind.HUMAN)


def test_a_round_cut_short_is_mentioned():
    assert "cut short" in printed(cut_short=True)
    assert "cut short" not in printed()


def test_deathmatch_has_no_rankings():
    text = printed(rules=Rules.DEATHMATCH)
    assert ("Frags" in text, "Humanness" in text, "accuracy" in text) == (True, False, False)


@pytest.mark.parametrize(("encoding", "shown"), [("utf-8", "[/b]:cat:?[2J機"), ("ascii", "[/b]:cat:?[2J?")])
def test_names_stay_text(encoding, shown):
    assert printed(name="[/b]:cat:\x1b[2J機", encoding=encoding, force_terminal=True).count(shown) == 3
