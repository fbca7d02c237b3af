// What this browser keeps between visits. A browser that refuses to keep anything still works.

import { session } from "./api.js";

function attempt(access) {
  try {
    return access();
  } catch {
    return undefined;
  }
}

function under(prefix) {
  const get = (key) => attempt(() => JSON.parse(localStorage.getItem(prefix() + key)));
  return {
    get,
    set: (key, value) => attempt(() => localStorage.setItem(prefix() + key, JSON.stringify(value))),
    remove: (key) => attempt(() => localStorage.removeItem(prefix() + key)),
    /** The values whose keys begin so. */
    all: (start) =>
      (attempt(() => Object.keys(localStorage)) ?? [])
        .filter((key) => key.startsWith(prefix() + start))
        .map((key) => get(key.slice(prefix().length))),
  };
}

export const ofBrowser = under(() => "");

export const ofPair = under(() => JSON.stringify([session.user, session.character]));

export const wipe = () => attempt(() => localStorage.clear());
