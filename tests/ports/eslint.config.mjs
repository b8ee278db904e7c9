// Paths are from the repository's root, where make runs ESLint.
import js from '@eslint/js';
import globals from 'globals';

const emscripten = Object.fromEntries(['Asyncify', 'GLctx', 'LibraryManager', 'Module', 'createPlayer', 'mergeInto'].map((name) => [name, 'readonly']));

export default [
    js.configs.recommended,
    { files: ['commands/install/ports/*.js'], languageOptions: { sourceType: 'script', globals: { ...globals.browser, ...emscripten } } },
    { files: ['commands/install/vscode/*.js'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
    // The tests hand some of their functions to the browser.
    { files: ['tests/**/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
