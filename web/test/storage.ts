import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { unpackWork } from "../src/model/work/packing.ts";
import { Shelf } from "../src/model/work/shelf.ts";

/** A browser with an empty database, and these entries in `localStorage`. Each visit is another page. */
export function browser(entries) {
  globalThis.indexedDB = new IDBFactory();
  const storage = memory(entries);
  const visit = async () => {
    const shelf = new Shelf(
      () => storage,
      async (packed) => unpackWork(packed, Infinity),
    );
    await shelf.refresh();
    return shelf;
  };
  return { storage, visit };
}

/** Stands for `localStorage`. */
export function memory(entries = {}) {
  const items = new Map(Object.entries(entries));
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}
