// Processes, a display and pictures, for the tests of the ports. Nothing here depends on the environment that it is
// started from, and nothing waits for a fixed time.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';

export const PATIENCE = 300_000; // milliseconds; it only decides how soon a failure shows
export const BUILD = process.env.BUILD ?? path.resolve('build');
export const TUMBLE = `${BUILD}/tumble`;
export const SCRATCH = fs.mkdtempSync(`${os.tmpdir()}/tumble-`);
/** @type {Record<string, string | undefined>} */
export const ENVIRONMENT = { PATH: process.env.PATH, HOME: SCRATCH, LC_ALL: 'C.UTF-8', SDL_AUDIODRIVER: 'dummy', NO_AT_BRIDGE: '1' };
const SCREEN = { width: 1280, height: 800 };

/** @typedef {{out: string, err: string, status: number | string | undefined, report: () => string}} Running */
/** @typedef {{width: number, height: number, data: Uint8Array}} Picture */

/** @type {Set<import('node:child_process').ChildProcess>} */
const children = new Set();

/**
 * @template T
 * @param {() => T | Promise<T>} condition
 * @param {() => string} complaint
 */
export async function until(condition, complaint) {
    for (const start = Date.now(); Date.now() - start < PATIENCE; await sleep(100)) {
        const result = await condition();
        if (result) return result;
    }
    assert.fail(`waited in vain for ${complaint()}`);
}

let started = 0;

/**
 * Its output goes to files, since wine's own processes would inherit a pipe and keep it open.
 * @param {string[]} words
 * @returns {Running & {ended: Promise<void>}}
 */
export function start(words, cwd = SCRATCH, environment = {}) {
    const files = ['out', 'err'].map((stream) => `${SCRATCH}/${++started}.${stream}`);
    const streams = files.map((file) => fs.openSync(file, 'a'));
    const child = spawn(words[0], words.slice(1), { cwd, env: { ...ENVIRONMENT, ...environment }, stdio: ['ignore', ...streams] });
    streams.forEach((stream) => fs.closeSync(stream));
    children.add(child);
    const running = {
        get out() { return fs.readFileSync(files[0], 'utf8').replaceAll('\r', ''); },
        get err() { return fs.readFileSync(files[1], 'utf8'); },
        status: undefined,
        report: () => `${words.join(' ')}\nstatus: ${running.status}\nstdout:\n${running.out}\nstderr:\n${running.err}`,
        ended: new Promise((resolve) => {
            const end = (status) => resolve(void (children.delete(child), (running.status = status)));
            child.on('exit', (code, signal) => end(code ?? signal)).on('error', (error) => end(error.message));
        }),
    };
    return running;
}

/** @param {ReturnType<typeof start>} running */
export async function finish(running, status = /** @type {number | null} */ (0)) {
    await Promise.race([running.ended, sleep(PATIENCE, null, { ref: false })]);
    assert.ok(status === null ? running.status !== undefined : running.status === status, running.report());
    return running;
}

/** @param {string[]} words */
export const run = (words, cwd = SCRATCH, status = /** @type {number | null} */ (0)) => finish(start(words, cwd), status);

/**
 * @param {Running} running
 * @param {RegExp} pattern
 */
export function untilPrinted(running, pattern) {
    return until(() => {
        const hasEnded = running.status !== undefined;
        return running.out.match(pattern) ?? assert.ok(!hasEnded, `it ended without printing ${pattern}: ${running.report()}`);
    }, () => `${pattern} from ${running.report()}`);
}

// Without -noreset it restarts whenever its last client leaves, and turns away those that come meanwhile.
export async function startDisplay() {
    const screen = `${SCREEN.width}x${SCREEN.height}x24`;
    const server = start(['Xvfb', '-displayfd', '1', '-screen', '0', screen, '-noreset', '-nolisten', 'tcp', '-nocursor', '-fbdir', SCRATCH]);
    ENVIRONMENT.DISPLAY = `:${(await untilPrinted(server, /^(\d+)\n/))[1]}`;
}

export async function cleanUp() {
    for (const child of children) child.kill();
    await until(() => children.size === 0, () => 'the programs to end');
    fs.rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 10 });
}

/**
 * The middle of the display, from Xvfb's file in the XWD format.
 * @param {{width: number, height: number}} size
 * @returns {Picture}
 */
export function middleOfDisplay({ width, height }) {
    const file = fs.readFileSync(`${SCRATCH}/Xvfb_screen0`);
    const pixels = file.subarray(file.length - 4 * SCREEN.width * SCREEN.height);
    const data = Buffer.alloc(4 * width * height, 255);
    for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
            const from = 4 * ((y + (SCREEN.height - height) / 2) * SCREEN.width + x + (SCREEN.width - width) / 2);
            for (let channel = 0; channel < 3; channel++) data[4 * (y * width + x) + channel] = pixels[from + 2 - channel];
        }
    }
    return { width, height, data };
}

/** @param {string} file */
export const readPicture = (file) => PNG.sync.read(fs.readFileSync(file));

/**
 * @param {string} name
 * @param {Picture} picture
 */
export function keepPicture(name, picture) {
    fs.mkdirSync(`${BUILD}/ports`, { recursive: true });
    fs.writeFileSync(`${BUILD}/ports/${name}.png`, PNG.sync.write(picture));
}

/**
 * The share of pixels that plainly differ. Drivers differ a little everywhere, and much along edges.
 * @param {Picture} a
 * @param {Picture} b
 */
export function difference(a, b) {
    assert.deepEqual([a.width, a.height], [b.width, b.height]);
    let count = 0;
    for (let at = 0; at < a.data.length; at += 4) count += Number([0, 1, 2].some((i) => Math.abs(a.data[at + i] - b.data[at + i]) > 16));
    return count / (a.width * a.height);
}

/** @param {Picture} picture */
export const countColors = (picture) => new Set(new Uint32Array(Uint8Array.from(picture.data).buffer)).size;
