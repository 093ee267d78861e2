"""ICE-CIG2011's models and starter library."""
