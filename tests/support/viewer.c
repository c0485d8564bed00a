#include "tests/support/viewer.h"

#include <stdlib.h>
#include <string.h>

Viewer viewer_open(EncoderSetup setup, int margin)
{
    static const char NO_AUTOWRAP[] = "\033[?7l";
    Viewer viewer = {
        .setup = setup,
        .encoder = encoder_create(&setup),
        .scratch = encoder_scratch_create(),
        .screen = screen_create(setup.left + setup.cols + margin, setup.top + setup.rows + margin)};
    if (!viewer.encoder || !viewer.scratch) abort();
    screen_feed(viewer.screen, NO_AUTOWRAP, strlen(NO_AUTOWRAP));
    return viewer;
}

void viewer_close(Viewer *viewer)
{
    encoder_destroy(viewer->encoder);
    encoder_scratch_destroy(viewer->scratch);
    screen_destroy(viewer->screen);
    buffer_free(&viewer->frame);
}

EncodeResult viewer_show(Viewer *viewer, const Canvas *canvas, size_t budget)
{
    viewer->frame.size = 0;
    EncodeResult result =
        encoder_encode(viewer->encoder, viewer->scratch, canvas, budget, &viewer->frame);
    if (result == ENCODE_NO_MEMORY || (result == ENCODE_CHANGED) != (viewer->frame.size > 0))
        abort();
    screen_feed(viewer->screen, viewer->frame.bytes, viewer->frame.size);
    return result;
}

int viewer_settle(Viewer *viewer, const Canvas *canvas, size_t budget, int calls_max)
{
    for (int calls = 1; calls <= calls_max; calls++)
        if (viewer_show(viewer, canvas, budget) == ENCODE_SETTLED) return calls;
    return -1;
}
