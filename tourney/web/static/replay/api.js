// Requests to the server. A failure is an Error whose message is fit to show, with the `status` of any answer.

export async function ask(path, { body, headers, signal } = {}) {
  const options = body ? { method: "POST", body: JSON.stringify(body), headers, signal } : { headers, signal };
  const response = await fetch(path, options).catch(() => null);
  if (!response) throw new Error("The server does not answer. Is `tourney replay` still running?");
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response.json();
}
