"""Tournaments on a GameBots2004 server that is not our arena."""
