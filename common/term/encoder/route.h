/* Chooses the order in which a frame's cells are searched and drawn. */
#pragma once

#include "common/term/encoder/frame.h"
#include "common/term/savers.h"

/* Makes the shortlist, and sets the frame's route, which until then is the one that would have
 * suited the last picture. Returns the one that would suit this picture. */
Route route_shortlist(Frame *frame, float price, Savers savers, Isa isa);
