// Requests to the server. A failure is an Error whose message is fit to show, with the `status` of any answer.

const RETRY_MS = 2000;
const FIRST_TIMEOUT_MS = 10_000;

/** One try. With a `body` it is a POST. */
export async function ask(path, { body, headers, signal } = {}) {
  const options = body ? { method: "POST", body: JSON.stringify(body), headers, signal } : { headers, signal };
  const response = await fetch(path, options).catch(() => null);
  if (!response) throw new Error("The server does not answer. Is `tourney replay` still running?");
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response.json();
}

/**
 * For requests that are safe to repeat, over a network that may drop or stall. Tries until the server answers or
 * refuses, and tells `onTrouble` of each failure. Gives null once `isWanted` no longer holds.
 */
export async function load(path, { body, headers, isWanted = () => true, onTrouble }) {
  let timeout = FIRST_TIMEOUT_MS;
  while (isWanted()) {
    const signal = AbortSignal.timeout(timeout);
    try {
      const answer = await ask(path, { body, headers, signal });
      return isWanted() ? answer : null;
    } catch (error) {
      if (!isWanted()) break;
      if (error.status < 500 && error.status !== 429) throw error;
      onTrouble(`${error.status ? error.message : "The server does not answer."} Trying again…`);
    }
    if (signal.aborted) timeout *= 2; // the link may only be slow
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return null;
}
