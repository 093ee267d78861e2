// Predicts the player's own movement. A port of arena/engine/physics/movement.py and the moving half of
// arena/browser/apply_input.py. A body is the physical state of a character, with the fields of the server's `you`.

import { flatLength, TOUCH } from "./terrain.js";

const STRIDE = 16;
const PAD_RADIUS = 48;
const APEX_SPEED = 100;
const DODGE_LOCK_TICKS = 14;
const WALL_DODGE_GAP = 32;
const SPEED_COMBO = 1;
const SHOVE = 4;

/** Moves a body by one tick of input: running, jumping, dodging, crouching and colliding. */
export class Movement {
  #terrain;
  #physics;
  #noises = [];

  constructor(terrain, physics) {
    this.#terrain = terrain;
    this.#physics = physics;
  }

  halfHeight(body) {
    return body.crouched ? this.#physics.CROUCHED_HALF_HEIGHT : this.#physics.HALF_HEIGHT;
  }

  eyeHeight(body) {
    return body.z + this.halfHeight(body) - this.#physics.EYE_BELOW_TOP;
  }

  /** Changes the body, and gives the noises that it made: "jump", "land" or "pad". */
  step(body, input, tick) {
    const { TICK, GRAVITY, TERMINAL_SPEED, FULL_TURN } = this.#physics;
    this.#noises = [];
    body.yaw = input.yaw ?? body.yaw;
    const facing = (body.yaw * 2 * Math.PI) / FULL_TURN;
    const way = facing + Math.atan2(input.right ?? 0, input.forward ?? 0);
    this.#terrain.moveLifts(tick - 1, TICK);
    if (input.dodge) this.#dodge(body, facing + ((input.dodge - 1) * Math.PI) / 2);
    this.#jump(body, input.jump);
    this.#terrain.moveLifts(tick, TICK);
    for (const lift of this.#terrain.lifts) this.#carry(body, lift);
    this.#jumpAgain(body);
    this.#crouch(body, Boolean(input.crouch) && !body.airborne);
    this.#accelerate(body, input.forward || input.right ? [Math.cos(way), Math.sin(way)] : [0, 0], input.walk);
    body.dodge_lock_ticks = Math.max(0, body.dodge_lock_ticks - 1);
    let rise = 0;
    if (body.airborne) {
      const before = body.vz;
      body.vz = Math.max(body.vz - GRAVITY * TICK, -TERMINAL_SPEED);
      rise = ((before + body.vz) / 2) * TICK;
    }
    const strides = 1 + Math.floor(Math.max(flatLength(body.vx, body.vy) * TICK, Math.abs(rise)) / STRIDE);
    for (let count = 0; count < strides; count++) {
      this.#stride(body, (body.vx * TICK) / strides, (body.vy * TICK) / strides, rise / strides, input.walk);
    }
    this.#usePad(body);
    return this.#noises;
  }

  #dodge(body, way) {
    const { DODGE_SPEED, DODGE_LIFT, RADIUS } = this.#physics;
    const [x, y, reach] = [Math.cos(way), Math.sin(way), RADIUS + WALL_DODGE_GAP];
    if (body.crouched || body.dodging || body.dodge_lock_ticks > 0) return;
    if (body.airborne && this.#terrain.trace([body.x, body.y, body.z], [-x * reach, -y * reach, 0]) === 1) return;
    const sideways = body.vy * x - body.vx * y;
    [body.vx, body.vy, body.vz] = [x * DODGE_SPEED - y * sideways, y * DODGE_SPEED + x * sideways, DODGE_LIFT];
    body.may_double_jump ||= !body.airborne;
    body.airborne = body.dodging = true;
    this.#noises.push("jump");
  }

  #jump(body, pressed) {
    if (pressed && body.airborne) {
      body.second_jump_ticks = 1;
    } else if (pressed && !body.crouched) {
      body.vz = this.#physics.JUMP_SPEED;
      body.airborne = body.may_double_jump = true;
      this.#noises.push("jump");
    }
  }

  #jumpAgain(body) {
    if (body.second_jump_ticks && body.airborne && body.may_double_jump && Math.abs(body.vz) <= APEX_SPEED) {
      [body.vz, body.may_double_jump, body.second_jump_ticks] = [this.#physics.DOUBLE_JUMP_SPEED, false, 0];
      this.#noises.push("jump");
    }
  }

  #carry(body, lift) {
    const halfHeight = this.halfHeight(body);
    const above = body.z - halfHeight - (lift.top - lift.rise);
    if (lift.rise <= 0 || above < -1 || !this.#terrain.isOver(lift, body)) return;
    if (body.airborne && body.vz > 0 && above < TOUCH) body.vz += lift.rise / this.#physics.TICK;
    if (body.z - halfHeight >= lift.top) return;
    body.z = lift.top + halfHeight;
    const [x, y] = [lift.place[0] - body.x, lift.place[1] - body.y];
    const steps = Math.floor(flatLength(x, y) / SHOVE);
    for (let count = 0; count < steps; count++) {
      if (this.#terrain.floorAndCeiling(body.x, body.y, lift.top + 1)[1] >= body.z + halfHeight - TOUCH) break;
      [body.x, body.y] = [body.x + x / steps, body.y + y / steps];
    }
  }

  #crouch(body, crouched) {
    if (crouched === Boolean(body.crouched)) return;
    const [feet, halfHeight] = [body.z - this.halfHeight(body), this.halfHeight({ crouched })];
    if (crouched || this.#terrain.floorAndCeiling(body.x, body.y, feet + 1)[1] >= feet + 2 * halfHeight) {
      [body.crouched, body.z] = [crouched, feet + halfHeight];
    }
  }

  #accelerate(body, [wishX, wishY], walking) {
    const { RUN_SPEED, ACCELERATION, AIR_CONTROL, WALK_SHARE, FRICTION, BRAKING, TICK } = this.#physics;
    let top = RUN_SPEED * (body.combo === SPEED_COMBO ? 1.4 : 1);
    let [speed, push] = [flatLength(body.vx, body.vy), ACCELERATION * TICK];
    if (body.airborne) {
      [top, push] = [Math.max(top, speed), push * AIR_CONTROL];
    } else {
      if (walking || body.crouched) top *= WALK_SHARE;
      const idle = wishX === 0 && wishY === 0;
      const grip = (idle ? BRAKING : FRICTION) * TICK;
      body.vx -= (body.vx - wishX * speed) * grip;
      body.vy -= (body.vy - wishY * speed) * grip;
      if (idle && speed < 10) body.vx = body.vy = 0;
    }
    body.vx += wishX * push;
    body.vy += wishY * push;
    speed = flatLength(body.vx, body.vy);
    if (speed > top) {
      body.vx *= top / speed;
      body.vy *= top / speed;
    }
  }

  #stride(body, dx, dy, rise, walking) {
    const { STEP_HEIGHT, STEEPEST_SLOPE } = this.#physics;
    const [halfHeight, terrain] = [this.halfHeight(body), this.#terrain];
    const height = 2 * halfHeight;
    let [feet, x, y] = [body.z - halfHeight, body.x + dx, body.y + dy];
    const knee = feet + (body.airborne ? STRIDE * STEEPEST_SLOPE + 0.5 : STEP_HEIGHT);
    for (let tries = 0; tries < 4; tries++) {
      const [depth, outX, outY] = terrain.deepestWall(x, y, knee, feet + height);
      if (depth <= TOUCH || depth > STRIDE + 1) break;
      const into = Math.min(0, body.vx * outX + body.vy * outY);
      [x, y, body.vx, body.vy] = [x + outX * depth, y + outY * depth, body.vx - into * outX, body.vy - into * outY];
    }

    let [floor, ceiling] = terrain.floorAndCeiling(x, y, knee);
    const atLedge = !body.airborne && floor < feet - STEP_HEIGHT;
    if (ceiling < Math.max(floor, feet) + height - TOUCH || (atLedge && walking)) {
      body.vx = body.vy = 0;
      [floor, ceiling] = terrain.floorAndCeiling(body.x, body.y, knee);
    } else {
      [body.x, body.y] = [x, y];
      if (atLedge) {
        body.airborne = body.may_double_jump = true;
        return;
      }
    }

    if (!body.airborne) {
      if (floor >= feet - STEP_HEIGHT) feet = floor;
    } else if (feet + rise + height > ceiling) {
      [feet, body.vz] = [ceiling - height, Math.min(body.vz, 0)];
    } else if (feet + rise <= floor && rise <= 0) {
      feet = floor;
      this.#land(body);
    } else {
      feet = Math.max(feet + rise, floor);
    }
    body.z = feet + halfHeight;
  }

  #land(body) {
    if (body.dodging) [body.vx, body.vy, body.dodge_lock_ticks] = [body.vx * 0.1, body.vy * 0.1, DODGE_LOCK_TICKS];
    body.vz = body.second_jump_ticks = 0;
    body.airborne = body.dodging = false;
    this.#noises.push("land");
  }

  #usePad(body) {
    const feet = body.z - this.halfHeight(body);
    const isUnder = ({ place: [x, y, z] }) =>
      flatLength(body.x - x, body.y - y) < PAD_RADIUS && Math.abs(feet - z) < 32;
    const pad = !body.airborne && this.#terrain.pads.find(isUnder);
    if (pad) {
      [body.vx, body.vy, body.vz] = pad.velocity;
      body.airborne = body.may_double_jump = true;
      this.#noises.push("pad");
    }
  }
}
