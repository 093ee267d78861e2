import json

import pytest

from tourney.cli import main


@pytest.fixture
def scored(capsys):
    def scored(*arguments):
        assert main(["score", *map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return scored


def test_an_excluded_judge_is_in_no_figure_but_is_still_judged(tournament, scored):
    path = tournament(people=4, rounds=3)
    before = path.read_bytes()
    everyone, found = scored(path), scored(path, "--exclude", "P3")
    assert path.read_bytes() == before
    assert found["with_everyone"]["first_person"] == everyone["first_person"]
    assert found["excluded"] == [{"name": "p3", "reasons": ["named with --exclude"]}]
    assert [judge["name"] for judge in found["first_person"]["judges"]] == ["p0", "p1", "p2"]
    assert [player["humanness"]["of"] for player in found["players"]] == [9, 9, 6, 6, 6, 9]
    assert found["first_person"]["contrasts"] != everyone["first_person"]["contrasts"]
    assert scored(path, "--exclude", "p2, p3") == scored(path, "--exclude", "p2", "--exclude", "p3")


def test_an_unknown_name_is_an_error_and_one_who_never_voted_a_warning(tournament, capsys):
    path = str(tournament())
    assert main(["score", path, "--exclude", "p11"]) == 2
    assert "unknown judge 'p11'. Nearest: 'p1'" in capsys.readouterr().err
    assert main(["score", path, "--exclude", "b0"]) == 0
    assert "--exclude does nothing for b0" in capsys.readouterr().out


def test_the_report_has_both_results_and_the_flow(tournament, report, scored):
    path = tournament(people=4, rounds=3)
    (without,), (everyone,) = (scored(path, *flags)["first_person"]["contrasts"] for flags in (["--exclude", "p3"], []))
    page = report(path, "--exclude", "p3", "--anonymise")
    (row,) = page.csv("humanness-contrasts-exclusions")
    assert (float(row["p"]), float(row["everyone_p"])) == (without["p"], everyone["p"])
    assert float(page.csv("humanness-contrasts")[0]["difference_low"]) == without["difference"]["low"]
    assert [(row["people"], row["votes"]) for row in page.csv("flow")] == [("4", "60"), ("1", "15"), ("3", "45")]
    assert [row["name"] for row in page.csv("excluded")] == ["person-4"]
    assert "p3" not in page.text


def test_everyone_can_be_excluded(evening_file, hostile, report):
    page = report(evening_file, *(f"--exclude={name}" for name in (*hostile[1], "v1", "+v2", "v3")))
    assert {row["said_human_of"] for row in page.csv("third-person-exclusions")} == {"0"}
    assert "No human judge cast a vote" in page.text
