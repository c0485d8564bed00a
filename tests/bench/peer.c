#include "tests/bench/peer.h"

#include <chafa.h>

#include "common/term/encoder.h"
#include "tests/bench/cpu_time.h"

/* Chafa matches glyphs on 8x8 pixels. */
enum { PEER_CELL_SIDE = 8 };

static ChafaCanvas *peer_create(const Clip *clip, ColorDepth colors)
{
    ChafaSymbolMap *symbols = chafa_symbol_map_new();
    chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_BLOCK);
    chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_SPACE);
    ChafaCanvasConfig *config = chafa_canvas_config_new();
    chafa_set_n_threads(1);
    chafa_canvas_config_set_geometry(config, clip->cols, clip->rows);
    chafa_canvas_config_set_symbol_map(config, symbols);
    chafa_canvas_config_set_canvas_mode(config, colors == COLORS_TRUE
                                                    ? CHAFA_CANVAS_MODE_TRUECOLOR
                                                    : CHAFA_CANVAS_MODE_INDEXED_240);
    chafa_canvas_config_set_work_factor(config, 0.5f);
    chafa_canvas_config_set_preprocessing_enabled(config, FALSE);
    chafa_canvas_config_set_optimizations(config, CHAFA_OPTIMIZATION_ALL);
    ChafaCanvas *canvas = chafa_canvas_new(config);
    chafa_canvas_config_unref(config);
    chafa_symbol_map_unref(symbols);
    return canvas;
}

static void enlarge(const Canvas *frame, guint8 *rgb)
{
    for (int y = 0; y < frame->rows * PEER_CELL_SIDE; y++)
        for (int x = 0; x < frame->cols * PEER_CELL_SIDE; x++) {
            Color color = frame->pixels[y * CELL_HEIGHT / PEER_CELL_SIDE * frame->width +
                                        x * CELL_WIDTH / PEER_CELL_SIDE];
            *rgb++ = (guint8)color_red(color);
            *rgb++ = (guint8)color_green(color);
            *rgb++ = (guint8)color_blue(color);
        }
}

Stream peer_encode(const Clip *clip, ColorDepth colors)
{
    ChafaCanvas *canvas = peer_create(clip, colors);
    int width = clip->cols * PEER_CELL_SIDE, height = clip->rows * PEER_CELL_SIDE;
    guint8 *rgb = g_malloc((gsize)width * height * 3);
    Stream stream = {};
    for (int i = 0; i < clip->count; i++) {
        enlarge(&clip->frames[i], rgb);
        double start = cpu_microseconds();
        chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGB8, rgb, width, height, 3 * width);
        GString *text = chafa_canvas_print(canvas, nullptr);
        stream.microseconds += (cpu_microseconds() - start) / clip->count;
        g_string_replace(text, "\n", "\r\n", 0);
        buffer_printf(&stream.bytes, "\033[H%s" FRAME_END, text->str);
        g_string_free(text, TRUE);
    }
    g_free(rgb);
    chafa_canvas_unref(canvas);
    return stream;
}
