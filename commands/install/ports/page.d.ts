// What Emscripten gives page.js and page-library.js.

interface PlayerFile {
    id: number;
    mode: number;
    usedBytes: number;
    timestamp: number;
    contents: Record<string, PlayerFile>; // of a folder
}

interface PlayerFiles {
    chdir(path: string): void;
    isDir(mode: number): boolean;
    lookupPath(path: string): { node: PlayerFile };
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
}

interface Player {
    FS: PlayerFiles;
    page: Turns & { end(status: number): void };
    [setting: string]: unknown;
}

declare function createPlayer(player: Player): Promise<Player>;

declare const Module: Player;
declare const LibraryManager: { library: object };
declare function mergeInto(library: object, functions: object): void;
declare const Asyncify: { handleSleep(wait: (resume: () => void) => void): void };
declare const GLctx: WebGL2RenderingContext;
