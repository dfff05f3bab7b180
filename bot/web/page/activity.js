// Signing in inside Discord. Only here is Discord's SDK loaded.

/**
 * The part of the SDK that is used. It is not there to be checked until `make activity`.
 * @typedef {object} Sdk
 * @property {string} instanceId
 * @property {() => Promise<void>} ready
 * @property {{
 *   authorize: (request: object) => Promise<{code: string}>,
 *   authenticate: (request: {access_token: string}) => Promise<unknown>,
 * }} commands
 */

/**
 * Rejects with an error whose message, the server's, is for the person to read.
 * @returns {Promise<{token: string, game: number | null}>}
 */
export async function signIn() {
  const { client_id, failure } = await ask({}, "");
  /** @returns {never} */
  const fail = () => {
    throw new Error(failure);
  };
  const { sdk, code } = await authorize(client_id).catch(fail);
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ code, instance: sdk.instanceId }),
  };
  const { access_token, token, game } = await ask(request, failure);
  await sdk.commands.authenticate({ access_token }).catch(fail);
  return { token, game };
}

/** @param {string} clientId */
async function authorize(clientId) {
  const { DiscordSDK } = await import(new URL("sdk/index.mjs", import.meta.url).href);
  /** @type {Sdk} */
  const sdk = new DiscordSDK(clientId, { disableConsoleLogOverride: true });
  await sdk.ready();
  const { code } = await sdk.commands.authorize({
    client_id: clientId,
    response_type: "code",
    state: "",
    prompt: "none",
    scope: ["identify"],
  });
  return { sdk, code };
}

/**
 * @param {RequestInit} request
 * @param {string} failure What to say if the answer is a proxy's, with no text of ours.
 */
async function ask(request, failure) {
  const response = await fetch("api/activity", request);
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.text ?? (failure || `HTTP ${response.status}`));
  return answer;
}
