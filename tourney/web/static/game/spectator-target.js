// Chooses whom the spectators' camera follows: whoever is fighting most, for long enough to be watched.

const [SHORTEST_FOLLOW, LONGEST_FOLLOW, AFTER_A_DEATH] = [6, 25, 1.2]; // game seconds
const COOLING = 3; // game seconds in which heat falls by a factor of e
const HEAT = { fire: 0.3, hurt: 1 }; // what each event adds to a player's measure of recent fighting
const COMPANY = 900; // other players within this distance make a player more interesting

/** Scores the players by recent fighting and by company, and stays with its choice for several seconds. */
export class SpectatorTarget {
  #heat = new Map(); // by alias
  #subject = null;
  #since = 0;
  #seenAt = 0;
  #time = 0;

  /** Gives a player, or null if nobody has been seen yet. */
  choose({ time, players, effects }) {
    const kept = Math.exp((this.#time - time) / COOLING);
    this.#time = time;
    for (const [alias, heat] of this.#heat) this.#heat.set(alias, heat * kept);
    for (const { kind, alias } of effects) {
      if (alias && kind in HEAT) this.#heat.set(alias, Math.min(4, (this.#heat.get(alias) ?? 0) + HEAT[kind]));
    }

    const current = players.find(({ alias }) => alias === this.#subject?.alias);
    if (current) [this.#subject, this.#seenAt] = [current, time];
    const waiting = current
      ? time - this.#since < SHORTEST_FOLLOW
      : this.#subject && time - this.#seenAt < AFTER_A_DEATH;
    if (waiting || players.length === 0) return this.#subject;

    const loyalty = time - this.#since < LONGEST_FOLLOW ? 1.5 : -3;
    const interest = (player) => {
      const company = players.filter(({ x, y, z }) => Math.hypot(x - player.x, y - player.y, z - player.z) < COMPANY);
      return (this.#heat.get(player.alias) ?? 0) + 0.4 * company.length + (player === current ? loyalty : 0);
    };
    const best = players.reduce((one, other) => (interest(other) > interest(one) ? other : one));
    if (best !== current) [this.#subject, this.#since, this.#seenAt] = [best, time, time];
    return this.#subject;
  }
}
