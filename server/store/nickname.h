/* Who may use which nickname. The first signed-in player to save under a nickname holds it, in any
 * letter case, until they take another. Anyone else who uses it is shown with a mark: "ada?".
 * Nobody holds ANONYMOUS or a nickname that ends in the mark. For use inside a transaction. */
#pragma once

#include "server/store/tables.h"

#define ANONYMOUS "anon"

/* Whose a run is. */
typedef struct {
    char player[STORE_KEY_MAX + 1];
    char nickname[NICKNAME_MAX + 1]; /* empty if none was ever given */
    bool is_new;                     /* a key that the store had not met */
} Identity;

/* In ASCII's lower case, which a database's lower() of a value need not give. A longer text is cut
 * to one letter more than a nickname, so it equals none. */
typedef struct {
    char text[NICKNAME_MAX + 2];
} Folded;

Folded nickname_fold(const char *nickname);

/* The nickname kept for a key, or an empty one. Returns whether the key is known. */
bool nickname_recall(Database *database, const char *key, char nickname[NICKNAME_MAX + 1]);

/* Settles the name for a run, and keeps it if there is a key. With `wanted` empty, a signed-in
 * player goes by the nickname that is kept. */
Identity nickname_claim(Database *database, const char *key, const char *wanted);

static inline const char *nickname_shown(const Identity *identity)
{
    return identity->nickname[0] ? identity->nickname : ANONYMOUS;
}
