#include "tests/bench/stream.h"

#include <math.h>
#include <string.h>

#include "common/term/encoder.h"
#include "tests/support/viewing.h"

double stream_psnr(const Stream *stream, const Clip *clip)
{
    Screen *screen = screen_create(clip->cols, clip->rows);
    screen_feed(screen, "\033[?7l", 5);
    const uint8_t *at = stream->bytes.bytes, *end = at + stream->bytes.size;
    double error = 0;
    for (int i = 0; i < clip->count; i++) {
        const uint8_t *next = memmem(at, (size_t)(end - at), FRAME_END, strlen(FRAME_END));
        next += strlen(FRAME_END);
        screen_feed(screen, at, (size_t)(next - at));
        at = next;
        error += viewing_error(screen, &clip->frames[i]) / clip->count;
    }
    screen_destroy(screen);
    return 10 * log10(255.0 * 255.0 / error);
}

void stream_free(Stream *stream)
{
    buffer_free(&stream->bytes);
}
