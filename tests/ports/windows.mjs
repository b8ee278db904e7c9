import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { CAR, FOLDER, KIT, KIT_WORDS, driveInWindow, kitOutput, pack } from './games.mjs';
import * as support from './support.mjs';

const { BUILD, ENVIRONMENT, SCRATCH, TUMBLE, run, until } = support;
const NAME = `tumble-${process.env.VERSION}-windows`;
const UNZIPPED = `${FOLDER}/${NAME}`;
// Debian's wine does not reserve the addresses that Windows needs, so a heap that is placed at random may lie on them.
const WINE = spawnSync('setarch', ['-R', 'true']).status === 0 ? ['setarch', '-R', 'wine'] : ['wine'];
export const TUMBLE_EXE = [...WINE, `${UNZIPPED}/tumble.exe`];

/** @param {string} path */
export const onDrive = (path) => `Z:${path.replaceAll('/', '\\')}`;

// One server lasts through all the tests, so that no program meets one that is shutting down.
export async function startWine() {
    Object.assign(ENVIRONMENT, { WINEPREFIX: `${SCRATCH}/wine`, WINEDEBUG: 'fixme-all', WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' });
    await run(['unzip', '-q', `${BUILD}/${NAME}.zip`], FOLDER);
    await run([...WINE, 'wineboot', '--init']);
    await run(['wineserver', '--wait']);
    await run(['wineserver', '--persistent']);
    await run([...WINE, 'wineboot']);
}

export async function stopWine() {
    if (!ENVIRONMENT.WINEPREFIX) return;
    await run(['wineserver', '--kill'], SCRATCH, null);
    await run(['wineserver', '--wait'], SCRATCH, null);
}

/**
 * Waits for a message box, and dismisses it.
 * @param {string} title
 * @param {string[]} words
 */
async function expectMessageBox(title, words) {
    const program = support.start(words, FOLDER);
    const find = async () => (await run(['xdotool', 'search', '--onlyvisible', '--name', `^${title}$`], SCRATCH, null)).out.split('\n')[0];
    const box = await until(async () => (await find()) || assert.equal(program.status, undefined, program.report()), program.report);
    const size = { width: 640, height: 300 };
    await until(() => support.countColors(support.middleOfDisplay(size)) > 10, () => 'the message box to be drawn');
    support.keepPicture(`error-from-${title}`, support.middleOfDisplay(size));
    await until(async () => program.status !== undefined || void (await run(['xdotool', 'windowfocus', box, 'key', 'Return'], SCRATCH, null)), program.report);
    await support.finish(program, 1);
}

export function windowsTests() {
    test('windows: the programs and DLLs need nothing that Windows lacks', async () => {
        const own = /^(advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|tumble|user32|version|winmm)\.dll$/i;
        for (const file of ['tumble.exe', 'tumble.dll', 'tumble_graphics.dll', 'libassimp-5.dll', '32-bit/tumble.dll', 'players/windows-player']) {
            const needed = (await run(['x86_64-w64-mingw32-objdump', '-p', `${UNZIPPED}/${file}`])).out.match(/(?<=DLL Name: )\S+/g);
            assert.deepEqual(needed.filter((name) => !own.test(name)), [], file);
        }
    });

    test('windows: tumble.exe drives the car to the native hash and picture', () =>
        driveInWindow('windows', [...TUMBLE_EXE, onDrive(CAR), '--record', onDrive(`${FOLDER}/windows.tumble`)], `${FOLDER}/windows.tumble`));

    test('windows: tumble.exe loads models, pictures, fonts and sounds', async () => {
        for (const runs of [1, 2]) assert.equal((await run([...TUMBLE_EXE, onDrive(KIT), '--', ...KIT_WORDS])).out, kitOutput(runs));
        fs.rmSync(`${FOLDER}/kit/game/saves/runs.dat`);
    });

    test('windows: the examples, the manual and the viewer are there', async () => {
        assert.match((await run([...TUMBLE_EXE, 'help', 'wheel'])).out, /In the manual/);
        await run([...TUMBLE_EXE, 'examples', 'car', '--copy', 'my\\new games'], FOLDER);
        await run([...TUMBLE_EXE, 'my\\new games\\car.bb', '--headless', '--frames', '30', '--record', 'short.tumble'], FOLDER);
        await run([...TUMBLE_EXE, 'replay', 'short.tumble', '--screenshot', 'viewer.png'], FOLDER);
        await run([TUMBLE, 'replay', 'short.tumble', '--screenshot', 'native.png'], FOLDER);
        assert.ok(support.difference(support.readPicture(`${FOLDER}/viewer.png`), support.readPicture(`${FOLDER}/native.png`)) < 0.03);
        await run([...TUMBLE_EXE, 'replay', 'short.tumble', '--gif', 'short.gif', '--frame', '25'], FOLDER);
        assert.equal(fs.readFileSync(`${FOLDER}/short.gif`, 'latin1').slice(0, 6), 'GIF89a');
    });

    test('windows: the editor opens', async () => {
        const look = () => support.middleOfDisplay({ width: 1280, height: 800 });
        await until(() => support.countColors(look()) === 1, () => 'an empty display');
        const editor = support.start([...TUMBLE_EXE, 'edit', 'scene.bb'], FOLDER);
        await until(() => (assert.equal(editor.status, undefined, editor.report()), support.countColors(look()) > 100), editor.report);
        support.keepPicture('windows-editor', look());
        await until(async () => editor.status !== undefined || void (await run([...WINE, 'taskkill', '/im', 'tumble.exe'], SCRATCH, null)), editor.report);
        await support.finish(editor);
    });

    test('windows: a file is replaced whole, and never by another name for one in use', async () => {
        fs.writeFileSync(`${FOLDER}/spared.bb`, 'f=WriteFile("Spared.TXT") : WriteString f,CommandLine() : CloseFile f\n');
        for (const word of ['first', 'second']) await run([...TUMBLE_EXE, 'spared.bb', '--', word], FOLDER);
        assert.match(fs.readFileSync(`${FOLDER}/Spared.TXT`, 'latin1'), /second$/);
        const refused = await run([...TUMBLE_EXE, 'spared.bb', '--record', onDrive(`${FOLDER}/kit/../SPARED.BB`)], FOLDER, 2);
        assert.match(refused.err, /this run also uses/);
        assert.deepEqual(fs.readdirSync(FOLDER).filter((name) => name.endsWith('.tumble-part')), []);
    });

    // `start` gives it a console of its own, as Explorer does for a dropped file.
    test('windows: with no console to read, an error is shown in a window', async () => {
        fs.writeFileSync(`${FOLDER}/wrong.bb`, 'Print Nothing(1)\n');
        await expectMessageBox('tumble.exe', [...WINE, 'start', '/wait', onDrive(`${UNZIPPED}/tumble.exe`), onDrive(`${FOLDER}/wrong.bb`)]);
        fs.copyFileSync(`${UNZIPPED}/players/windows-player`, `${FOLDER}/cut-short.exe`);
        await expectMessageBox('cut-short.exe', [...WINE, 'start', '/wait', 'cut-short.exe']);
    });

    test('windows: with no console, a game that prints and ends shows no error', async () => {
        fs.writeFileSync(`${FOLDER}/prints.bb`, 'Print 1 : DebugLog 2\n');
        await run([...WINE, 'start', '/wait', onDrive(await pack(`${FOLDER}/prints.bb`, 'windows', 'prints.exe'))]);
        await run([...WINE, 'start', '/wait', onDrive(`${UNZIPPED}/tumble.exe`), 'prints.bb'], FOLDER);
    });

    test('windows: a game that tumble.exe packs has its media, words and icon, and keeps its files', async () => {
        await run([...TUMBLE_EXE, 'pack', onDrive(KIT), '--windows', '-o', 'kit.exe', '--icon', 'kit\\art\\skin.png'], FOLDER);
        assert.ok(fs.readFileSync(`${FOLDER}/kit.exe`).includes(Buffer.alloc(4 * 256 * 256, Buffer.from([10, 40, 200, 255]))));
        assert.equal((await run([...WINE, `${FOLDER}/kit.exe`, ...KIT_WORDS])).out, kitOutput(1));
        // A new version, even from another machine, finds the same files.
        assert.equal((await run([...WINE, await pack(KIT, 'windows', 'kit.exe'), ...KIT_WORDS])).out, kitOutput(2));
    });

    test('windows: a packed car drives to the native hash and picture', async () =>
        driveInWindow('windows-packed', [...WINE, await pack(CAR, 'windows', 'car.exe'), '--tumble', '--record', 'packed.tumble'], `${FOLDER}/packed.tumble`));

    test('windows: C programs link with the import libraries', async () => {
        const compile = (processor, source, ...libraries) =>
            run([`${processor}-w64-mingw32-gcc-win32`, '-Iinclude', source, ...libraries, '-o', 'host.exe'], UNZIPPED);
        await compile('i686', 'examples/dialects/car.c', '-L32-bit', '-ltumble');
        assert.match((await run(['i686-w64-mingw32-objdump', '-p', 'host.exe'], UNZIPPED)).out, /\sCreatePhysicsWorld\n/);
        await compile('x86_64', 'examples/dialects/car.c', '-Llib', '-ltumble');
        assert.equal((await run([...WINE, 'host.exe'], UNZIPPED)).out, (await run([TUMBLE, 'examples/dialects/car.bb', '--headless'], UNZIPPED)).out);
        await compile('x86_64', `${process.cwd()}/tests/ports/host.c`, '-Llib', '-ltumble_graphics', '-ltumble');
        assert.equal((await run([...WINE, 'host.exe', '..\\kit\\art\\wall.obj'], UNZIPPED)).out, 'C8280A 1\n');
    });
}
