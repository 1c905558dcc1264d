/** The last few whole screenshots, kept in this browser so that a grid can be marked again after a reload. */

/** @typedef {{file: Blob, page: number | null, preview: string}} Original `page` is that of a PDF */

const [DATABASE, STORE, VERSION] = ["patchlens", "originals", 1];
const MOST_KEPT = 6;

/** @type {Map<string, Original>} */
const inMemory = new Map();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode @returns {Promise<IDBObjectStore>} */
async function opened(mode) {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await outcome(request);
  const store = database.transaction(STORE, mode).objectStore(STORE);
  database.close(); // once that transaction is done
  return store;
}

/** @param {Original} original @returns {string} its name. Names sort by age */
export function named(original) {
  const name = `${Date.now()}.${inMemory.size}`;
  inMemory.set(name, original);
  return name;
}

/** @param {string} name @returns {Promise<void>} */
export async function keepOriginal(name) {
  const original = inMemory.get(name);
  if (!original) return;
  try {
    const file = await original.file.arrayBuffer(); // Safari's private tabs store no Blob
    const store = await opened("readwrite");
    const others = (await outcome(store.getAllKeys())).filter((other) => other !== name);
    for (const old of others.slice(0, 1 - MOST_KEPT)) store.delete(old);
    store.put({ ...original, file }, name);
  } catch {
    // Storage is off or full: after a reload the crop has to do.
  }
}

/** @param {string} name @returns {Promise<Original | null>} */
export async function recallOriginal(name) {
  try {
    const { file, page, preview } = inMemory.get(name) ?? (await outcome((await opened("readonly")).get(name)));
    return { file: new Blob([file]), page, preview };
  } catch {
    return null;
  }
}
