"""The part of the environments that numba compiles. It follows the rules in `tourney.arena.engine`.

Start with `stepping`. `state` has the arrays, `acting` and `sensing` stand in for a learner's commands and messages,
and `sparring` is the compiled opponent, which moves by `travelling`.
"""
