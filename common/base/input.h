/* What a visitor did: the input parser makes these and scenes take them. */
#pragma once

#include <stdint.h>

/* A key is the Unicode code point that it types, or one of these. */
enum {
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 0x1B,
    KEY_BACKSPACE = 0x7F,
    KEY_UP = 0x110000,
    KEY_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_INSERT,
    KEY_DELETE,
    KEY_FUNCTION, /* any of F1 and the rest */
    KEY_MOUSE_LEFT,
    KEY_MOUSE_MIDDLE,
    KEY_MOUSE_RIGHT,
    KEY_MOUSE_NONE, /* movement with no button down */
    KEY_WHEEL_UP,
    KEY_WHEEL_DOWN,
};

/* A terminal that reports no releases sends a held key as many presses. */
typedef enum { INPUT_PRESS, INPUT_REPEAT, INPUT_RELEASE, INPUT_MOVE } InputAction;

typedef struct {
    uint32_t key;
    InputAction action;
    bool control, alt; /* Ctrl-C is 'c' with `control` */
    bool will_release; /* a release will follow this press */
    int col, row;      /* the mouse's cell, from 0 */
    int age_ticks;     /* how far the frame that the visitor saw was behind the scene */
} InputEvent;

static inline bool input_is_mouse(const InputEvent *event)
{
    return event->key >= KEY_MOUSE_LEFT;
}

/* Whether a key went down or repeated, with neither Ctrl nor Alt. */
static inline bool input_is_plain_key(const InputEvent *event)
{
    return !input_is_mouse(event) && event->action != INPUT_RELEASE && !event->control &&
           !event->alt;
}

/* A letter in lower case, so that Caps Lock changes no command. Other keys stay as they are. */
static inline uint32_t input_lower(uint32_t key)
{
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

/* 1 for a key that means more, such as nearer or faster, -1 for one that means less, else 0. */
static inline int input_more(uint32_t key)
{
    return (key == '+' || key == '=' || key == KEY_PAGE_UP) -
           (key == '-' || key == '_' || key == KEY_PAGE_DOWN);
}

/* The arrow that a key stands for, with WASD in either case. Other keys stay as they are. */
static inline uint32_t input_arrow(uint32_t key)
{
    switch (input_lower(key)) {
    case 'w':
        return KEY_UP;
    case 'a':
        return KEY_LEFT;
    case 's':
        return KEY_DOWN;
    case 'd':
        return KEY_RIGHT;
    default:
        return key;
    }
}
