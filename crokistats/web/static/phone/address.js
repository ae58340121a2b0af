// What the page's address says.

/** Returns the folder that the page is in, which tells two apps on one host apart. */
export const appFolder = () => new URL(".", location.href).pathname;

/** Returns the club's key, which must be in the address of every request to the laptop. */
export const clubKey = () => new URLSearchParams(location.search).get("key") ?? "";

/**
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export function addressOf(path, query = {}) {
  return `${path}?${new URLSearchParams({ ...query, key: clubKey() })}`;
}
