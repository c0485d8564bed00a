/* Any bytes as PPM frames, which are then scaled as `encode` does. */
#include <stdlib.h>

#include "server/media/ppm.h"
#include "server/media/scaler.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    PpmReader reader = {.file = fmemopen((void *)bytes, count, "rb")};
    if (!reader.file) return 0;
    Scaler scaler = {};
    Canvas canvas = {};
    Error error = {""};
    PpmResult result;
    while ((result = ppm_read(&reader, &error)) == PPM_PICTURE) {
        if (reader.rgb.size != (size_t)3 * reader.width * reader.height) abort();
        if (!canvas_begin(&canvas, 1 + (int)(count % 5), 1 + (int)(count % 3), (Look){}) ||
            !scaler_paint(&scaler, reader.rgb.bytes, reader.width, reader.height, &canvas))
            abort();
        for (int i = 0; i < canvas.width * canvas.height; i++)
            if (canvas.pixels[i] > COLOR_BITS) abort();
    }
    if (result == PPM_FAILED && !error.message[0]) abort();
    canvas_free(&canvas);
    scaler_free(&scaler);
    ppm_reader_free(&reader);
    fclose(reader.file);
    return 0;
}
