/* How much of a picture a display can show. The encoder obeys it; a scene may suit its art to it.
 */
#pragma once

typedef enum { COLORS_NONE, COLORS_16, COLORS_256, COLORS_TRUE, COLORS_COUNT } ColorDepth;

typedef enum {
    GLYPHS_ASCII,
    GLYPHS_HALF,     /* 1x2 dots a cell */
    GLYPHS_BLOCKS,   /* 2x2, and cuts at quarter heights */
    GLYPHS_SEXTANTS, /* 2x3 */
    GLYPHS_OCTANTS,  /* 2x4 */
    GLYPHS_COUNT,
} GlyphSet;

typedef struct {
    ColorDepth colors;
    GlyphSet glyphs;
} Look;

/* As users write them. Each list ends with nullptr. */
extern const char *const COLOR_DEPTH_NAMES[COLORS_COUNT + 1];
extern const char *const GLYPH_SET_NAMES[GLYPHS_COUNT + 1];
