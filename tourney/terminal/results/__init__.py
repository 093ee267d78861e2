"""Results as printed tables. Read `standings` first: it ends `tourney run`, and `statistics` adds the rest of `score`.

`rankings` orders players for these and for the live screen. `duels`, `plans`, `judges` and `movement` print the results
of `compare`, `plan`, `judge` and `judge movement`.
"""
