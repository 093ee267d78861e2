// Run in a page by rendering.py: plays one fight, and gives the time to load its map and the cost of each frame.

async ({ link, key, seat, time, frames, isPicture }) => {
  const { ReplayPlayer } = await import(`${link}static/replay/player.js`);
  const { ask } = await import(`${link}static/replay/api.js`);
  window.replayPlayer?.dispose();
  Object.assign(document.body.style, { margin: 0, height: "100vh" });
  document.body.replaceChildren();
  const path = `${link}rounds/${key}`;
  const info = await ask(path);
  const began = performance.now();
  const replayPlayer = new ReplayPlayer(document.body, info, path);
  const built = performance.now() - began;
  window.replayPlayer = replayPlayer;
  replayPlayer.follow(seat);
  replayPlayer.seek(time - (isPicture ? 0.1 : 3));
  Object.assign(replayPlayer, { playing: true, firstPerson: key % 2 === 1, speed: isPicture ? 0.12 : 1 });
  replayPlayer.decorate = (player) => ({ ...player, label: info.players.find((p) => p.seat === player.alias).alias });

  const { renderer } = replayPlayer;
  const draw = renderer.draw.bind(renderer);
  const drawn = [];
  await new Promise((done) => {
    renderer.draw = (frame) => {
      const at = performance.now();
      draw(frame);
      drawn.push({ at, script: performance.now() - at, ...renderer.load });
      if (isPicture ? frame.time > time + 0.1 : drawn.length === frames || replayPlayer.ended) done();
    };
  });
  replayPlayer.playing = false;
  return { built, drawn };
};
