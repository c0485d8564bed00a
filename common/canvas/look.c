#include "common/canvas/look.h"

const char *const COLOR_DEPTH_NAMES[COLORS_COUNT + 1] = {"none", "16", "256", "true"};
const char *const GLYPH_SET_NAMES[GLYPHS_COUNT + 1] = {"ascii", "half", "blocks", "sextants",
                                                       "octants"};
