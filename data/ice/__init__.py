"""ICE-CIG2011's model and starter library of known players. Both are synthetic."""
