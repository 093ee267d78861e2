"""When a lift moves, in game seconds and Unreal units. These figures are ours: a real map sets its own."""

DELAY = 0.3  # from a call to setting off. It is longer than a browser's lag, which so learns of a trip in time
REST = 0.7125  # at the lower stop, before it can be called again. Off the ticks, so that rounding decides nothing
CALL_REACH = 256.0  # from its edge: how near a player must stand still, at the upper stop, to call it
SPEED, FASTEST = 400.0, 640.0  # unless the map says otherwise; and the most that a falling body still lands on
SHORTEST_RISE = 0.75  # in seconds, at the usual speed
WAIT = 1.5  # at the upper stop, unless the map says otherwise
