"""The bots that ship with tourney. Installed as `tourney_bots`."""
