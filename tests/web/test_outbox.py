"""A short run of the outbox benchmark: the pages' own JavaScript against the real server, through random faults."""

from benchmarks.reliability.outbox import WRONGS, measure


def test_no_entry_is_lost_repeated_or_reordered():
    figures, faults = measure(entries=150, seed=1)
    assert [figures[wrong] for wrong in WRONGS] == [0, 0, 0, 0]
    assert figures["saved"] > 75
    assert {"kill", "reload", "second tab", "silent drop", "stall down"} <= set(faults)
    assert any("cut short" in fate for fate in figures)


def test_a_browser_that_forgets_is_found_out():
    figures, _ = measure(entries=100, seed=1, forgetful=True)
    assert figures["lost"] > 0
