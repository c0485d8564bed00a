/* The hot loops of both views of a local map. They paint on a sheet, whose rows are padded to whole
 * vectors. Positions on it are pixels, and those on the map are tiles. One thread to a sheet. */
#pragma once

#include "common/base/isa.h"
#include "common/canvas/canvas.h"
#include "common/render/local/scenery.h"

enum { SHEET_PADDING = 16, UNSEEN_COLOR = 0x06070E };

typedef struct {
    const Scenery *scenery;
    Color *pixels;
    int width, height, stride;
    int squeeze; /* the canvas's rows to one of these */
    /* For few inks, where grain is only noise: grounds and masonry are flat, and light is white. */
    bool is_poster;
    Color fog;
} Sheet;

static inline int sheet_stride(const Canvas *canvas)
{
    return (canvas->width + SHEET_PADDING - 1) / SHEET_PADDING * SHEET_PADDING;
}

/* An upright run of texture in each column, as arrays with an entry for each. `u` and `v` are
 * where the texture is at row 0, and change by their steps with each row. */
typedef struct {
    float *top, *bottom, *depth;
    float *u, *v, *u_step, *v_step, *footprint;
    float *red, *green, *blue;
    int32_t *texture;
} Spans;

/* From above, a texture looks the same every few pixels, so it is filtered once for a frame. Each
 * of the ground's has `side` rows of SWATCH_STRIDE pixels, which repeat at `side`. */
enum { SWATCH_SIDE_MAX = 32, SWATCH_STRIDE = SWATCH_SIDE_MAX + SHEET_PADDING };

typedef struct {
    int side;
    uint32_t pixels[SWATCH_SIDE_MAX][GROUND_TEXTURES][SWATCH_STRIDE];
} Swatches;

/* One row of the ground, or of the ceiling. */
typedef struct {
    int row, left, right;
    float x, y, x_step, y_step; /* from column 0 */
    float footprint;            /* tiles that a pixel covers */
    float depth;
    float drift; /* of the ripples */
    Light light;
    bool is_ceiling;
    const Spans *walls;       /* optional: what they will cover is skipped */
    const Swatches *swatches; /* optional */
} GroundRow;

typedef struct {
    float horizon, focal;
    float sun_x, sun_y;
    const float *turns;    /* for each column, from the sun to the right: 0 up to 1 */
    const float *shortens; /* for each column, 1 over the length of its ray */
} SkyView;

/* A rectangle of a texture, stretched over a rectangle of the sheet. */
typedef struct {
    float left, top, width, height;
    float u, v, u_span, v_span;
    Texture texture;
    Light light;
    bool shines;
    float depth, opacity;
    /* Optional, for each column: past `hidden_beyond`, it shows only above `hidden_from`. */
    const float *hidden_beyond, *hidden_from;
} Patch;

/* A square that is dimmed by how well its corners are seen. */
typedef struct {
    int left, top, side;
    int sights[4]; /* row by row */
} Veil;

typedef struct {
    void (*ground)(const Sheet *sheet, const GroundRow *row);
    /* For the view whose first row that is. The caller sets `side`. */
    void (*swatches)(const Sheet *sheet, const GroundRow *first, Swatches *swatches);
    void (*sky)(const Sheet *sheet, const SkyView *view);
    void (*spans)(const Sheet *sheet, const Spans *spans);
    void (*patch)(const Sheet *sheet, const Patch *patch);
    void (*veil)(const Sheet *sheet, const Veil *veil);
    /* Copies the sheet to a canvas as wide, in inks that suit its look. */
    void (*print)(const Sheet *sheet, Canvas *canvas);
} Brushes;

extern KERNEL_DECLARE(const Brushes, brushes);

static inline Brushes brushes_for(Isa isa)
{
    return KERNEL_SELECT(brushes, isa);
}
