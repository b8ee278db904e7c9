// Starts the player on what was packed into the page. After ? in the address come the program's own words, and after #
// options of `tumble run` or `tumble replay`, with & between them.
/* global KeptFolder */
'use strict';

const KEPT_FOLDER = '/libsdl'; // where SDL_GetPrefPath leads
const STARTING_FOLDER = '/downloads'; // so that is where --record and --screenshot write
const STORING_MILLISECONDS = 200;
const SHOWN_LINE_LIMIT = 200;

/** @param {string} id */
function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function bytesIn(id) {
    const text = atob(element(id).textContent ?? '');
    element(id).textContent = '';
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
}

/** @param {string} part of the address, with its first character */
function wordsIn(part) {
    // Unlike decodeURIComponent, this lets a lone percent sign be.
    return part.slice(1).split('&').filter(Boolean).map((word) => new URLSearchParams(`w=${word.replaceAll('+', '%2B')}`).get('w') ?? '');
}

/** @param {string} text */
function showMessage(text) {
    element('canvas').hidden = true;
    element('message').hidden = false;
    element('message').textContent = text;
}

/** @param {PlayerFiles} files */
function offerDownloads(files) {
    for (const name of files.readdir(STARTING_FOLDER).filter((name) => name !== '.' && name !== '..')) {
        const link = document.createElement('a');
        link.href = URL.createObjectURL(new Blob([files.readFile(`${STARTING_FOLDER}/${name}`)]));
        link.download = name;
        link.textContent = `Save ${name}`;
        element('message').append('\n', link);
    }
}

// Lets the browser run between the program's turns.
class Turns {
    constructor() {
        this.resumedAt = performance.now();
        // A timer takes 4 ms at least, and a message next to none.
        this.channel = new MessageChannel();
    }

    /** @param {() => void} resume */
    timed(resume) {
        return () => {
            this.resumedAt = performance.now();
            resume();
        };
    }

    /**
     * @param {number} milliseconds
     * @param {() => void} resume
     */
    wait(milliseconds, resume) {
        this.channel.port1.onmessage = this.timed(resume);
        if (milliseconds < 1) this.channel.port2.postMessage(null);
        else setTimeout(() => this.channel.port2.postMessage(null), milliseconds);
    }

    /** @param {() => void} resume */
    waitForMonitor(resume) {
        requestAnimationFrame(() => this.wait(0, resume));
    }

    busyMilliseconds() {
        return performance.now() - this.resumedAt;
    }
}

/** @param {unknown} reason */
function warnOfStorage(reason) {
    console.warn(`The browser refuses to keep this program's files: ${reason}`);
}

async function start() {
    const storageName = element('bundle').dataset.storage;
    const kept = storageName ? await KeptFolder.open(storageName).catch(warnOfStorage) : undefined;
    const unzipped = new Blob([bytesIn('player')]).stream().pipeThrough(new DecompressionStream('gzip'));
    /** @type {string[]} */
    const lines = [];
    /** @type {(log: (line: string) => void) => (line: string) => void} */
    const printer = (log) => (line) => {
        log(line);
        if (lines.push(line) > SHOWN_LINE_LIMIT) lines.shift();
    };
    const store = async () => kept?.store(player.FS, KEPT_FOLDER).catch(warnOfStorage);
    const keepStoring = () => store().then(() => setTimeout(keepStoring, STORING_MILLISECONDS));
    /** @param {number} status */
    const end = async (status) => {
        await store();
        showMessage([...lines, status === 0 ? 'The program has ended.' : 'The program has stopped.'].join('\n'));
        offerDownloads(player.FS);
        document.body.dataset.status = String(status);
    };
    const prepare = () => {
        player.FS.writeFile('/page', bytesIn('bundle'), { canOwn: true });
        player.FS.mkdirTree(STARTING_FOLDER);
        player.FS.chdir(STARTING_FOLDER);
        kept?.restore(player.FS, KEPT_FOLDER);
        keepStoring();
        addEventListener('pagehide', store);
        element('message').hidden = true;
    };
    const options = wordsIn(location.hash);
    const settings = {
        wasmBinary: await new Response(unzipped).arrayBuffer(),
        canvas: element('canvas'),
        arguments: ['--tumble', ...options, '--', ...wordsIn(location.search)],
        stdin: () => null,
        print: printer(console.log),
        printErr: printer(console.error),
        preRun: [prepare],
        page: Object.assign(new Turns(), { end }),
    };
    // Emscripten adds its own members to this very object, before preRun.
    const player = /** @type {Player} */ (/** @type {unknown} */ (settings));
    await createPlayer(player);
}

/** @param {unknown} reason */
function fail(reason) {
    showMessage(`This page cannot go on: ${reason}\nIt needs a browser with WebGL 2 and WebAssembly's SIMD.`);
}

addEventListener('error', (event) => fail(event.message));
addEventListener('DOMContentLoaded', () => {
    // Browsers look for an icon only in the head.
    document.head.append(element('icon'));
    element('canvas').addEventListener('contextmenu', (event) => event.preventDefault());
    // In a frame of another page, keys come only after this.
    element('canvas').addEventListener('pointerdown', () => focus());
    start().catch(fail);
});
