// Signing in: by a link's secret, by a token kept from before, or through Discord.

/** @import {Session} from "./types.js" */
import { fetchPatiently } from "./requests.js";
import { recall, remember } from "./storage.js";
import { say } from "./words.js";

const isActivity = new URLSearchParams(location.search).has("frame_id");

/**
 * Rejects with an error whose message is for the person to read.
 * @param {() => void} onDelay
 * @returns {Promise<Session>}
 */
export async function signIn(onDelay) {
  if (isActivity) return (await import("./activity.js")).signIn();
  // A second link opened in this tab changes only the part after the #, which loads nothing.
  addEventListener("hashchange", () => location.hash && location.reload());
  const link = location.hash.slice(1);
  if (link) {
    history.replaceState(null, "", location.pathname + location.search);
    return keepSession(await redeem(link, onDelay));
  }
  const kept = recall("session", "sessionStorage") ?? recall("session");
  if (!kept) throw new Error(say("no_link"));
  return /** @type {Session} */ (kept);
}

/**
 * A tab keeps its own game through a reload, and a new tab opens the latest.
 * @param {Session} session
 */
export function keepSession(session) {
  if (!isActivity) {
    remember("session", session, "sessionStorage");
    remember("session", session);
  }
  return session;
}

/**
 * @param {string} link
 * @param {() => void} onDelay
 * @returns {Promise<Session>}
 */
async function redeem(link, onDelay) {
  const response = await fetchPatiently("api/session", onDelay, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ link }),
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.text ?? say("no_link"));
  return { token: answer.token, game: answer.game };
}
