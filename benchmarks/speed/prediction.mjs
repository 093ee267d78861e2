// The game's client in node, on a real socket with added delay, for prediction.py. Prints what it measured as JSON.

import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../../tourney/web/static/game/net/client.js";

const FRAME_MS = 1000 / 60;
const { port, mapJson, physics, delay, jitter, seconds } = JSON.parse(readFileSync(0));

/** One direction of the network: late, uneven and in order. */
function delayed(deliver) {
  let queue = Promise.resolve();
  return (message) => {
    const arrival = sleep(delay / 2 + Math.random() * jitter);
    queue = queue.then(() => arrival).then(() => deliver(message));
  };
}

const socket = connect({ port, host: "127.0.0.1", noDelay: true });
const send = delayed((message) => socket.write(`${JSON.stringify(message)}\n`));
const client = new Client({ mapJson, physics, judging: true, send });
const measured = { corrections: [], framesToStart: [], rewinds: [] };
let frameCount = 0;
let camera = null;

const receive = delayed((state) => {
  if (state.type !== "state") throw new Error(state.why);
  client.receive(state, performance.now());
  measured.corrections.push(client.prediction.correction);
});
createInterface({ input: socket }).on("line", (line) => receive(JSON.parse(line)));
send({ guest: "Runner" });
setInterval(() => client.sendInputs(performance.now()), 4);
setInterval(() => {
  const scene = client.frame(performance.now());
  [camera, frameCount] = [scene?.camera, frameCount + 1];
  if (scene) measured.rewinds.push(client.prediction.tick + 1 - scene.time / physics.TICK);
}, FRAME_MS);

const pick = (...choices) => choices[Math.floor(Math.random() * choices.length)];

async function startFromRest() {
  client.keys.releaseAll();
  while (client.prediction.body.airborne || client.prediction.body.vx || client.prediction.body.vy) await sleep(20);
  await sleep(300 + Math.random() * 50);
  const [from, atFrame] = [camera, frameCount];
  client.keys.press(pick("KeyW", "KeyA", "KeyS", "KeyD"), performance.now());
  while (Math.hypot(camera.x - from.x, camera.y - from.y) < 0.001) await sleep(1);
  measured.framesToStart.push(frameCount - atFrame);
}

async function fidget() {
  const key = pick("KeyW", "KeyA", "KeyS", "KeyD", "KeyW", "KeyA", "KeyS", "KeyD", "Space", "KeyC");
  for (let taps = pick(1, 1, 1, 2); taps > 0; taps--) {
    client.keys.release(key);
    client.keys.press(key, performance.now());
  }
  const turn = pick(0, 150, -150);
  for (let moves = pick(10, 20, 40); moves > 0; moves--) {
    client.keys.turn(turn, 0);
    await sleep(8);
  }
  client.keys.release(key);
}

await sleep(2000);
measured.corrections.length = measured.rewinds.length = 0;
for (const end = performance.now() + seconds * 1000; performance.now() < end; ) {
  await startFromRest();
  for (let count = 0; count < 6; count++) await fidget();
}
process.stdout.write(JSON.stringify(measured), () => process.exit());
