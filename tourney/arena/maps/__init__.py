"""Maps: their file, blueprints, navigation graphs and drawings."""
