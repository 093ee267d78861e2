"""The judge of the ICE paper (Thawonmas, Murakami and Sato 2011), which compares a play log with known players' logs.

Read in this order: `encoding` turns a log into points, `gas` sums those up as 27 neurons, `library` holds the known
players' gases, and `nearest` gives the verdict. `evaluation` measures how often it is right.
"""
