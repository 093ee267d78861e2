"""A study: participants from elsewhere judge clips of tournaments, as a design lays down.

Start with `design`, which is the researcher's TOML file, and `facts`, which lists what is recorded. `reader` gives a
study's results, and `tourney.web.study` serves it.

- Before it runs: `template` writes a design, and `tournaments` finds its players and clips.
- While it runs: `dealing` gives out trials with `clip_choice`, `places` keeps the quota, and `writer` saves.
- Its files: `storage` has the formats, `rows` the results' rows, and `panel_ids` the private ones.
- Afterwards: `exclusions`, `export` and `forget`.
"""
