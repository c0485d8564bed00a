/* The loop's side of what one visitor watches: which scene is on, what has happened since the last
 * frame, and the job that makes the next one. It knows no transport. The loop's thread only. */
#pragma once

#include "server/base/bucket.h"
#include "server/net/transport.h"
#include "server/session/booking.h"
#include "server/session/frame.h"
#include "server/session/venue.h"

typedef struct {
    Venue *venue;
    DoorKind door;
    uint64_t origin;
    Party *party;
    bool unattended; /* the visitor has no keys, so games play themselves */
    DeskClient *desk;

    Booking current, opening, next; /* `opening` is with the worker */
    Bucket new_worlds;
    Mail mail;
    Frame frame;
    bool busy; /* a worker has the frame */
} Show;

typedef enum { SHOW_GOES_ON, SHOW_LEFT, SHOW_NO_MEMORY } ShowOutcome;

/* Takes over the desk client. Even after a failure, show_free is due. */
bool show_init(Show *show, Venue *venue, const Visit *visit, DeskClient *desk,
               void (*done)(Job *job));

/* Ends the scene, whose last requests still reach the desk. Not while busy; no job may follow. */
void show_close(Show *show);
void show_free(Show *show);

/* Asks for a scene. The current one goes on until its world is there. */
void show_book(Show *show, const StageWishes *wishes, bool proven);

/* The visitor is proven. Not while busy. */
void show_confirm(Show *show);

/* Input past what a job can take is dropped. */
void show_post_input(Show *show, const InputEvent *event, uint64_t now);
void show_post_reply(Show *show, Reply *reply);

/* The scene that the next job would run, or nullptr while the first one's world is in the making.
 */
const SceneType *show_scene(const Show *show);

/* Whether something waits for a job. */
bool show_has_news(const Show *show);

/* Hands the frame to a worker. The show fills in the order's scene. */
void show_start(Show *show, FrameOrder order, Urgency urgency);

/* Takes the frame back, and acts on what the scene and the visitor asked for. */
ShowOutcome show_finish(Show *show);
