"""Scores tournament files and vote logs, alone or together.

Start with `analyse`. It reads each file through `sources`, joins them in `pooling`, and runs the statistics.
`player_names` decides which players of different files are the same, and `exclusions` leaves judges out. `studies` is
what is kept of a study besides its votes.
"""
