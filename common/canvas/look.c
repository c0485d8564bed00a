#include "common/canvas/look.h"

const char *const COLOR_DEPTH_NAMES[COLORS_COUNT] = {"none", "16", "256", "true"};
const char *const GLYPH_SET_NAMES[GLYPHS_COUNT] = {"ascii", "half", "blocks", "sextants",
                                                   "octants"};
