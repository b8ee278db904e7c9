import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { CAR, FOLDER, KIT, KIT_WORDS, driveInWindow, kitOutput, pack } from './games.mjs';
import { SCRATCH, run } from './support.mjs';

export function linuxTests() {
    test('linux: a packed car needs only the C library, and drives to the native hash and picture', async () => {
        const car = await pack(CAR, 'linux', 'car');
        const needed = (await run(['readelf', '--dynamic', car])).out.match(/(?<=Shared library: \[)[a-z0-9A-Z]+/g);
        assert.deepEqual(needed.filter((name) => !['libc', 'libm', 'ld'].includes(name)), []);
        await driveInWindow('linux', [car, '--tumble', '--record', 'linux.tumble'], `${FOLDER}/linux.tumble`);
    });

    test('linux: a packed game has its media and words, and keeps its files', async () => {
        const kit = await pack(KIT, 'linux', 'kit-game', '--icon', `${FOLDER}/kit/art/skin.png`);
        for (const runs of [1, 2]) assert.equal((await run([kit, ...KIT_WORDS])).out, kitOutput(runs));
        fs.truncateSync(kit, fs.statSync(kit).size - 1);
        assert.match((await run([kit], SCRATCH, 1)).err, /damaged or cut short/);
    });
}
