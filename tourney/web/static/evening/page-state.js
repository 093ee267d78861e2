// Tells the server about this page: whether anybody can be playing in it, and how fast it draws.

import { drawn } from "../game/frames.js";

const SAMPLE_MS = 2000;

export function reportPageState(socket, play) {
  let clickedInto = 0; // the last room whose game has had the mouse
  let [fps, sample] = [null, null];

  function frameRate() {
    const now = { game: play.game, at: performance.now(), frames: drawn.frames };
    if (!now.game || now.game !== sample?.game || document.hidden) [fps, sample] = [null, now];
    else if (now.at - sample.at >= SAMPLE_MS)
      [fps, sample] = [((now.frames - sample.frames) * 1000) / (now.at - sample.at), now];
    return fps;
  }

  socket.pageState = () => ({
    hidden: document.hidden || Boolean(play.game?.hasLostWebGL),
    clickedInto,
    fps: frameRate(),
  });
  document.addEventListener("visibilitychange", () => socket.answer());
  document.addEventListener("pointerlockchange", () => {
    if (document.pointerLockElement) clickedInto = play.room;
    socket.answer();
  });
}
