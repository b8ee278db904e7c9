#include "core/desktop/key_script.h"

#include "core/desktop/keys.h"

// -1 unless there are digits that make a number below INT32_MAX.
static int32_t read_number(const char **text) {
    int64_t number = -1;
    while (**text == ' ')
        ++*text;
    for (; **text >= '0' && **text <= '9' && number < INT32_MAX; ++*text)
        number = (number < 0 ? 0 : number * 10) + (**text - '0');
    while (**text == ' ')
        ++*text;
    return number < INT32_MAX ? (int32_t)number : -1;
}

static bool skip(const char **text, char mark) {
    bool is_there = **text == mark;
    *text += is_there;
    return is_there;
}

static bool comes_before(ScriptedKey a, ScriptedKey b) {
    return a.frame < b.frame || (a.frame == b.frame && !a.is_down && b.is_down);
}

static bool insert(KeyScript *script, ScriptedKey step) {
    if (!ARRAY_PUSH(&script->steps, step))
        return false;
    ScriptedKey *steps = script->steps.items;
    for (int32_t i = script->steps.count - 1; i > 0 && comes_before(step, steps[i - 1]); i--) {
        steps[i] = steps[i - 1];
        steps[i - 1] = step;
    }
    return true;
}

KeyScriptStatus key_script_read(KeyScript *script, const char *text, const char **fault) {
    while (*text) {
        *fault = text;
        int32_t scancode = read_number(&text);
        int32_t first = skip(&text, ':') ? read_number(&text) : -1;
        int32_t last = skip(&text, '-') ? read_number(&text) : first;
        if (scancode < 1 || scancode >= INPUT_BUTTON_COUNT || first < 0 || last < first || (*text && !skip(&text, ',')))
            return KEY_SCRIPT_MALFORMED;
        if (!insert(script, (ScriptedKey){first, scancode, true}) ||
            !insert(script, (ScriptedKey){last > first ? last : first + 1, scancode, false}))
            return KEY_SCRIPT_NO_MEMORY;
    }
    return KEY_SCRIPT_READ;
}

void key_script_free(KeyScript *script) {
    ARRAY_FREE(&script->steps);
    *script = (KeyScript){0};
}

void key_script_play(KeyScript *script, int64_t frame, void (*emit)(InputEvent event)) {
    while (script->next < script->steps.count && script->steps.items[script->next].frame <= frame) {
        ScriptedKey step = script->steps.items[script->next++];
        int32_t *holds = script->holds;
        holds[step.scancode] += step.is_down ? 1 : -1;
        emit((InputEvent){INPUT_KEY, step.scancode, holds[step.scancode] > 0});
        int32_t character = keys_character(step.scancode, holds[KEY_LEFT_SHIFT] || holds[KEY_RIGHT_SHIFT]);
        if (step.is_down && character)
            emit((InputEvent){INPUT_CHARACTER, 0, character});
    }
}

int32_t key_script_next_press(const KeyScript *script) {
    for (int32_t i = script->next; i < script->steps.count; i++)
        if (script->steps.items[i].is_down)
            return script->steps.items[i].frame;
    return -1;
}
