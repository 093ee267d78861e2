// Requests to the server. A failure is an Error whose message is fit to show.

export async function ask(path, { body, headers } = {}) {
  const options = body ? { method: "POST", body: JSON.stringify(body), headers } : { headers };
  const response = await fetch(path, options).catch(() => null);
  if (!response) throw new Error("The server does not answer. Is `tourney replay` still running?");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
