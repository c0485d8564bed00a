#include "common/term/keys.h"

#include "common/base/numbers.h"

enum { SHIFT = 1, ALT = 2, CONTROL = 4, COMMAND = 8 | 16 | 32, CAPS_LOCK = 64 };
enum { MOUSE_ALT = 8, MOUSE_CONTROL = 16, MOUSE_MOVED = 32, MOUSE_WHEEL = 64, MOUSE_EXTRA = 128 };
enum { MODIFY_OTHER_KEYS = 27, SURROGATE_FIRST = 0xD800, PRIVATE_USE_LAST = 0xF8FF };
enum { KITTY_F13 = 57376, KITTY_F35 = 57398, KITTY_KEYPAD = 57399 };

/* By the last byte, after CSI or SS3. */
static const uint32_t LETTER_KEYS[128] = {
    ['A'] = KEY_UP,       ['B'] = KEY_DOWN,     ['C'] = KEY_RIGHT,    ['D'] = KEY_LEFT,
    ['a'] = KEY_UP,       ['b'] = KEY_DOWN,     ['c'] = KEY_RIGHT,    ['d'] = KEY_LEFT,
    ['H'] = KEY_HOME,     ['F'] = KEY_END,      ['Z'] = KEY_TAB,      ['P'] = KEY_FUNCTION,
    ['Q'] = KEY_FUNCTION, ['R'] = KEY_FUNCTION, ['S'] = KEY_FUNCTION,
};

/* By the number in CSI n ~. */
static const uint32_t NUMBER_KEYS[] = {
    0, KEY_HOME, KEY_INSERT, KEY_DELETE, KEY_END, KEY_PAGE_UP, KEY_PAGE_DOWN, KEY_HOME, KEY_END,
};
enum { FUNCTION_FIRST = 11, FUNCTION_LAST = 34 };

/* From KITTY_KEYPAD on. */
static const uint32_t KITTY_KEYPAD_KEYS[] = {
    '0',      '1',         '2',           '3',      '4',      '5',        '6',
    '7',      '8',         '9',           '.',      '/',      '*',        '-',
    '+',      '\r',        '=',           ',',      KEY_LEFT, KEY_RIGHT,  KEY_UP,
    KEY_DOWN, KEY_PAGE_UP, KEY_PAGE_DOWN, KEY_HOME, KEY_END,  KEY_INSERT, KEY_DELETE,
};

InputEvent keys_from_character(uint32_t code)
{
    if (code == '\b') return (InputEvent){.key = KEY_BACKSPACE};
    if (code >= ' ' || code == KEY_TAB || code == KEY_ENTER || code == KEY_ESCAPE)
        return (InputEvent){.key = code};
    return (InputEvent){.key = code + (code <= 26 ? 'a' - 1 : '@'), .control = true};
}

static bool decode_mouse(const Token *token, InputEvent *event)
{
    int bits = token->params[0][0], button = bits & 3;
    *event = (InputEvent){
        .key = KEY_MOUSE_LEFT + button,
        .control = bits & MOUSE_CONTROL,
        .alt = bits & MOUSE_ALT,
        .col = MAX(token->params[1][0] - 1, 0),
        .row = MAX(token->params[2][0] - 1, 0),
    };
    if (token->count != 3 || bits >= MOUSE_EXTRA) return false;
    if (bits & MOUSE_WHEEL) {
        event->key = button ? KEY_WHEEL_DOWN : KEY_WHEEL_UP;
        return button < 2 && token->code != 'm';
    }
    if (bits & MOUSE_MOVED) {
        event->action = INPUT_MOVE;
    } else if (token->code == 'm' || event->key == KEY_MOUSE_NONE) {
        event->action = INPUT_RELEASE;
        /* The old encoding does not say which button came up. */
        if (event->key == KEY_MOUSE_NONE) event->key = KEY_MOUSE_LEFT;
    } else {
        event->will_release = true;
    }
    return true;
}

static uint32_t key_of_code(int code)
{
    if (code >= KITTY_F13 && code <= KITTY_F35) return KEY_FUNCTION;
    if (code >= KITTY_KEYPAD && code < KITTY_KEYPAD + (int)COUNT_OF(KITTY_KEYPAD_KEYS))
        return KITTY_KEYPAD_KEYS[code - KITTY_KEYPAD];
    /* The rest of the private area is Shift and its like, which do nothing alone. */
    if ((code >= SURROGATE_FIRST && code <= PRIVATE_USE_LAST) || code >= KEY_UP) return 0;
    InputEvent plain = keys_from_character((uint32_t)code);
    return plain.control ? 0 : plain.key;
}

/* CSI key : shifted : on a US layout ; modifiers : action ; text u */
static uint32_t kitty_key(const Token *token, int modifiers)
{
    int key = token->params[0][0], shifted = token->params[0][1], on_us = token->params[0][2];
    int text = token->params[2][0];
    if (modifiers & CONTROL) return key_of_code(key > 0x7F && on_us ? on_us : key);
    if (text) return key_of_code(text);
    if (key >= 'a' && key <= 'z' && !(modifiers & SHIFT) != !(modifiers & CAPS_LOCK))
        return (uint32_t)key - 'a' + 'A';
    return key_of_code(modifiers & SHIFT && shifted ? shifted : key);
}

static uint32_t numbered_key(const Token *token)
{
    int number = token->params[0][0];
    if (number == MODIFY_OTHER_KEYS) return key_of_code(token->params[2][0]);
    if (number < (int)COUNT_OF(NUMBER_KEYS)) return NUMBER_KEYS[number];
    return number >= FUNCTION_FIRST && number <= FUNCTION_LAST ? KEY_FUNCTION : 0;
}

static uint32_t sequence_key(const Token *token, int modifiers)
{
    uint32_t last = token->code;
    if (token->prefix) return token->prefix == '[' && last >= 'A' && last <= 'E' ? KEY_FUNCTION : 0;
    if (token->kind == TOKEN_SS3) {
        /* The keypad in its application mode. */
        if (last == 'M' || (last >= 'j' && last <= 'y')) return last - '@';
        return LETTER_KEYS[last];
    }
    if (last == 'u') return kitty_key(token, modifiers);
    if (last == '~' || last == '$' || last == '^' || last == '@') return numbered_key(token);
    return token->params[0][0] <= 1 || token->count == 1 ? LETTER_KEYS[last] : 0;
}

static void match_release_to_press(Keys *keys, uint32_t unshifted, InputEvent *event)
{
    for (int i = 0; i < KEYS_HELD_MAX; i++) {
        if (keys->held[i].unshifted != unshifted) continue;
        if (event->action == INPUT_RELEASE) event->key = keys->held[i].key;
        if (event->action != INPUT_REPEAT) keys->held[i].unshifted = 0;
    }
    if (event->action != INPUT_PRESS) return;
    unsigned slot = keys->presses++ % KEYS_HELD_MAX;
    keys->held[slot].unshifted = unshifted;
    keys->held[slot].key = event->key;
}

static bool decode_sequence(Keys *keys, const Token *token, InputEvent *event)
{
    /* Old terminals send an arrow's modifiers as its only parameter. */
    bool modifiers_first = token->count == 1 && LETTER_KEYS[token->code];
    int modifiers = MAX(token->params[modifiers_first ? 0 : 1][0] - 1, 0);
    int action = token->params[1][1];
    *event = (InputEvent){
        .key = sequence_key(token, modifiers),
        .action = action == 2   ? INPUT_REPEAT
                  : action == 3 ? INPUT_RELEASE
                                : INPUT_PRESS,
        .control = modifiers & CONTROL,
        .alt = modifiers & ALT,
    };
    event->will_release = keys->releases && event->action != INPUT_RELEASE;
    if (!event->key || (modifiers & COMMAND && event->action != INPUT_RELEASE)) return false;
    if (token->code == 'u' && token->params[0][0])
        match_release_to_press(keys, (uint32_t)token->params[0][0], event);
    return true;
}

bool keys_decode(Keys *keys, const Token *token, InputEvent *event)
{
    switch (token->kind) {
    case TOKEN_CHARACTER:
    case TOKEN_ALT:
        *event = keys_from_character(token->code);
        event->alt = token->kind == TOKEN_ALT;
        return true;
    case TOKEN_MOUSE:
        return decode_mouse(token, event);
    case TOKEN_CSI:
    case TOKEN_SS3:
        if (token->prefix == '<' && (token->code == 'M' || token->code == 'm'))
            return decode_mouse(token, event);
        return decode_sequence(keys, token, event);
    default:
        return false;
    }
}
