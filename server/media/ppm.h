/* Reads binary PPM (P6) pictures that follow one another in a stream, as they arrive. A reader with
 * only its file set is ready. One thread at a time. */
#pragma once

#include <stdio.h>

#include "common/base/buffer.h"
#include "common/base/error.h"

enum { PPM_SIDE_MAX = 8192 };

typedef struct {
    FILE *file;
    long long count; /* pictures read so far */
    int width, height;
    Buffer rgb; /* the last picture, row by row, at three bytes a pixel whatever its maxval */
} PpmReader;

typedef enum { PPM_PICTURE, PPM_END, PPM_FAILED } PpmResult;

/* An error says which frame is wrong, from 1. */
PpmResult ppm_read(PpmReader *reader, Error *error);

/* Leaves the file open. */
void ppm_reader_free(PpmReader *reader);
