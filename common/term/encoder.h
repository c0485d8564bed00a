/* Turns canvases into ANSI. An Encoder remembers what one terminal shows and sends the changes that
 * do most for the picture within a byte budget. It does no I/O. One thread at a time.
 *
 * A frame assumes that autowrap is off, and nothing about the cursor or the pens, so other output
 * that prints nothing may stand between frames. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/isa.h"
#include "common/canvas/canvas.h"
#include "common/term/effort.h"
#include "common/term/encoder/model.h"
#include "common/term/savers.h"

#define FRAME_BEGIN "\033[?2026h"
#define FRAME_END "\033[?2026l"

enum { ENCODER_COLS_MAX = 1000, ENCODER_ROWS_MAX = 500 };

typedef struct Encoder Encoder;

/* Working memory that any number of encoders on one thread share. */
typedef struct EncoderScratch EncoderScratch;

typedef struct {
    int cols, rows; /* of the picture */
    int left, top;  /* cells between the screen's corner and the picture's, each below 10,000 */
    Look look;
    Savers savers; /* `shift` needs the screen beside the picture blank, in the default colours */
    /* Please the eye where the least error would not: keep muted colours from turning grey in 256
     * colours, and allow for terminals that draw glyphs inexactly or show half-drawn frames. */
    bool vivid;
    Isa isa;
} EncoderSetup;

typedef enum {
    ENCODE_CHANGED, /* one frame was appended, from FRAME_BEGIN to FRAME_END */
    ENCODE_WAITING, /* nothing was appended, but the same canvas again may bring more */
    ENCODE_SETTLED, /* nothing was appended: the picture is as good as it gets */
    ENCODE_NO_MEMORY,
} EncodeResult;

/* The new encoder knows nothing of the screen, so its first frame covers every cell. */
Encoder *encoder_create(const EncoderSetup *setup);
void encoder_destroy(Encoder *encoder);

EncoderScratch *encoder_scratch_create(void);
void encoder_scratch_destroy(EncoderScratch *scratch);

/* For the frames that follow; it may change at each. A new encoder has EFFORT_USUAL. */
void encoder_set_effort(Encoder *encoder, Effort effort);

/* Something else wrote on this row of the picture: the next frame covers all of it. */
void encoder_forget_row(Encoder *encoder, int row);

/* The canvas has the setup's size. `budget` is this frame's share of the rate, in bytes. A frame
 * may run over, and the following ones make up for it. Every frame brings text and vital pixels up
 * to date; if they need more than the rate allows, some calls bring no frame. */
EncodeResult encoder_encode(Encoder *encoder, EncoderScratch *scratch, const Canvas *canvas,
                            size_t budget, Buffer *out);

/* What the encoder believes that the terminal shows. It lasts as long as the encoder. */
const Model *encoder_model(const Encoder *encoder);
