// Requests to the gateway, about the character that is chosen.

import { ERRORS } from "./words.js";

export const session = { user: "", operator: false, device: "", characters: {}, character: "nova" };

export const characterName = () => session.characters[session.character];

export class ApiError extends Error {
  constructor(status, body) {
    super(ERRORS[body.code] ?? ERRORS.unknown);
    this.status = status;
    this.body = body;
  }
}

const READ_PATIENCE_MS = 30_000;

let changes = 0;

/** Whether a change of this tab's own is under way. */
export const isChanging = () => changes > 0;

export const get = (path, query, patience = READ_PATIENCE_MS) =>
  request("GET", path, { query, signal: AbortSignal.timeout(patience) });

/** `body` is sent as JSON, unless it is a file. */
export function send(method, path, body, query) {
  changes += 1;
  return request(method, path, { body, query }).finally(() => (changes -= 1));
}

/** `as` has the gateway refuse the request if the cookie has become another user's. */
function address(path, query = {}) {
  const given = Object.entries({
    as: session.user || null,
    character: session.character,
    ...query,
  });
  return `/api/${path}?${new URLSearchParams(given.filter(([, value]) => value != null))}`;
}

/** Saves the answer as a file. */
export async function download(path) {
  const response = await succeeded("GET", path, {});
  const href = URL.createObjectURL(await response.blob().catch(brokeOff));
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), READ_PATIENCE_MS);
}

async function request(method, path, options) {
  const response = await succeeded(method, path, options);
  return response.status === 204 ? {} : response.json().catch(brokeOff);
}

async function succeeded(method, path, { query, body, signal }) {
  const isFile = body instanceof Blob;
  const response = await fetch(address(path, query), {
    method,
    signal,
    headers: body && { "Content-Type": isFile ? body.type : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  }).catch(brokeOff);
  if (response.ok) return response;
  if (response.status === 401 && path !== "session") dispatchEvent(new Event("doubted"));
  throw new ApiError(response.status, await response.json().catch(() => ({})));
}

function brokeOff() {
  throw new ApiError(0, { code: "offline" });
}
