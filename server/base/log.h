/* The one way to log: a line on standard error for each event. Bytes that are not printable ASCII
 * are escaped, and a flood of lines with one format is summarised. Any thread; it never blocks. */
#pragma once

typedef enum { LOG_LEVEL_ERROR, LOG_LEVEL_WARNING, LOG_LEVEL_INFO } LogLevel;

/* Until log_start, and after log_stop, lines are dropped, which keeps the screen of `play` clean.
 * log_stop writes out what is queued, but waits only half a second for a reader that is stuck. */
void log_start(void);
void log_stop(void);

/* `format` must be a literal: it also names the kind of event. */
[[gnu::format(printf, 2, 3)]]
void log_event(LogLevel level, const char *format, ...);
