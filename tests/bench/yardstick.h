/* The unit in which speed targets are stated, so that they hold on any machine: the CPU time that
 * libchafa takes for one 120x40 frame of the flight clip, with blocks at medium effort. */
#pragma once

/* Measures it, which takes about a second. */
double yardstick_seconds(void);
