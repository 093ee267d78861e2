"""The conduct judge: from how a player plays, it gives a probability of human, or abstains.

The shipped model is fitted to recordings from any game. Start with `aim`, which lists what it looks at. `people_model`
says how unlike people's that is, and `people_fitting` learns a model from recordings and their `variations`.

A model can also be fitted to a lab's library, where everyone played in the arena, and then uses footwork too.
`cues` lists what that looks at, `model` scores them, `fitting` learns it, and `comparison` tests it against the gas.
"""
