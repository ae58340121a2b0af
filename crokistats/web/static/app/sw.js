// The service worker. It keeps one version of the app whole, and answers from that alone.
//
// A version takes over only once every file of it is cached and has the checksum that the build
// gave it. It then waits until the player asks for it or closes the app. Records are not here.

/** @typedef {{ name: string, bytes: number, sha256: string }} AppFile */

const worker = /** @type {any} */ (self);
/** @type {{ version: string, files: AppFile[] }} */
const BUILD = /** @type {any} */ ("{{files}}");
const PAGE = "index.html";
/** @type {string} */
const SCOPE = worker.registration.scope;
// All the apps on a host share its caches, so each names its own by its folder.
const PREFIX = `crokistats ${SCOPE} `;
const CACHE = PREFIX + BUILD.version;

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onmessage = () => worker.skipWaiting();
worker.onfetch = (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const name = address === SCOPE ? PAGE : address.slice(SCOPE.length);
  const file = BUILD.files.find((each) => each.name === name);
  if (file && address.startsWith(SCOPE)) event.respondWith(answer(file));
};

/** WebKit can lose what an earlier try left in a cache, and then takes none of it again. */
async function install() {
  if (await fill()) return;
  await caches.delete(CACHE);
  if (!(await fill())) throw new Error("The browser has not kept every file.");
}

/** Caches each file that is lacking, from an earlier version if it can. Returns whether all are. */
async function fill() {
  const cache = await caches.open(CACHE);
  const pages = new BroadcastChannel(PREFIX);
  const total = BUILD.files.reduce((sum, file) => sum + file.bytes, 0);
  let loaded = 0;
  const count = (/** @type {number} */ bytes) => {
    loaded += bytes;
    pages.postMessage({ loaded, total });
  };
  for (const file of BUILD.files) {
    const known = await caches.match(keyOf(file));
    if (known) count(file.bytes);
    if (await cache.match(keyOf(file))) continue;
    await cache.put(keyOf(file), known ?? (await download(file, count)));
  }
  const { length } = await cache.keys();
  return length === BUILD.files.length;
}

/** Deletes this app's earlier versions, which are listed first. A later one may be filling. */
async function takeOver() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const earlier = names.slice(0, Math.max(names.indexOf(CACHE), 0));
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * Returns a file of this version. If something has emptied the cache, it is filled again.
 * @param {AppFile} file
 */
async function answer(file) {
  const cached = await caches.match(keyOf(file));
  if (cached) return cached;
  try {
    const response = await download(file, () => {});
    await (await caches.open(CACHE)).put(keyOf(file), response.clone());
    return response;
  } catch {
    // The host may have a later version by now. Its page names only its own files.
    return fetch(SCOPE + file.name);
  }
}

/**
 * Returns the address under which a file is cached. No two versions of a file share it.
 * @param {AppFile} file
 */
function keyOf({ name, sha256 }) {
  return `${SCOPE}${name}?${new URLSearchParams({ sha256 })}`;
}

/**
 * Returns a file from the host, or throws if it is not the one that was built.
 * @param {AppFile} file
 * @param {(bytes: number) => void} count
 */
async function download(file, count) {
  const response = await fetch(SCOPE + file.name, { cache: "no-cache" });
  const reader = /** @type {ReadableStream} */ (response.body).getReader();
  const chunks = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    count(read.value.length);
  }
  const bytes = await new Blob(chunks).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (btoa(String.fromCharCode(...digest)) !== file.sha256) {
    throw new Error(`${file.name} is not the file that was built.`);
  }
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  return new Response(bytes, { headers });
}
