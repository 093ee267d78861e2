"""Judging clips in a browser, for `tourney study serve` and `tourney replay --judge`.

Read `judging` first: it gives out tickets and checks votes. `panel_study` adds what a design asks for, and
`named_viewers` what is needed without one. `routes` serves either, with clips from `clip_data`, texts from
`markdown`, and what browsers send checked by `entries`. `serving` puts a study's parts together.
"""
