/* Writes canvases as an ANSI stream, bare or as an asciinema cast (version 2). The stream clears
 * the screen, holds one begin and end pair for every canvas, and leaves the terminal fit for use
 * below the last picture. One thread at a time. */
#pragma once

#include "common/canvas/canvas.h"
#include "server/media/output.h"

/* The least share of a rate that leaves a frame room for more than its framing. */
enum { RECORDER_FRAME_BYTES_MIN = 64 };

typedef struct Recorder Recorder;

typedef struct {
    int cols, rows;
    Look look;
    bool vivid; /* as for the encoder */
    int fps;
    int rate_kbit;          /* a ceiling on the ANSI bytes; 0 suits it to the size */
    int frames;             /* 0 if unknown. With no rate, a lone frame gets all that it can use */
    const char *cast_title; /* UTF-8; nullptr for bare ANSI */
} RecorderSetup;

/* Borrows the output and the title. Bare ANSI goes to a terminal at the pace of `fps`. */
Recorder *recorder_create(const RecorderSetup *setup, Output *output, Error *error);
void recorder_destroy(Recorder *recorder);

/* The canvas has the setup's size. */
bool recorder_write(Recorder *recorder, const Canvas *canvas, Error *error);

/* Ends the stream. One with no frames stays empty. */
bool recorder_finish(Recorder *recorder, Error *error);
