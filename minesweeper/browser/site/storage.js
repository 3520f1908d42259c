// The chunks of the store's files in IndexedDB. `browser/keeping.py` says which to write.
//
// Only the tab that opened the store last can write to it, even if an older one was asleep when
// the new one called. A failure goes by name: "taken", "cleared", "full" or "refused".

const OWNER = "owner"; // no chunk has this key, as theirs end in a number
const me = Math.random();
let predecessor = me; // the owner at the start, if there was no room to write ours

/** Do `work` in one transaction. Each opens the database anew, as Safari drops idle connections. */
function transact(address, work, mode = "readwrite") {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`minesweeper ${new URL(address).pathname}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("chunks");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const change = opening.result.transaction("chunks", mode, { durability: "strict" });
        change.onabort = () => reject(change.error);
        change.oncomplete = () => resolve(result);
        const result = work(change.objectStore("chunks"));
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}

/** Become the store's owner, and resolve to its keys and chunks; to undefined if that fails. */
export async function takeStore(address) {
  const read = (chunks) => [chunks.getAllKeys(), chunks.getAll(), chunks.get(OWNER)];
  try {
    const claiming = transact(address, (chunks) => (chunks.put(me, OWNER), read(chunks)));
    const [keys, values, owner] = await claiming.catch(() => transact(address, read, "readonly"));
    predecessor = owner.result;
    return keys.result.map((key, i) => [key, values.result[i]]).filter(([key]) => key !== OWNER);
  } catch {
    return undefined;
  }
}

/** Write each key's chunk, or delete it if it has none. Resolves to "", or to what went wrong. */
export async function saveChunks(address, changes, whole) {
  let trouble = "";
  try {
    await transact(address, (chunks) => {
      chunks.get(OWNER).onsuccess = ({ target: { result: owner } }) => {
        const mine = owner === me || owner === predecessor || (whole && !owner);
        if (!mine) return (trouble = owner ? "taken" : "cleared");
        chunks.put(me, OWNER);
        for (const [key, data] of changes) data ? chunks.put(data, key) : chunks.delete(key);
      };
    });
    if (!trouble) predecessor = me;
    return trouble;
  } catch (error) {
    return error?.name === "QuotaExceededError" ? "full" : "refused";
  }
}
