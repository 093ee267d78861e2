"""How long tourney waits for a UT2004 server, and for the people who join it."""

from attrs import frozen


@frozen
class Timeouts:
    """All are in seconds on the wall clock."""

    answer: float = 20.0  # for the server to answer or obey a command
    ping_interval: float = 1.0  # the server counts as dead after a number of unanswered pings
    bot_handshake: float = 60.0  # for the bot port to describe the game
    observer_retry: float = 1.0  # between tries to follow a person
    people: float = 180.0  # for people to join from the game's own client
    longest_join_pause: float = 3.0  # before a bot joins, so that it comes no more promptly than a person
    next_match: float = 180.0  # for a map to load, or for somebody to start the server again
    vote_log: float = 5.0  # for the BotPrize mod to close its log after a match
