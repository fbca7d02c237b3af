import { get } from "./api.js";

/** The items under `key` of all pages of a route. */
export async function allOf(path, key, query) {
  const found = [];
  for (let more = true; more;) {
    const page = await get(path, { ...query, offset: found.length });
    found.push(...page[key]);
    more = page.more;
  }
  return found;
}
