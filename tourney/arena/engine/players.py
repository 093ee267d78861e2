"""The fields of a player's row, and the constants that they hold."""

from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Record, record_type
from tourney.arena.engine.vectors import Vec
from tourney.gamedata.physics import EYE_BELOW_TOP

TICK = 0.025
TICKS_PER_SECOND = 40
MAX_PLAYERS = 48
NOBODY = -1
NEVER = 1 << 40
GRENADES = 0  # an index into `ammo`, whose other indices are the weapons' numbers

# `route`: a leg is a straight run to a goal; FROM_INPUT leaves the wish as a person's keys have set it
HALT, LAST_LEG, TWO_LEGS, STRAIGHT_ON, FROM_INPUT = range(5)
# `focus`
FACE_THE_WAY, FACE_POINT, FACE_AIM, FACE_ANGLES = range(4)
# `aim`
AIM_AHEAD, AIM_POINT, AIM_PLAYER, AIM_PROJECTILE = range(4)
# `trigger` and `charging`
RELEASED, PRIMARY, ALTERNATE = range(3)
# `combo`
NO_COMBO, SPEED, BERSERK, DEFENSIVE, INVISIBLE = range(5)
# `pending_death`: by a command, by a fall out of the world, or by the referee, who then sets the score
NO_DEATH, BY_COMMAND, OUT_OF_WORLD, BY_REFEREE = range(4)
# indices into `noise_tick`
FOOTSTEP, GUNFIRE, PICKUP_SOUND = range(3)
NOISES = 3

# Fields that end in `_tick` count ticks; those in `_at` or `_since` count game seconds.
# `rewind` is how many ticks behind the present a person's screen shows the others.
PLAYER = record_type(
    reals="""
        x y z vx vy vz yaw pitch half_height wall_x wall_y landing_speed
        wish_x wish_y goal_x goal_y next_x next_y focus_x focus_y focus_z focus_yaw focus_pitch
        aim_x aim_y aim_z target_vx target_vy second_jump_speed
        speed_factor turn_rate view_cosine skill accuracy rewind
        ready_at switch_allowed_at switched_at trigger_since last_shot_at spread
        start_x start_y start_z start_yaw
    """,
    integers="""
        route focus aim target target_life target_tick second_jump_ticks dodge_lock_ticks
        life health armour small_armour adrenaline combo pending_death double_damage_tick
        protected_tick respawn_tick hurt_tick attacker score deaths spree
        owned weapon next_weapon trigger charging last_alt wall_tick bump_tick noise_item wanted_item
    """,
    flags="""
        present alive airborne crouched dodging launched may_double_jump wants_crouch walking
        target_in_sight target_steady leads invulnerable manual_spawn manual_pickup frozen
        two_rifles shielding has_start wants_respawn respawn_now throws
    """,
    ammo=10,
    noise_tick=NOISES,
    heard_tick=MAX_PLAYERS * NOISES,
)


@inner
def centre(thing: Record) -> Vec:
    return thing.x, thing.y, thing.z


@inner
def velocity(thing: Record) -> Vec:
    return thing.vx, thing.vy, thing.vz


@inner
def eye(player: Record) -> Vec:
    return player.x, player.y, player.z + player.half_height - EYE_BELOW_TOP
