"""Maps and models. Installed as `tourney_data`."""
