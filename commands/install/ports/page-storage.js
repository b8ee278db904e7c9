// Keeps a folder of the player's memory in the browser's database. Only what this tab has changed is written, where
// Emscripten's IDBFS would also undo what another tab has saved.
/* exported KeptFolder */
'use strict';

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

class KeptFolder {
    /** @param {string} name */
    static async open(name) {
        const opening = indexedDB.open(`Tumble ${name}`);
        opening.onupgradeneeded = () => opening.result.createObjectStore('files', { keyPath: 'path' });
        const database = await resultOf(opening);
        return new KeptFolder(database, await resultOf(database.transaction('files').objectStore('files').getAll()));
    }

    /**
     * @param {IDBDatabase} database
     * @param {{path: string, bytes: Uint8Array | null}[]} records sorted by path; a folder has no bytes
     */
    constructor(database, records) {
        this.database = database;
        this.records = records;
        /** @type {Map<string, string>} by path, as they were last stored */
        this.versions = new Map();
    }

    /**
     * @param {PlayerFiles} files
     * @param {string} folder
     */
    restore(files, folder) {
        files.mkdirTree(folder);
        for (const { path, bytes } of this.records.splice(0)) {
            files.mkdirTree(bytes ? path.slice(0, path.lastIndexOf('/')) : path);
            if (bytes) files.writeFile(path, bytes, { canOwn: true });
        }
        this.versions = KeptFolder.survey(files, folder);
    }

    /**
     * @param {PlayerFiles} files
     * @param {string} folder
     */
    static survey(files, folder) {
        /** @type {Map<string, string>} '' for a folder */
        const versions = new Map();
        /** @type {(path: string, node: PlayerFile) => void} */
        const visit = (path, node) => {
            if (files.isDir(node.mode)) {
                versions.set(path, '');
                for (const [name, inner] of Object.entries(node.contents)) visit(`${path}/${name}`, inner);
            } else if (!path.endsWith('.tumble-part')) {
                versions.set(path, `${node.id} ${node.usedBytes} ${node.timestamp}`);
            }
        };
        visit(folder, files.lookupPath(folder).node);
        return versions;
    }

    /**
     * @param {PlayerFiles} files
     * @param {string} folder
     * @returns {Promise<void>}
     */
    store(files, folder) {
        const before = this.versions;
        const now = KeptFolder.survey(files, folder);
        const changed = [...now].filter(([path, version]) => before.get(path) !== version);
        const removed = [...before.keys()].filter((path) => !now.has(path));
        if (changed.length + removed.length === 0) return Promise.resolve();
        const transaction = this.database.transaction('files', 'readwrite');
        const store = transaction.objectStore('files');
        for (const path of removed) store.delete(path);
        for (const [path, version] of changed) {
            store.put({ path, bytes: version ? files.readFile(path) : null });
            // It may change again within this millisecond, and would look the same.
            if (version && files.lookupPath(path).node.timestamp >= Date.now() - 1) now.set(path, 'unsettled');
        }
        transaction.commit();
        this.versions = now;
        return new Promise((resolve, reject) => {
            transaction.oncomplete = () => resolve();
            transaction.onabort = () => {
                this.versions = before;
                reject(transaction.error);
            };
        });
    }
}
