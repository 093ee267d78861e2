"""A judge of all that one player can see of another, which gives a probability and may abstain."""
