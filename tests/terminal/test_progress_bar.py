import io

from rich.console import Console

from tourney.terminal.progress_bar import job_progress


def test_the_time_left_counts_from_the_start_and_leaves_out_kept_jobs():
    now, screen = [0.0], io.StringIO()
    console = Console(file=screen, force_terminal=True, width=100, get_time=lambda: now[0], _environ={})
    with job_progress(console) as show:
        show("resumed", 40, 62)
        for done, now[0] in (41, 59.0), (42, 60.0):
            show("playing", done, 62)
    assert "about 0:10:00 left" in screen.getvalue()


def test_the_bar_starts_again_for_the_next_part_of_the_work():
    now, screen = [0.0], io.StringIO()
    console = Console(file=screen, force_terminal=True, width=100, get_time=lambda: now[0], _environ={})
    with job_progress(console) as show:
        for text, done, total, now[0] in (
            ("one", 0, 6, 0),
            ("one", 6, 6, 500),
            ("two", 0, 100, 500),
            ("two", 50, 100, 560),
        ):
            show(text, done, total)
    assert "about 0:01:00 left" in screen.getvalue()


def test_a_pipe_gets_each_text_once():
    pipe = io.StringIO()
    with job_progress(Console(file=pipe, _environ={})) as show:
        for done, text in enumerate(["one", "one", "two"]):
            show(text, done, 3)
    assert pipe.getvalue() == "one\ntwo\n"
