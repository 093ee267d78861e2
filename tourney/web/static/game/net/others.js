// Everything but the player's own character, drawn a little in the past, between two of the server's states.

const KEPT = 44; // states
const TELEPORT = 200;
const STALE_EFFECT = 15; // ticks
const RISE_OF_A_JUMP = 150;

/** The server's recent states, from which other players and projectiles are interpolated. */
export class Others {
  #physics;
  #states = [];
  #effects = [];
  #items;

  constructor(mapJson, physics) {
    this.#physics = physics;
    this.#items = mapJson.items.map(() => true);
  }

  get newest() {
    return this.#states.at(-1);
  }

  add(message) {
    const state = { tick: message.tick };
    for (const [name, table] of Object.entries(this.#physics.tables)) {
      state[name] = message[name].map((row) => unpack(row, table));
    }
    // What is out of sight stays as it was last seen.
    state.items = this.#items = this.#items.map(
      (there, index) => ({ 0: false, 1: true })[message.items[index]] ?? there,
    );
    for (const player of state.players) {
      const before = this.newest?.players.find(({ alias }) => alias === player.alias);
      if (before && player.airborne && player.vz > Math.max(0, before.vz) + RISE_OF_A_JUMP) {
        this.schedule({ kind: "jump", alias: player.alias }, state.tick);
      }
    }
    this.#states = [...this.#states.filter(({ tick }) => tick < state.tick).slice(1 - KEPT), state];
    this.#effects = this.#effects.filter(({ tick }) => tick > state.tick - STALE_EFFECT);
  }

  schedule(effect, tick) {
    this.#effects.push({ effect, tick });
  }

  /** The scene at a tick between two states, with the effects that have come due. */
  at(tick) {
    const index = Math.max(
      0,
      this.#states.findLastIndex((state) => state.tick <= tick),
    );
    const [from, to = from] = this.#states.slice(index);
    const share = to === from ? 0 : Math.max(0, (tick - from.tick) / (to.tick - from.tick));
    const reach = TELEPORT * (to.tick - from.tick);
    const blend = (name, key) =>
      from[name].map((one) =>
        this.#between(
          one,
          to[name].find((next) => next[key] === one[key]),
          share,
          reach,
        ),
      );
    const players = blend("players", "alias");
    const due = this.#effects.filter((each) => each.tick <= tick + 0.5);
    this.#effects = this.#effects.slice(due.length);
    return {
      players,
      projectiles: blend("projectiles", "id"),
      items: from.items,
      dropped: from.dropped.map((item) => ({ ...item, id: `${item.weapon} ${item.x} ${item.y}` })),
      effects: due.map(({ effect }) => this.#placed(effect, [...players, ...to.players])).filter(Boolean),
    };
  }

  #between(from, to, share, reach) {
    if (!to || Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z) > reach) return from;
    const [blended, turn] = [{ ...from }, this.#physics.FULL_TURN];
    for (const name of ["x", "y", "z", "vx", "vy", "vz"]) blended[name] += (to[name] - from[name]) * share;
    if ("yaw" in from) {
      blended.yaw += (((to.yaw - from.yaw + 1.5 * turn) % turn) - turn / 2) * share;
      blended.pitch += (to.pitch - from.pitch) * share;
    }
    return blended;
  }

  /** An effect with an alias and no place happens where that player is drawn. */
  #placed(effect, players) {
    if (!effect.alias || effect.at) return effect;
    const player = players.find(({ alias }) => alias === effect.alias);
    if (!player) return null;
    const { HALF_HEIGHT, CROUCHED_HALF_HEIGHT, EYE_BELOW_TOP } = this.#physics;
    const eye = [player.x, player.y, player.z + (player.crouched ? CROUCHED_HALF_HEIGHT : HALF_HEIGHT) - EYE_BELOW_TOP];
    if (effect.kind === "beam") return { ...effect, from: eye };
    return { ...effect, at: effect.kind === "fire" ? eye : [player.x, player.y, player.z] };
  }
}

function unpack(row, { columns, flags }) {
  const thing = Object.fromEntries(columns.map((name, index) => [name, row[index]]));
  for (const [bit, name] of flags.entries()) thing[name] = Boolean((thing.flags >> bit) & 1);
  delete thing.flags;
  return thing;
}
