#include "server/media/picture.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <uv.h>

/* Trying every filter and longer matches takes several times as long, for a tenth of the size. */
enum { CHANNELS = 3, PNG_LEVEL = 2, PNG_FILTER_UP = 2 };

/* stb's own deflate is slower than drawing the picture. stb frees the result. */
static unsigned char *deflate_rows(const unsigned char *rows, int size, int *packed_size, int level)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    size_t bound = libdeflate_zlib_compress_bound(compressor, (size_t)size);
    unsigned char *packed = compressor ? malloc(bound) : nullptr;
    if (packed)
        *packed_size = (int)libdeflate_zlib_compress(compressor, rows, (size_t)size, packed, bound);
    libdeflate_free_compressor(compressor);
    return packed;
}

#define STBIW_ZLIB_COMPRESS deflate_rows
#define STBIW_CRC32(bytes, count) libdeflate_crc32(0, bytes, (size_t)(count))
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

static void tune_png(void)
{
    stbi_write_png_compression_level = PNG_LEVEL;
    stbi_write_force_png_filter = PNG_FILTER_UP;
}

static void pack_rgb(const Canvas *canvas, int width, int height, uint8_t *restrict rgb)
{
    for (int y = 0; y < height; y++) {
        const Color *row = canvas->pixels + (size_t)y * canvas->width;
        for (int x = 0; x < width; x++, rgb += CHANNELS) {
            rgb[0] = (uint8_t)color_red(row[x]);
            rgb[1] = (uint8_t)color_green(row[x]);
            rgb[2] = (uint8_t)color_blue(row[x]);
        }
    }
}

static void append(void *out, void *bytes, int count)
{
    buffer_append(out, bytes, (size_t)count);
}

bool picture_append(Buffer *out, PictureFormat format, Canvas *canvas, int width, int height)
{
    size_t size = (size_t)width * height * CHANNELS;
    if (format == PICTURE_PPM) buffer_printf(out, "P6\n%d %d\n255\n", width, height);
    uint8_t *rgb = format == PICTURE_PPM ? buffer_reserve(out, size) : canvas_scratch(canvas, size);
    if (!rgb) return false;
    pack_rgb(canvas, width, height, rgb);
    if (format == PICTURE_PPM) {
        out->size += size;
        return true;
    }
    static uv_once_t tuned = UV_ONCE_INIT;
    uv_once(&tuned, tune_png);
    int written = format == PICTURE_PNG
                      ? stbi_write_png_to_func(append, out, width, height, CHANNELS, rgb, 0)
                      : stbi_write_bmp_to_func(append, out, width, height, CHANNELS, rgb);
    return written && !out->failed;
}
