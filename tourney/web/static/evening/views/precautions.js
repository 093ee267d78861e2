// What a judge must do in their own UT2004, where a stock server would otherwise show them who is a bot.

import { make } from "../../dom.js";
import { panel } from "./widgets.js";

const step = (title, ...parts) => make("li", {}, make("b", {}, title), " ", ...parts);
const code = (text) => make("code", {}, text);
const key = (name) => make("kbd", {}, name);

export function precautions() {
  const steps = make(
    "ol",
    {},
    step(
      "Hide the names that show through walls.",
      "Close UT2004, and open ",
      code("GameBots2004.ini"),
      " in its System folder. Under ",
      code("[GameBots2004.GBHUD]"),
      ", set ",
      code("DisplayPlayerPositions=0"),
      ", and set the line for health bars to ",
      code("False"),
      ". Add the heading and the first setting if they are missing.",
    ),
    step(
      "Cover the game's messages.",
      "They name a bot each time it comes back to life. Tape a card over the part of the screen where the game says that a player has joined.",
    ),
    step("Leave the debug display off.", "Never press ", key("Ctrl+D"), ", which marks the bots."),
    step("Keep off the scoreboard.", "Do not press ", key("F1"), " or open the menu's list of players."),
    step("Look like the others.", "Pick the default character, and do not chat, taunt or speak."),
  );
  const element = panel(
    "Before you play",
    make("p", {}, "This server can give the bots away. If you have not yet, do these on the computer where you play:"),
    steps,
    make("p.muted", {}, "If you still see a name through a wall, or in such a message, tell the organiser."),
  );
  element.id = "precautions";
  return element;
}
