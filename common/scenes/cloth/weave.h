/* Paints a sheet and its rod. */
#pragma once

#include "common/canvas/pen.h"
#include "common/scenes/cloth/fabric.h"

/* With a pen whose units are the fabric's. The seed picks the dyes. */
void weave_draw(Pen *pen, const Fabric *fabric, uint64_t seed);
