"""The conduct judge: from all that one player can see of another, it gives a probability of human, or abstains.

Start with `cues`, which lists what it looks at. `model` turns cues into a probability, `fitting` learns a model from
known players, and `comparison` tests it against the neural gas.
"""
