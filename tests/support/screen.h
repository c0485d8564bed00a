/* An independent terminal (libvterm) for tests to read the product's output with. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Screen Screen;

/* A pen is 0xRRGGBB, SCREEN_INDEXED plus a palette index, or SCREEN_DEFAULT. */
enum { SCREEN_INDEXED = 1 << 24, SCREEN_DEFAULT = 1 << 25 };

typedef struct {
    uint32_t code; /* a blank is ' ' */
    uint32_t fg, bg;
    bool bold, reverse;
} ScreenCell;

typedef struct {
    bool alternate, cursor_visible, mouse;
    int scrolled_lines; /* off the top */
} ScreenModes;

Screen *screen_create(int cols, int rows);
void screen_destroy(Screen *screen);
void screen_resize(Screen *screen, int cols, int rows);
void screen_feed(Screen *screen, const void *bytes, size_t count);

/* Takes the terminal's answers to queries. Returns their size. */
size_t screen_answers(Screen *screen, char *bytes, size_t capacity);

ScreenCell screen_cell(const Screen *screen, int col, int row);
ScreenModes screen_modes(const Screen *screen);
