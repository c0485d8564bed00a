/* Plays a scene with nobody at the keys and draws its frames, on several threads if asked. Each
 * thread plays a copy of the scene of its own and draws every so-many-th frame, which gives the
 * same pictures because a scene's state follows from its setup and its steps alone. A scene
 * that draws in bands is played once instead, and the threads share each frame. */
#pragma once

#include "common/base/buffer.h"
#include "common/scenes/scene.h"

enum { FILM_THREADS_MAX = 32 };

typedef struct {
    int index; /* from 0 */
    Canvas canvas;
    Buffer bytes; /* empty at first, for what `develop` makes */
} FilmFrame;

typedef struct {
    const SceneType *scene;
    Seed seed;
    bool daily;
    int cols, rows;
    Look look;
    int fps, frames;
    int start_tick;
    int threads;
    int samples, bounces; /* for a scene that draws in bands */

    /* Optional: work on a frame, at the same time as on others. Fails only for want of memory. */
    bool (*develop)(void *owner, FilmFrame *frame);
    /* Gets the frames in order, one at a time, on any thread. A failure ends the film. */
    bool (*deliver)(void *owner, const FilmFrame *frame, Error *error);
    /* Optional: hears how many frames are done, with a fraction, from one thread at a time. */
    void (*report)(void *owner, double frames);
    void *owner;
} FilmSetup;

/* Returns when the last frame has been delivered. */
bool film_shoot(const FilmSetup *setup, Error *error);
