"""How a UT2004 player is built and moves, in Unreal units and game seconds."""

GAME_SECONDS_PER_SECOND = 1.1
FULL_TURN = 65536

RADIUS = 25.0
HALF_HEIGHT = 44.0
CROUCHED_HALF_HEIGHT = 29.0
EYE_BELOW_TOP = 6.0
STEP_HEIGHT = 35.0
STEEPEST_SLOPE = 1.02  # rise over run where the floor's normal has z = 0.7

RUN_SPEED = 440.0
WALK_SHARE = 0.4
ACCELERATION = 2048.0
AIR_CONTROL = 0.35
FRICTION = 8.0
BRAKING = 14.0  # in ticks of 25 ms, this slows a body as recorded players slow: by a factor of e every 58 ms
GRAVITY = 950.0
TERMINAL_SPEED = 2500.0
SAFE_LANDING_SPEED = 1200.0

JUMP_SPEED = 340.0
DOUBLE_JUMP_SPEED = 365.0
DODGE_SPEED = 660.0
DODGE_LIFT = 210.0
TURN_RATE = 60000.0
ROTATION_RATE = (3072.0, TURN_RATE, 2048.0)  # the game's own, in pitch, yaw and roll

# A jump link is taken by running from its start toward its end and leaving the ground after this distance.
RUN_UP = 64.0
DOUBLE_JUMP_DELAY = 0.35

FULL_HEALTH = 100
MAX_HEALTH = 199
MAX_ARMOUR = 150
MAX_ADRENALINE = 100


def allowed_rotation_rate(asked: tuple[float, float, float], fastest_turn: float) -> tuple[float, float, float]:
    """At most the game's own rate about each axis. A `fastest_turn` beyond the common limit holds for all three."""
    pitch, yaw, roll = (fastest_turn,) * 3 if fastest_turn > TURN_RATE else ROTATION_RATE
    return max(0, min(asked[0], pitch)), max(0, min(asked[1], yaw)), max(0, min(asked[2], roll))
