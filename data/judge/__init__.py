"""The conduct judge's model, and the rehearsals that it was fitted to. Both are synthetic."""
