"""The server's side of `tourney replay`: watching recorded rounds.

Read `replay_routes` first. It loads a round with `round_data`, and sends it in chunks with `stream`.
`tourney.web.study` uses both for clips.
"""
