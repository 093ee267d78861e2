"""The learned model of movement. Read `roaming.py` first.

`features` describes the situation, the networks of `model` give the odds of each act, `sampling` draws one, and
`actuator` sends it to the server. One of the networks' inputs is the mood: four numbers for how much a player strafes,
stands, leaps and rests the mouse.
"""
