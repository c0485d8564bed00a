/* The URLs that name a store, and how to show one without its secrets. Any thread. */
#pragma once

#include <stddef.h>

#include "common/base/error.h"

#define SQLITE_SCHEME "sqlite:"

bool url_is_postgres(const char *url);

/* Whether one stands anywhere in the text, in any letter case, so that no message may quote it. */
bool url_is_within(const char *text);

/* Whether libpq takes it, and would find the password where its writer meant. The error quotes
 * nothing. */
bool url_check_postgres(const char *url, Error *error);

/* Copies a checked URL, or as much as fits, with "***" for each password. */
void url_conceal(const char *url, char *shown, size_t capacity);
