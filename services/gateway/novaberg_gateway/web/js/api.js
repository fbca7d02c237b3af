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

export const get = (path, query) => request("GET", path, { query });

/** `body` is sent as JSON, unless it is a file. */
export const send = (method, path, body) => request(method, path, { body });

async function request(method, path, { query = {}, body }) {
  const given = Object.entries({ character: session.character, ...query });
  const parameters = new URLSearchParams(given.filter(([, value]) => value != null));
  const isFile = body instanceof Blob;
  const response = await fetch(`/api/${path}?${parameters}`, {
    method,
    headers: body && { "Content-Type": isFile ? body.type : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(0, { code: "offline" });
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  if (response.status === 401 && !answer.link) dispatchEvent(new Event("signedout"));
  throw new ApiError(response.status, answer);
}
