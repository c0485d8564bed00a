/* The encoder that ours is measured against: libchafa, on one thread. */
#pragma once

#include "tests/bench/stream.h"

/* In blocks, with true colour or 256 colours. */
Stream peer_encode(const Clip *clip, ColorDepth colors);
