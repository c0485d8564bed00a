/* Every game's leaderboards as one JSON document. However often it is read, it asks the desk at
 * most once a second. The loop's thread only. */
#pragma once

#include "server/session/desk.h"

typedef struct ScoreFeed ScoreFeed;

/* nullptr if memory has run out. */
ScoreFeed *score_feed_create(Desk *desk);
void score_feed_destroy(ScoreFeed *feed);

/* As a Lobby's `read_scores`. */
bool score_feed_read(ScoreFeed *feed, const char **json);
