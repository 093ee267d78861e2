// Runs the game's own modules in node for test_prediction.py: one JSON request a line, and one reply.

import { createInterface } from "node:readline";
import { Client } from "../../../tourney/web/static/game/net/client.js";
import { Movement } from "../../../tourney/web/static/game/prediction/movement.js";
import { Terrain } from "../../../tourney/web/static/game/prediction/terrain.js";
import { WeaponState } from "../../../tourney/web/static/game/prediction/weapon-state.js";

let client, now, sent;

const requests = {
  /** The body after each input, with no correction from the server. */
  trace({ mapJson, physics, judging, runs }) {
    const terrain = new Terrain(mapJson, physics.RADIUS);
    const movement = new Movement(terrain, physics);
    const weaponState = new WeaponState(physics, judging);
    return runs.map(({ body, inputs }) =>
      inputs.map((input) => {
        terrain.callLifts(input.lifts);
        const noises = movement.step(body, input, input.tick);
        const fired = Boolean(weaponState.step(body, input, input.tick));
        return { ...body, noises, fired };
      }),
    );
  },

  start(options) {
    client = new Client({ ...options, send: (input) => sent.push([now, input]) });
  },

  body: () => client.prediction.body,

  /** Each happening is [ms, what, argument]. */
  live({ happenings }) {
    const [frames, corrections] = [[], []];
    sent = [];
    for (const [time, what, argument] of happenings) {
      now = time;
      if (what === "state") {
        client.receive(argument, now);
        corrections.push(client.prediction.correction);
      } else if (what === "input timer") client.sendInputs(now);
      else if (what === "frame") frames.push({ now, ...client.frame(now) });
      else client.keys[what](argument, what === "turn" ? 0 : now);
    }
    return { sent, frames, corrections };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { request, ...content } = JSON.parse(line);
  console.log(JSON.stringify(requests[request](content) ?? null));
}
