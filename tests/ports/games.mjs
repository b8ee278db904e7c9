// The programs that every port is tried with, and what they must do there.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { PNG } from 'pngjs';
import * as support from './support.mjs';

const { SCRATCH, TUMBLE, run, until, untilPrinted } = support;
export const FOLDER = `${SCRATCH}/Zoë's игры`;
export const CAR = `${FOLDER}/examples/car.bb`;
export const KIT = `${FOLDER}/kit/game/kit.bb`;
export const CAR_SIZE = { width: 640, height: 400 };
/** @type {string[]} the logs that the ports have recorded */
export const logs = [];

// The car example, made to stand still and print its hash once Up has been held for 100 frames.
const PAUSE = `Flip
    If Not has_flipped Then has_flipped=True : Print "ready"
    frames_driven=frames_driven+KeyDown(200)
    If frames_driven=100
        Print "hash "+PhysicsWorldHash(world)
        While Not KeyHit(1) : Delay 20 : Wend
        End
    EndIf`;

function secondOfSound() {
    const header = Buffer.from('RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x40\x1f\0\0', 'latin1');
    header.writeUInt32LE(8036, 4);
    return Buffer.concat([header, Buffer.from(Array.from({ length: 8000 }, (_, i) => (i % 20 < 10 ? 40 : 216)))]);
}

/** @param {number[]} rgba */
const plainPicture = (rgba) => PNG.sync.write({ width: 8, height: 8, data: Buffer.alloc(256, Buffer.from(rgba)) });

export function prepareGames() {
    fs.cpSync('examples', `${FOLDER}/examples`, { recursive: true });
    const car = fs.readFileSync(CAR, 'utf8');
    assert.match(car, /^\tFlip$/m);
    fs.writeFileSync(CAR, car.replace(/^\tFlip$/m, PAUSE).replace(/^Graphics3D \d+,\d+/m, `Graphics3D ${CAR_SIZE.width},${CAR_SIZE.height}`));
    fs.cpSync('tests/ports/kit', `${FOLDER}/kit`, { recursive: true });
    fs.mkdirSync(`${FOLDER}/kit/game/saves`);
    fs.writeFileSync(`${FOLDER}/kit/art/skin.png`, plainPicture([200, 40, 10, 255]));
    fs.writeFileSync(`${FOLDER}/kit/art/café.png`, plainPicture([10, 40, 200, 255]));
    fs.writeFileSync(`${FOLDER}/kit/art/beep.wav`, secondOfSound());
}

/**
 * What kit.bb prints on its nth run.
 * @param {number} runs
 */
export const kitOutput = (runs) => `words: "é é" two\nrun ${runs}\nmodel C8280A\nimage 0A28C8\ntext 1\nsound 1\nfound 7\n`;
export const KIT_WORDS = ['é é', 'two'];

/**
 * @param {string} program
 * @param {string} target
 * @param {string} name
 * @param {string[]} more
 */
export async function pack(program, target, name, ...more) {
    await run([TUMBLE, 'pack', program, `--${target}`, '-o', `${FOLDER}/${name}`, ...more]);
    return `${FOLDER}/${name}`;
}

/**
 * The native program, given the keys in the port's log, must come to the port's hash and picture.
 * @param {string} name
 * @param {{log: string, hash: string, picture: support.Picture}} drive
 */
export async function checkDrive(name, { log, hash, picture }) {
    support.keepPicture(name, picture);
    const again = await run([TUMBLE, 'run', CAR, '--headless', '--replay', log, '--screenshot', `${name}.png`]);
    assert.match(again.err, /the run matches all \d{3,} frames/);
    assert.equal(again.out, `ready\nhash ${hash}\n`);
    await run([TUMBLE, 'run', CAR, '--headless', '--frames', '100', '--screenshot', 'parked.png']);
    const [driven, parked] = [name, 'parked'].map((file) => support.difference(picture, support.readPicture(`${SCRATCH}/${file}.png`)));
    const verdict = `${name}: ${driven.toFixed(3)} of the picture differs from the native one, and ${parked.toFixed(3)} from a parked car's`;
    console.log(verdict);
    assert.ok(driven < 0.05 && parked > 2 * driven, verdict);
    logs.push(log);
}

/**
 * Until two looks in a row are alike, as they are once a paused program's last frame is on the screen.
 * @param {() => support.Picture | Promise<support.Picture>} look
 */
export function steadyPicture(look) {
    /** @type {support.Picture | undefined} */
    let before;
    return until(async () => {
        const [earlier, now] = [before, await look()];
        before = now;
        return earlier && support.difference(earlier, now) === 0 && now;
    }, () => 'the picture to stand still');
}

/**
 * Drives the car in a window on the display, with keys that the X server makes.
 * @param {string} name
 * @param {string[]} words which record to the log
 * @param {string} log
 */
export async function driveInWindow(name, words, log) {
    const game = support.start(words, FOLDER);
    await untilPrinted(game, /ready/);
    const window = await until(async () => (await run(['xdotool', 'search', '--onlyvisible', '--name', '^Tumble: '], SCRATCH, null)).out.split('\n')[0], game.report);
    // With no window manager, the focus is ours to give. A key that is pressed before it has arrived is lost.
    const press = (key) => run(['xdotool', 'mousemove', '640', '400', 'windowfocus', window, 'keydown', key], SCRATCH, null);
    const [, hash] = await until(async () => game.out.match(/hash (\w+)\n/) ?? (assert.equal(game.status, undefined, game.report()), void (await press('Up'))), game.report);
    await run(['xdotool', 'keyup', 'Up']);
    const picture = await steadyPicture(() => support.middleOfDisplay(CAR_SIZE));
    await until(async () => game.status !== undefined || void (await run(['xdotool', 'key', 'Escape'])), game.report);
    await support.finish(game);
    await checkDrive(name, { log, hash, picture });
}
