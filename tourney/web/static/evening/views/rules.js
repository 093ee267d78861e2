// The rules, as the lobby explains them to a judge.

import { make } from "../../dom.js";
import { keyCap } from "../../game/input/controls-help.js";
import { verdict } from "./widgets.js";

const item = (...parts) => make("li", {}, ...parts);

function judging({ rules, ballot, botprizeMod }) {
  if (botprizeMod) {
    return [
      item(
        "In UT2004, the Link Gun is the judging gun. Hit a player to tag them: primary fire says ",
        verdict("bot"),
        ", alternate fire says ",
        verdict("human"),
        ". It tags whoever it hits, meant or not.",
      ),
      item("A tag is harmless, and only you see it. Tag again to change it. What stands at the end is your vote."),
      item("Join with the line that this page gives you. The game then hides your name behind an alias."),
    ];
  }
  if (ballot) {
    return [
      item("Play in the game, and vote on this page: ", verdict("bot"), " or ", verdict("human"), " for each alias."),
      item("Change your mind as often as you like. What stands when the round ends is your vote."),
      item("There is no judging gun here: every weapon in the game is an ordinary one."),
    ];
  }
  const gun = item(
    "Press ",
    keyCap("KeyQ"),
    " for the judging gun, and hit a player to tag them: the left button says ",
    verdict("bot"),
    ", the right says ",
    verdict("human"),
    ". The same key brings back your weapon.",
  );
  if (rules === "cec2011") {
    return [
      gun,
      item("Right: they die, and you gain 10. Wrong: you die, and lose 10."),
      item("Only your first verdict on each player counts in a round."),
    ];
  }
  return [
    gun,
    item(
      "A tag is harmless, and only you see it. Tag again to change it. What stands when the round ends is your vote.",
    ),
  ];
}

export function rulesList(page) {
  const fight = item("Everyone fights everyone. Play as you would anywhere: to win.");
  if (page.rules === "deathmatch") return make("ul", {}, fight, item("There is no judging."));
  return make(
    "ul",
    {},
    fight,
    ...judging(page),
    item("You need not judge everyone. The others are judging you too."),
    item("Aliases change every round. Please do not talk about the game, or look at another screen."),
  );
}
