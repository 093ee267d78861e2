// Draws a map and what goes on in it, with sound. It knows no rules: each call of `draw` describes the whole frame.
// Everything is in the game's units and coordinates, and times are game seconds.

import { make } from "../dom.js";
import { Color, Scene, WebGLRenderer } from "../vendor/three.module.min.js";
import { Sound } from "./audio/sound.js";
import { EFFECT_MODELS, EFFECTS } from "./effects/effects.js";
import { Particles } from "./effects/particles.js";
import { drawPickups, glowsOf, PICKUP_MODELS } from "./effects/pickups.js";
import { PROJECTILE_MODELS, Projectiles } from "./effects/projectiles.js";
import { Sprites } from "./effects/sprites.js";
import { Labels } from "./labels.js";
import { Level } from "./level/level.js";
import { Lifts } from "./level/lifts.js";
import { solidsOf } from "./level/solids.js";
import { themeOf } from "./level/themes.js";
import { Characters } from "./players/characters.js";
import { WEAPON_MODELS } from "./players/guns.js";
import { Hands } from "./players/hands.js";
import { shotColour } from "./players/weapons.js";
import { Props } from "./props.js";
import { Resolution } from "./resolution.js";
import { Shading } from "./shading.js";
import { clamp, distance } from "./vectors.js";
import { View } from "./view.js";

const MOST_PIXELS = 2560 * 1440;

function hasGraphicsCard() {
  const context = make("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  const name = context?.getParameter(
    context.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER,
  );
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context) && !/swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** A canvas with one map on it. The live game and the replay draw through this class alone. */
export class Renderer {
  #scene = new Scene();
  #labels = new Labels();
  #sound = new Sound();
  #projectiles = new Projectiles();
  #box = make("div");
  #size = [1, 1];
  #webgl;
  #mapJson;
  #tools;
  #level;
  #lifts;
  #characters;
  #hands;
  #resolution;
  #watcher;

  /** With `best`, it draws at full quality however slow that is: for screenshots. */
  constructor(element, mapJson, { best = false } = {}) {
    const theme = themeOf(mapJson.name);
    const shading = new Shading(theme);
    const solids = solidsOf(mapJson);
    const view = new View(4, 40_000);
    const isFast = best || hasGraphicsCard();
    this.#webgl = new WebGLRenderer({ antialias: isFast, powerPreference: "high-performance" });
    this.#webgl.setClearColor(new Color(theme.fog));
    this.#webgl.autoClear = this.#webgl.info.autoReset = false;
    this.#resolution = best ? null : new Resolution(isFast ? 1 : 0.6);
    this.#mapJson = mapJson;

    const models = { ...WEAPON_MODELS, ...PICKUP_MODELS, ...PROJECTILE_MODELS, ...EFFECT_MODELS };
    const props = new Props(shading, models, Math.max(128, mapJson.items.length + mapJson.pads.length));
    const sprites = new Sprites(shading, view);
    this.#tools = { view, solids, shading, props, sprites, particles: new Particles() };
    this.#level = new Level(mapJson, solids, theme, shading, glowsOf(mapJson), isFast ? 8 : 1);
    this.#lifts = new Lifts(mapJson, theme, shading);
    this.#characters = new Characters(shading);
    this.#hands = new Hands(theme);
    this.#scene.add(this.#level.group, this.#lifts.group, this.#characters.group, props.group, sprites.mesh);

    // One pixel with one of everything has the shaders compiled now, and not in mid-fight.
    const camera = { x: 0, y: 0, z: 0, yaw: 0, pitch: 0 };
    this.draw({ time: 0, camera, hands: { weapon: 1 }, players: [{ ...camera, alias: "", weapon: 1 }] });
    this.#webgl.clear();
    this.#attach(element);
  }

  /** What the last frame cost. */
  get load() {
    const { render, programs } = this.#webgl.info;
    return {
      calls: render.calls,
      triangles: render.triangles,
      shaders: programs.length,
      scale: this.#resolution?.scale ?? 1,
    };
  }

  /** The width and height at which the next frame will be drawn. It follows the element a frame late. */
  get size() {
    return this.#size;
  }

  /** The camera of the last frame. */
  get view() {
    return this.#tools.view;
  }

  /** Nothing can be drawn while the browser has taken the WebGL context away, as phones do when short of memory. */
  get isLost() {
    return this.#webgl.getContext().isContextLost();
  }

  /** `cast` is [{alias, look}], where `look` is any integer. */
  setCast(cast) {
    this.#characters.setCast(cast);
  }

  /**
   * camera: {x, y, z, yaw, pitch, fov?}
   * hands: {weapon, firing, switching, charge, shielding, speed, airborne} or null
   * players: [{alias, x, y, z, yaw, pitch, vx, vy, vz, crouched, airborne, weapon, firing, shielding,
   *   protected, boosted, label, tag}]
   * projectiles: [{id, weapon, alt, x, y, z, vx, vy, vz}]
   * items: whether each of the map's is there
   * lifts: the height of each one's top
   * dropped: [{weapon, x, y, z}]
   */
  draw(frame) {
    const { time, camera, hands, players = [], projectiles = [] } = frame;
    const tools = this.#tools;
    const webgl = this.#webgl;
    const { view, props, sprites, particles, shading } = tools;
    const [width, height] = this.#size;
    const dt = clamp(time - particles.time, 0, 0.25);
    this.#fit();
    particles.time = time;
    view.aim(camera, width / height);
    props.clear();
    this.#level.draw(time, sprites);
    this.#lifts.draw(frame.lifts);
    drawPickups(tools, this.#mapJson, frame);
    this.#characters.draw(tools, players, time);
    particles.draw(tools);
    this.#projectiles.draw(tools, projectiles, time);
    this.#labels.draw(tools, players, width, height);
    sprites.flush();
    shading.flush(view.eye);

    webgl.info.reset();
    webgl.clear();
    webgl.render(this.#scene, view.camera);
    this.#hands.muzzle = null;
    if (!hands) return;
    this.#hands.draw(hands, camera, view, time, dt);
    webgl.state.buffers.depth.setMask(true);
    webgl.clearDepth();
    webgl.render(this.#hands.scene, this.#hands.view.camera);
  }

  /** An event of effects.js or sound.js, at the last drawn time. `own` is the viewer's, and `hidden` is sound only. */
  effect(event) {
    this.#sound.play(event, this.#tools);
    if (event.hidden) return;
    const { time } = this.#tools.particles;
    const character = this.#characters.get(event.alias);
    const shooter = event.own && this.#hands.muzzle ? this.#hands : character?.mesh.visible ? character : null;
    if (event.kind === "hurt" && character) character.hurtAt = time;
    if (event.kind === "fire" && shooter) shooter.shot = { at: time, colour: shotColour(event.weapon, event.alt) };
    // Shots start at the eye, but should be seen to leave the gun. One sent back by a shield starts elsewhere.
    if (event.kind === "beam" && shooter?.muzzle && distance(shooter.muzzle, event.from) < 160)
      event = { ...event, from: shooter.muzzle };
    if (event.kind === "fire") event = { ...event, at: shooter?.muzzle ?? event.at ?? this.#tools.view.eye };
    EFFECTS[event.kind]?.(this.#tools, event, character?.colours);
  }

  clearEffects() {
    this.#tools.particles.clear();
    this.#projectiles.clear();
    this.#characters.forgetEffects();
    this.#hands.shot.at = -Infinity;
  }

  setVolume(volume) {
    this.#sound.setVolume(clamp(volume, 0, 1));
  }

  dispose() {
    this.#watcher.disconnect();
    this.#sound.dispose();
    this.#webgl.dispose();
    this.#webgl.forceContextLoss();
    this.#box.remove();
  }

  #attach(element) {
    const canvas = this.#webgl.domElement;
    if (getComputedStyle(element).position === "static") element.style.position = "relative";
    Object.assign(this.#box.style, { position: "absolute", inset: 0 });
    Object.assign(canvas.style, { display: "block", width: "100%", height: "100%" });
    this.#box.append(canvas, this.#labels.element);
    element.prepend(this.#box);
    const measure = () => (this.#size = [this.#box.clientWidth || 1, this.#box.clientHeight || 1]);
    this.#watcher = new ResizeObserver(measure);
    this.#watcher.observe(this.#box);
    measure();
  }

  #fit() {
    this.#resolution?.frame(performance.now());
    const canvas = this.#webgl.domElement;
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (this.#size[0] * this.#size[1])));
    const [width, height] = this.#size.map((side) =>
      Math.max(1, Math.round(side * density * (this.#resolution?.scale ?? 1))),
    );
    if (canvas.width !== width || canvas.height !== height) this.#webgl.setSize(width, height, false);
  }
}
