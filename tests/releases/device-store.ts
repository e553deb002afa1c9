import { IDBFactory } from 'fake-indexeddb';

// Plain IndexedDB throughout, so that today's idea of the stores has no say in what a release left.

/** A Dexie database's version, stores, indexes and rows. */
export async function dumpStore(db) {
  const native = db.backendDB();
  const stores = [];
  for (const name of native.objectStoreNames) {
    const store = native.transaction(name).objectStore(name);
    const indexes = [...store.indexNames].map((each) => {
      const { keyPath, unique, multiEntry } = store.index(each);
      return { name: each, keyPath, unique, multiEntry };
    });
    const { keyPath, autoIncrement } = store;
    stores.push({ name, keyPath, autoIncrement, indexes, rows: await db.table(name).toArray() });
  }
  return { name: native.name, version: native.version, stores };
}

/** A browser's IndexedDB that holds this dump. */
export async function browserWith({ name, version, stores }) {
  const indexedDB = new IDBFactory();
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const { name: storeName, indexes, rows, ...options } of stores) {
      const store = request.result.createObjectStore(storeName, options);
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      for (const row of rows) store.add(row);
    }
  };
  await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
  request.result.close();
  return indexedDB;
}
