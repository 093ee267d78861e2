"""The arrays that an environment keeps beside the engine's."""

from attrs import frozen

from tourney.agent.bot import COMMON_CYCLE
from tourney.arena.engine.jit.array_struct import ArrayStruct
from tourney.arena.engine.jit.records import Array, record_type
from tourney.arena.engine.players import TICKS_PER_SECOND
from tourney.arena.engine.world import EngineWorld

REWARD_PARTS = ("frag", "death", "suicide", "damage_dealt", "damage_taken", "pickup", "new_weapon")
FRAG, DEATH, SUICIDE, DAMAGE_DEALT, DAMAGE_TAKEN, PICKUP, NEW_WEAPON = range(len(REWARD_PARTS))

BATCH_TICKS = round(COMMON_CYCLE * TICKS_PER_SECOND)

# `learner` is an index among the learners, or NOBODY.
SEAT = record_type(integers="learner dodge_tick", flags="spars")
# A sparring opponent is on its way from node `before` to `node`, and at last to `goal`, where `spot` may lie.
SPARRING = record_type(
    reals="mark_x mark_y",
    integers="life before node goal spot link_tick mark_tick free_tick setbacks enemy enemy_tick decide_tick",
    flags="jumped alternate",
)


@frozen(eq=False, slots=False)
class Routes(ArrayStruct):
    """What all the games on a map share. Most is described in `tourney.agent.policy.routes`."""

    nodes: Array
    segments: Array
    spots: Array
    box: Array
    lengths: Array
    next_nodes: Array
    gaits: Array
    spot_of_item: Array  # by the item's row in the engine
    ratings: Array  # by weapon, and then by distance in hundreds
    best_distances: Array  # by weapon


@frozen(eq=False, slots=False)
class EnvGame(ArrayStruct):
    """One game, with what its compiled players remember. The arrays from `seats` to `expected_at` go by slot."""

    world: EngineWorld
    routes: Routes
    seats: Array
    me: Array
    sparring: Array
    ammo: Array
    expected_at: Array
    parts: Array  # of the reward since the last step, by learner
    rng: Array  # the sparring opponents' own
    found: Array  # room for `perceive`
    poses: Array  # by batch, and then by slot. Like `in_view`, it is empty unless the episode is to be judged
    in_view: Array  # a bit for each slot that the player saw


@frozen(eq=False, slots=False)
class Batch(ArrayStruct):
    """Some games that are stepped together. The last four arrays have as many rows for each game, in their order."""

    counters: Array  # see `stepping`. A row for each, so that no two share a cache line
    addresses: Array  # of the `EnvGame`s
    spans: Array  # of the memory that each step reads
    actions: Array
    observations: Array
    parts: Array
