"""What the terminal shows during play. Read `display` first.

On a terminal, `screen` arranges the `panes`, which are built with `grid` and list the events in `feed`. A pipe gets
`plain_log`. When people play, `organiser` takes over, with `organiser_screen`, or `judge_lines` in a pipe.
"""
