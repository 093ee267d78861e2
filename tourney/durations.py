"""How a length of time is spelled, wherever people read it."""


def clock(seconds: float) -> str:
    """Minutes and seconds, such as 4:07."""
    return "{}:{:02}".format(*divmod(round(max(seconds, 0)), 60))
