// The nine weapons by key: their colours, where their muzzles are, and how hard they kick.

import { rgb } from "../vectors.js";

export const [SHIELD, ASSAULT, BIO, SHOCK, LINK, MINIGUN, FLAK, ROCKETS, LIGHTNING] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const MUTE_LINK = 10; // a Link Gun whose verdict is not shown
// The same as --bot and --human in site.css.
export const [SAYS_BOT, SAYS_HUMAN] = [rgb(0xff7a5c), rgb(0x4fd68a)];

const weapon = (colour, muzzle, kick) => ({ colour: rgb(colour), muzzle, kick });
export const WEAPONS = {
  [SHIELD]: weapon(0x9cf0c8, [28, 0, 4], 0.9),
  [ASSAULT]: weapon(0xffd890, [37, 0, 5.4], 0.25),
  [BIO]: weapon(0x9cf020, [33, 0, 3], 0.5),
  [SHOCK]: weapon(0xb070ff, [42, 0, 4.6], 0.7),
  [LINK]: weapon(0x70e0e8, [33, 0, 4], 0.3),
  [MINIGUN]: weapon(0xffe070, [43, 0, 4], 0.2),
  [FLAK]: weapon(0xffa030, [33, 0, 4], 1.2),
  [ROCKETS]: weapon(0xff6030, [38, 0, 5], 1),
  [LIGHTNING]: weapon(0x80c8ff, [51, 0, 4], 1.1),
};
WEAPONS[MUTE_LINK] = WEAPONS[LINK];

export const shotColour = (key, alt) =>
  key === LINK ? (alt ? SAYS_HUMAN : SAYS_BOT) : (WEAPONS[key] ?? WEAPONS[ASSAULT]).colour;
