/* The clock that benchmarks time with. */
#pragma once

/* The CPU time that the calling thread has used. */
double cpu_microseconds(void);
