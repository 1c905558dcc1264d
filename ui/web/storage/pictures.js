/** What is too large to stand in a document: the crops of boards, the last few whole screenshots, and files that wait to be read. */

import { changed } from "../core/changes.js";

/**
 * @typedef {{file: Blob, page: number | null, preview: string}} Original `page` is that of a PDF. With no preview, the browser can show the file
 * @typedef {"originals" | "crops" | "files"} Store
 */

const DATABASE = "patchlens";
const VERSION = 2;
const STORES = /** @type {const} */ (["originals", "crops", "files"]);
const MOST_ORIGINALS = 6;
const YOUNG_MILLISECONDS = 60_000; // another tab may not have written the document that names so new a picture

/** @type {Record<Store, Map<string, any>>} */
const inMemory = { originals: new Map(), crops: new Map(), files: new Map() };
/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Opens the database. It stays open, so that a write has begun before a reload can come. @returns {Promise<IDBDatabase>} */
async function connect() {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => {
    for (const name of STORES) if (!request.result.objectStoreNames.contains(name)) request.result.createObjectStore(name);
  };
  const database = await outcome(request);
  database.onversionchange = () => database.close();
  return database;
}

/** @template T @param {Store} store @param {(store: IDBObjectStore) => IDBRequest<T>} use @returns {Promise<T | null>} null if storage is off or full */
async function using(store, use) {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction(store, "readwrite");
    const request = use(transaction.objectStore(store));
    transaction.commit();
    return await outcome(request);
  } catch {
    connection = null; // Safari drops it while a tab sleeps
    return null;
  }
}

/** Holds a value in memory for as long as the tab lasts. @param {Store} store @param {string} name @param {unknown} value */
export function hold(store, name, value) {
  inMemory[store].set(name, value);
}

/** Stores what is held. @param {Store} store @param {string} name @param {unknown} [fresh] is held first @returns {Promise<boolean>} false if storage is off or full */
export async function keep(store, name, fresh = undefined) {
  if (fresh) hold(store, name, fresh);
  const value = inMemory[store].get(name);
  // Safari's private tabs store no Blob.
  const stored = value?.file ? { ...value, file: await value.file.arrayBuffer().catch(() => null) } : value;
  if (!stored || stored.file === null || !inMemory[store].has(name)) return true;
  const saved = await using(store, (all) => all.put(stored, name));
  const others = store === "originals" ? ((await using(store, (all) => all.getAllKeys())) ?? []).filter((other) => other !== name) : [];
  for (const old of others.slice(0, 1 - MOST_ORIGINALS)) using(store, (all) => all.delete(old));
  return saved !== null;
}

/** A sheet's top has its pupil's name, so a small copy outlasts the original, under the same name. @param {string} [name] */
export function keepPreview(name = "") {
  const preview = inMemory.originals.get(name)?.preview;
  if (preview && !inMemory.crops.has(name)) keep("crops", name, preview);
}

/** @param {Store} store @param {string} name @returns {Promise<any>} null if it is gone */
export async function fetched(store, name) {
  const value = inMemory[store].get(name) || (await using(store, (all) => all.get(name))) || null;
  return value?.file instanceof ArrayBuffer ? { ...value, file: new Blob([value.file]) } : value;
}

/** @param {Store} store @param {string} name */
export function forget(store, name) {
  inMemory[store].delete(name);
  using(store, (all) => all.delete(name));
}

/** Deletes all that is not wanted. A name begins with the time at which it was given. @param {() => Set<string | undefined>} wanted @returns {Promise<void>} */
export async function sweep(wanted) {
  for (const store of STORES) {
    const names = ((await using(store, (all) => all.getAllKeys())) ?? []).map(String);
    const old = names.filter((name) => Date.now() - Number.parseInt(name, 10) > YOUNG_MILLISECONDS);
    const kept = old.length ? wanted() : new Set();
    for (const name of old) if (!kept.has(name)) forget(store, name);
  }
}

/** Work of versions 1 and 2 holds the picture itself in place of its name. @param {string} [name] @returns {string} a crop's address; empty until it is fetched */
export function cropOf(name = "") {
  if (!name || name.startsWith("data:image/")) return name;
  if (!inMemory.crops.has(name)) {
    fetched("crops", name).then((crop) => {
      hold("crops", name, crop ?? "");
      changed();
    });
    hold("crops", name, "");
  }
  return inMemory.crops.get(name);
}
