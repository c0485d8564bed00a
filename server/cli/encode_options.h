/* The options that `encode` and `render` share: how an ANSI stream is made. The main thread only.
 */
#pragma once

#include "server/cli/command.h"
#include "server/media/recorder.h"

/* Rows for a command's table. */
#define GLYPHS_OPTION                                                                              \
    .name = "glyphs", .choices = GLYPH_SET_NAMES, .help = "the characters to draw with",           \
    .fallback = "blocks"
#define COLORS_OPTION                                                                              \
    .name = "colors", .choices = COLOR_DEPTH_NAMES, .help = "the colours to draw with",            \
    .fallback = "true"
#define RATE_OPTION                                                                                \
    .name = "rate", .value = "KBIT",                                                               \
    .help = "a ceiling on ANSI output, in 1000 bits a second (default: 5 bytes a cell a frame)"
#define FPS_OPTION .name = "fps", .value = "N", .help = "frames a second", .fallback = "30"

/* Reads --size, --glyphs, --colors, --rate and --fps. Without --size, the size stays as it is. */
bool encode_options_read(const Arguments *arguments, RecorderSetup *setup, Error *error);
