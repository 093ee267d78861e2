"""`tourney report`: the results as one HTML page, with its tables and figures as files of their own.

Start with `build`, which fills a `document` from the `sections`. `html` and `latex` write it out, and `saving` puts the
files on the disk. `file_data` and `play_totals` read what the statistics do not. `wording` spells numbers and names,
and `figures`, `interval_plot` and `floor_plan` draw.
"""
