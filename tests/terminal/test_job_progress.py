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
