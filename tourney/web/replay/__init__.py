"""The server's side of `tourney replay`: watching recorded rounds, and judging blind clips of them.

Read `replay_routes` first. It loads a round with `round_data`, and sends it in chunks with `stream`. `judging_routes`
does the same for clips, with `viewers` for who is judging and their votes, and `clip_choice` for which clip is next.
"""
