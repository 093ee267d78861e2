"""Names, as people and the organiser type them."""

import pytest

from tourney.terminal.live.grid import fit
from tourney.terminal.text import printable
from tourney.web.evening.judges import Judges, Refusal

LONG, PERSIAN = "Maximiliane von Hohenzollern-Sigmaringen", "علی\u200cرضا"


def seated():
    judges = Judges(8, "", [], must_practise=True, token_of=str)
    for name in (LONG, "Max", "Ann", "Anna", PERSIAN):
        judges.admit(name)
    return judges


def test_the_start_of_a_name_will_do_if_it_is_nobody_elses():
    judges = seated()
    typed = {
        fit(LONG, 20): LONG,
        "maxi": LONG,
        "max": "Max",
        "ANN": "Ann",
        "علیرضا": PERSIAN,
        printable(PERSIAN): PERSIAN,
    }
    assert {text: judges.named(text).name for text in typed} == typed
    judges.named("Ann").removed = True
    for text, why in (("Ma", f"{LONG} or Max"), ("…", "Say who"), ("Zed", "Nobody"), ("Ann", "Nobody")):
        with pytest.raises(Refusal, match=why):
            judges.named(text)


def test_an_invisible_character_makes_no_name_and_no_second_name():
    for name, why in (
        ("\u200c", "printable"),
        ("\u200d \u200c", "printable"),
        ("a\u202eb", "printable"),
        ("A\u200cnn", "taken"),
    ):
        with pytest.raises(Refusal, match=why):
            seated().admit(name)
