/* A canvas's pixels as a picture file. Its text is left out: no letter fits in 2x4 pixels. Any
 * thread. */
#pragma once

#include "common/base/buffer.h"
#include "common/canvas/canvas.h"

typedef enum { PICTURE_PPM, PICTURE_PNG, PICTURE_BMP } PictureFormat;

/* Appends the file for the top left `width` by `height` pixels. Uses the canvas's scratch. */
bool picture_append(Buffer *out, PictureFormat format, Canvas *canvas, int width, int height);
