// One process runs all the tests in turn. They share a display, a wine prefix and a browser, which are theirs alone.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, before, describe, test } from 'node:test';
import { logs, prepareGames } from './games.mjs';
import { linuxTests } from './linux.mjs';
import { TUMBLE, cleanUp, run, startDisplay } from './support.mjs';
import { startBrowser, stopBrowser, verifyInPage, webTests } from './web.mjs';
import { TUMBLE_EXE, onDrive, startWine, stopWine, windowsTests } from './windows.mjs';

function goldenLogs() {
    const version = fs.readFileSync('tests/portable/golden.txt', 'utf8').match(/\d+/)[0];
    const folder = `${process.cwd()}/tests/unit/replay/fixtures`;
    return fs.readdirSync(folder).filter((name) => name.endsWith(`-simulation${version}.tumble`)).map((name) => `${folder}/${name}`);
}

describe('the ports', () => {
    before(async () => {
        prepareGames();
        await startDisplay();
        await startWine();
        await startBrowser();
    });
    after(async () => {
        await stopBrowser();
        await stopWine();
        await cleanUp();
    });
    linuxTests();
    windowsTests();
    webTests();

    test('the log from each, and the golden ones, verify on all', async () => {
        assert.ok(goldenLogs().length > 0);
        for (const log of [...logs, ...goldenLogs()]) {
            const verdict = (await run([TUMBLE, 'replay', log, '--verify'])).out;
            assert.match(verdict, /\d/);
            assert.equal((await run([...TUMBLE_EXE, 'replay', onDrive(log), '--verify'])).out, verdict);
            assert.equal((await verifyInPage(log)).out, verdict);
        }
    });
});
