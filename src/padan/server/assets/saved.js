// What the browser keeps across a reload, a closed window and a restart of the server.
//
// It is in IndexedDB, since that holds files and long texts. The keys are:
//
//     form:TOOL        the values and files of a tool's form
//     job:TOOL         its job that is under way, with the request
//     result:TOOL      its last result, with the request
//     document:KEY     a document of the tool Chains, with its corrections
//     place            which of those is open
"use strict";

const SAVED_STORE = "saved";

const database = new Promise((resolve, reject) => {
  const opening = indexedDB.open("padan", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(SAVED_STORE);
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => reject(opening.error);
});

// The keys whose last change is not on the disk, each with the number of that change.
const unwritten = new Map();
let changesMade = 0;

addEventListener("beforeunload", (event) => {
  const holdsCorrections = (key) => key.startsWith("document:");
  if ([...unwritten.keys()].some(holdsCorrections)) event.preventDefault();
});

/** The result of the request that `ask(store)` makes, once its transaction is complete. */
async function inStore(mode, ask) {
  const transaction = (await database).transaction(SAVED_STORE, mode);
  const request = ask(transaction.objectStore(SAVED_STORE));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

function warnOfStorage(error) {
  const text =
    `This browser cannot keep your work (${error?.message || error?.name}). ` +
    "Download it before you close the page.";
  fill(document.getElementById("warnings"), errorNote(text));
}

const saved = {
  get: (key) => inStore("readonly", (store) => store.get(key)).catch(warnOfStorage),

  async startingWith(prefix) {
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    return (await inStore("readonly", (store) => store.getAll(range)).catch(warnOfStorage)) ?? [];
  },

  async put(key, value) {
    const change = ++changesMade;
    unwritten.set(key, change);
    try {
      await inStore("readwrite", (store) => store.put(value, key));
      if (unwritten.get(key) === change) unwritten.delete(key);
    } catch (error) {
      warnOfStorage(error);
    }
  },

  delete(key) {
    unwritten.delete(key);
    return inStore("readwrite", (store) => store.delete(key)).catch(warnOfStorage);
  },

  clear() {
    unwritten.clear();
    return inStore("readwrite", (store) => store.clear()).catch(warnOfStorage);
  },
};
