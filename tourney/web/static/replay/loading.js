// Requests that are safe to repeat, over a network that may drop or stall.
import { ask } from "./api.js";

const RETRY_MS = 2000;
const PATIENCE_MS = 10_000;

/**
 * Asks until the server answers or refuses, and tells `onTrouble` of each failure.
 * It gives null once `isWanted` no longer holds.
 */
export async function load(path, { body, headers, isWanted = () => true, onTrouble }) {
  let patience = PATIENCE_MS;
  while (isWanted()) {
    const signal = AbortSignal.timeout(patience);
    try {
      const answer = await ask(path, { body, headers, signal });
      return isWanted() ? answer : null;
    } catch (error) {
      if (!isWanted()) break;
      if (error.status < 500 && error.status !== 429) throw error;
      onTrouble(`${error.status ? error.message : "The server does not answer."} Trying again…`);
    }
    if (signal.aborted) patience *= 2; // the link may only be slow
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return null;
}
