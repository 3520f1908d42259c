// The service worker, which keeps the site for use without a network.
//
// A version is cached whole or not at all. A running page has all of its code in memory, so a new
// version can take over at once, and is first seen at the next start.

const { version, files } = $build;
const prefix = `${registration.scope} `;

const fresh = (url) => new Request(url, { cache: "no-cache" });

async function install() {
  const cache = await caches.open(prefix + version);
  await cache.addAll(files.map(fresh));
  // A host that is half-way through an upload may have given another version's page.
  if (!(await (await cache.match("./")).text()).includes(version)) throw new Error("a mixed site");
  await skipWaiting();
}

// The version before stays, for a page of its own that is still loading.
async function activate() {
  const older = (await caches.keys()).filter((key) => key.startsWith(prefix) && key !== prefix + version);
  await Promise.all(older.slice(0, -1).map((key) => caches.delete(key)));
  await clients.claim();
}

async function respond(request) {
  const cache = await caches.open(prefix + version);
  const path = request.url.slice(registration.scope.length);
  const isPage = /^(index\.html)?(?![^?#])/.test(path);
  const kept = await cache.match(isPage ? "./" : request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request).catch(() => Response.error());
  if (response.ok) cache.put(request, response.clone()).catch(() => {});
  return response.ok ? response : ((await caches.match(request, { ignoreVary: true })) ?? response);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
