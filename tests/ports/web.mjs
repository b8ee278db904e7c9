import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { CAR, CAR_SIZE, FOLDER, KIT, KIT_WORDS, checkDrive, kitOutput, pack, steadyPicture } from './games.mjs';
import * as support from './support.mjs';

const { ENVIRONMENT, PATIENCE, TUMBLE, run, until, untilPrinted } = support;
/** @type {import('playwright-core').BrowserContext} */
let browser;

export async function startBrowser() {
    const executablePath = (await run(['sh', '-c', 'command -v chromium'])).out.trim();
    // It draws in software, so the pictures do not depend on the machine.
    const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking', '--disable-component-update'];
    const env = { ...ENVIRONMENT, DISPLAY: '' };
    browser = await chromium.launchPersistentContext(`${support.SCRATCH}/browser`, { executablePath, args, env, viewport: CAR_SIZE, hasTouch: true, timeout: PATIENCE });
    browser.setDefaultTimeout(PATIENCE);
}

export const stopBrowser = () => browser?.close();

/**
 * The page's console stands for the program's streams. Asking for anything but the page itself is an error.
 * @param {string} address
 * @param {() => void} [prepare] runs in the page before its own scripts
 */
async function open(address, prepare) {
    for (const earlier of browser.pages().slice(1)) await earlier.close();
    const page = await browser.newPage();
    const tab = { page, out: '', err: '', status: undefined, report: () => `${address}\nstatus: ${tab.status}\nconsole:\n${tab.out}\nerrors:\n${tab.err}` };
    const fail = (reason) => Object.assign(tab, { status: reason });
    page.on('console', (message) => (tab[message.type() === 'log' ? 'out' : 'err'] += `${message.text()}\n`));
    page.on('pageerror', (error) => fail(error.stack)).on('crash', () => fail('crashed'));
    page.on('request', (request) => request.isNavigationRequest() || /^(data|blob):/.test(request.url()) || fail(`it asked for ${request.url()}`));
    if (prepare) await page.addInitScript(prepare);
    await page.goto(address);
    return tab;
}

/** @param {Awaited<ReturnType<typeof open>>} tab */
async function finish(tab, status = '0') {
    await until(async () => (tab.status ??= await tab.page.evaluate(() => document.body.dataset.status)), tab.report);
    assert.equal(tab.status, status, tab.report());
    assert.doesNotMatch(tab.err, /GL_INVALID|WebGL: INVALID/);
    return tab;
}

/** @param {string} file */
const addressOf = (file) => pathToFileURL(file).href;
/** @param {import('playwright-core').Page} page */
const pictureOf = async (page) => PNG.sync.read(await page.screenshot());

/** @param {string} source */
async function packSource(source, name = 'small.html') {
    fs.writeFileSync(`${FOLDER}/small.bb`, source);
    return addressOf(await pack(`${FOLDER}/small.bb`, 'web', name));
}

/** @param {string} log */
export async function verifyInPage(log) {
    await run([TUMBLE, 'replay', log, '--web', `${FOLDER}/report.html`]);
    return finish(await open(`${addressOf(`${FOLDER}/report.html`)}#--verify`));
}

// Headless Chromium has neither a pad nor loudspeakers, so the page is given the one, and listened to in place of the other.
function plugInDevices() {
    window.pad = { id: 'pad', index: 0, connected: true, mapping: 'standard', timestamp: 1, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
    navigator.getGamepads = () => [window.pad];
    const create = AudioContext.prototype.createScriptProcessor;
    AudioContext.prototype.createScriptProcessor = function (...settings) {
        const node = create.apply(this, settings);
        const listen = (event) => (window.isLoud ||= event.outputBuffer.getChannelData(0).some((sample) => sample > 0.3));
        queueMicrotask(() => node.addEventListener('audioprocess', listen));
        return node;
    };
}

export function webTests() {
    test('web: a packed car drives to the native hash and picture', async () => {
        const file = await pack(CAR, 'web', 'car.html');
        assert.ok(gzipSync(fs.readFileSync(file)).length < 3e6);
        const tab = await open(`${addressOf(file)}#--record&web.tumble`);
        await untilPrinted(tab, /ready/);
        await tab.page.keyboard.down('ArrowUp');
        const [, hash] = await untilPrinted(tab, /hash (\w+)\n/);
        await tab.page.keyboard.up('ArrowUp');
        const picture = await steadyPicture(() => pictureOf(tab.page));
        await tab.page.keyboard.press('Escape');
        await finish(tab);
        const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.page.click('text=Save web.tumble')]);
        await download.saveAs(`${FOLDER}/web.tumble`);
        await checkDrive('web', { log: `${FOLDER}/web.tumble`, hash, picture });
    });

    test('web: a packed game has its media and words, and keeps its files, from a file and from a plain host', async (context) => {
        const file = await pack(KIT, 'web', 'kit.html');
        const host = http.createServer((_, response) => response.setHeader('Content-Type', 'text/html').end(fs.readFileSync(file)));
        context.after(() => host.close().closeAllConnections());
        await new Promise((resolve) => host.listen(0, '127.0.0.1', resolve));
        for (const address of [addressOf(file), `http://127.0.0.1:${host.address().port}/`])
            for (const runs of [1, 2]) assert.equal((await finish(await open(`${address}?${KIT_WORDS.join('&')}`))).out, kitOutput(runs));
    });

    test('web: the mouse, touch, a pad and sound work, in 2D', async () => {
        const tab = await open(await packSource(`Graphics 320,200,0,2 : Color 255,128,0 : Rect 0,0,160,200 : JoyType() : Print "ready"
            For i=1 To 2 : WaitMouse : Print MouseX()+","+MouseY() : Next
            beep=LoadSound("kit/art/beep.wav") : LoopSound beep : PlaySound beep
            Repeat : Until JoyDown(1) And JoyX()>0.9 : Print "pad"
            WaitKey`), plugInDevices);
        await untilPrinted(tab, /ready/);
        await until(async () => {
            const { data } = await pictureOf(tab.page);
            return data.readUInt32BE(4 * (200 * 640 + 310)) === 0xff8000ff && data.readUInt32BE(4 * (200 * 640 + 330)) === 0xff;
        }, tab.report);
        await tab.page.mouse.click(201, 301);
        await untilPrinted(tab, /^100,150$/m);
        await tab.page.touchscreen.tap(601, 101);
        await untilPrinted(tab, /^300,50$/m);
        await until(() => tab.page.evaluate(() => window.isLoud), tab.report);
        // SDL takes a stick's first reading for its resting place, so it is moved to and fro.
        const push = () => Object.assign(window.pad, { timestamp: window.pad.timestamp + 1, axes: [1 - window.pad.axes[0], 0, 0, 0] }).buttons.fill({ pressed: true, value: 1 }, 0, 1);
        await until(async () => /^pad$/m.test(tab.out) || void (await tab.page.evaluate(push)), tab.report);
    });

    test('web: an endless loop leaves the tab alive, and what it saved is kept', async () => {
        const address = await packSource('If FileType("kept") Then Print "kept" : End\nCloseFile WriteFile("kept") : Print "looping"\nRepeat : n=n+1 : Forever', 'loop.html');
        const tab = await open(address);
        await untilPrinted(tab, /looping/);
        const storedNames = async () => {
            const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
            const database = await answer(indexedDB.open(`Tumble ${document.getElementById('bundle').dataset.storage}`));
            return answer(database.transaction('files').objectStore('files').getAllKeys());
        };
        await until(async () => (await tab.page.evaluate(storedNames)).some((name) => name.endsWith('/kept')), tab.report);
        assert.equal((await finish(await open(address))).out, 'kept\n');
    });

    test('web: names, titles and errors stay text', async () => {
        const markup = '"><img src=x onerror=alert(1)>&amp;<!--';
        const named = await finish(await open(await packSource('x=1', `${markup}.html`)));
        assert.equal(await named.page.title(), markup);
        const text = '</title></script><img src=x>';
        const tab = await open(await packSource(`Graphics 400,300,0,2 : AppTitle "${text}" : Flip : Print "ready" : WaitKey : RuntimeError "${text}"`));
        await untilPrinted(tab, /ready/);
        assert.equal(await tab.page.title(), text);
        await tab.page.keyboard.press('a');
        await finish(tab, '1');
        assert.ok((await tab.page.textContent('#message')).includes(text));
        assert.equal(await tab.page.locator('img').count(), 0);
    });

    test('web: a log opens in the viewer, which takes keys', async () => {
        await run([TUMBLE, CAR, '--headless', '--frames', '60', '--keys', '200:1-60', '--record', 'viewed.tumble']);
        await run([TUMBLE, 'replay', 'viewed.tumble', '--web', `${FOLDER}/viewed.html`]);
        const tab = await open(`${addressOf(`${FOLDER}/viewed.html`)}#--frame&30`);
        const showsFrame = (frame) => until(async () => (assert.equal(tab.status, undefined, tab.report()), (await tab.page.title()).includes(`frame ${frame}`)), tab.report);
        await showsFrame(30);
        await tab.page.keyboard.press('End');
        await showsFrame(60);
        const picture = await pictureOf(tab.page);
        support.keepPicture('web-viewer', picture);
        assert.ok(support.countColors(picture) > 100);
    });
}
