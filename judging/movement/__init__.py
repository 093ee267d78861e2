"""The movement test: whether a classifier can tell how a player moves from how people do.

Start with `comparison`, which tests one player; `all_players` tests several. A `recording` is cut into windows by
`motion`, and each window is measured by `features` and `summaries`. `cross_validation` scores the windows with
`classifiers`, `pairs` pools the scores into an AUC, and `feature_differences` says what gave the player away.

The fight test of `judging.fights` uses the same machinery with other windows and features, through `compare_sides`.
"""
