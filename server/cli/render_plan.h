/* What a `render` command line asks for, checked and with its defaults. The main thread only. */
#pragma once

#include "server/cli/command.h"
#include "server/cli/values.h"
#include "server/media/film.h"
#include "server/media/picture.h"
#include "server/media/recorder.h"

typedef enum {
    FORMAT_PPM = PICTURE_PPM,
    FORMAT_PNG = PICTURE_PNG,
    FORMAT_BMP = PICTURE_BMP,
    FORMAT_ANSI,
    FORMAT_CAST,
} RenderFormat;

typedef struct {
    RenderFormat format;
    FilmSetup film;       /* but for its hooks */
    RecorderSetup stream; /* but for its title */
    Size pixels;
    const char *path;  /* nullptr for standard output */
    bool is_numbered;  /* each frame has a file of its own */
    int passed_frames; /* asked for, but left out because the format holds one picture */
    bool is_random;    /* the seed */
} RenderPlan;

extern const Option RENDER_OPTIONS[];

/* A failure is STATUS_USAGE. */
bool render_plan_read(const Arguments *arguments, RenderPlan *plan, Error *error);

/* The file for frame `index` of a numbered plan. */
void render_plan_path(const RenderPlan *plan, int index, char *path, size_t capacity);

static inline bool render_plan_is_stream(const RenderPlan *plan)
{
    return plan->format >= FORMAT_ANSI;
}
