/* A clip as ANSI, and how closely that shows it. */
#pragma once

#include "common/base/buffer.h"
#include "tests/support/clips.h"

typedef struct {
    Buffer bytes;        /* every frame ends with FRAME_END, changed or not */
    double microseconds; /* of CPU for a frame */
} Stream;

/* Plays the stream in libvterm. Returns the PSNR in dB of the cells that hold no text. */
double stream_psnr(const Stream *stream, const Clip *clip);

void stream_free(Stream *stream);
