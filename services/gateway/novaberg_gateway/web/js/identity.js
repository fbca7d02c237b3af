// Whose tab this is. All tabs of a browser share one cookie, but a tab keeps its user for life.

import { get, session } from "./api.js";
import { ofBrowser, wipe } from "./storage.js";

const OPENING_PATIENCE_MS = 4000;

/** Whom the cookie signs in now, or null. A device that is signed out keeps nothing. */
async function cookiesOwner(patience) {
  try {
    const known = await get("session", { as: null }, patience);
    ofBrowser.set("session", known);
    return known;
  } catch (error) {
    if (error.status !== 401) throw error;
    wipe();
    return null;
  }
}

/** Fills `session`, and resolves to whether anyone is signed in. Offline, the last user is. */
export async function identify() {
  const last = ofBrowser.get("session");
  const known = await cookiesOwner(last ? OPENING_PATIENCE_MS : undefined).catch((error) => {
    if (!last) throw error;
    return last;
  });
  if (!known) return false;
  const chosen = ofBrowser.get("character");
  Object.assign(session, known, chosen in known.characters && { character: chosen });
  return true;
}

/** Calls `leave` once the tab's user is signed out, with the user who has taken their place. */
export function watchIdentity(leave) {
  const watching = new AbortController();
  const { signal } = watching;

  function end(successor) {
    if (signal.aborted) return;
    watching.abort();
    leave(successor);
  }

  async function check() {
    const known = await cookiesOwner().catch(() => undefined);
    if (known === undefined) return;
    if (known?.user === session.user) Object.assign(session, known);
    else end(known?.user);
  }

  function signOut() {
    wipe();
    end();
  }

  addEventListener("doubted", check, { signal });
  addEventListener("signedout", signOut, { signal });
  addEventListener("storage", ({ key }) => [null, "session"].includes(key) && check(), { signal });
}
