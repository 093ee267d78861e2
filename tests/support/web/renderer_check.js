// Run in a page by test_replay_in_chromium.py: a floor, a wall on the left, and every effect there is.
async (staticUrl) => {
  const { Renderer } = await import(`${staticUrl}/render/renderer.js`);
  const { SOUNDS, render } = await import(`${staticUrl}/render/audio/synth.js`);
  const box = (x0, y0, x1, y1, low, high) => ({
    outline: [
      [x0, y0],
      [x1, y0],
      [x1, y1],
      [x0, y1],
    ],
    bottom: [0, 0, low],
    top: [0, 0, high],
    material: "wall",
  });
  const solids = [box(-500, -500, 500, 500, -32, 0), box(200, -300, 230, -20, 0, 300)];
  const element = document.createElement("div");
  element.id = "trial";
  Object.assign(element.style, { position: "fixed", inset: 0 });
  document.body.append(element);
  const renderer = new Renderer(element, {
    name: "DM-Test",
    solids,
    items: [],
    pads: [],
    lifts: [],
    places: [],
    starts: [{ place: [0, 0, 0] }],
  });
  const players = [
    ["<b>right</b>", 150, 90],
    ["walled", 400, -150],
  ].map(([alias, x, y]) => ({ alias, x, y, z: 44, yaw: 32768, pitch: 0, weapon: 2, label: alias, tag: "bot" }));
  const camera = { x: 0, y: 0, z: 60, yaw: 0, pitch: 0 };
  const at = [150, 0, 40];
  const shadersAtFirst = renderer.load.shaders;
  const weapons = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  const modes = weapons.flatMap((weapon) => [false, true].map((alt) => ({ weapon, alt })));
  renderer.setCast(players.map(({ alias }) => ({ alias, look: 0 })));
  for (const kind of ["fire", "beam", "burst"])
    for (const mode of modes) renderer.effect({ kind, ...mode, at, from: [0, 9, 9], to: at, radius: 20 });
  for (const kind of ["hurt", "death", "spawn", "pickup", "land", "pad"]) renderer.effect({ kind, at });
  const projectiles = modes.map((mode, id) => ({ id, ...mode, x: 150, y: 0, z: 40, vx: 9, vy: 0, vz: 0 }));
  renderer.draw({ time: 0.1, camera, players, projectiles, hands: { weapon: 6, firing: 1 } });
  const newShaders = renderer.load.shaders - shadersAtFirst;
  const labels = (yaw) => {
    renderer.draw({ time: 9, camera: { ...camera, yaw }, players });
    const shown = [...element.querySelectorAll(".stage-label")].filter((label) => label.offsetWidth);
    return shown.map((label) => [
      label.textContent,
      label.getBoundingClientRect().x + label.getBoundingClientRect().width / 2,
    ]);
  };
  const peaks = Object.values(SOUNDS).map((layers) =>
    render(layers).reduce((most, sample) => Math.max(most, Math.abs(sample))),
  );
  return {
    newShaders,
    turned: labels((Math.atan2(90, 150) / Math.PI) * 32768),
    ahead: labels(0),
    quietest: Math.min(...peaks),
  };
};
