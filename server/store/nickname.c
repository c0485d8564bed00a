#include "server/store/nickname.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

enum { MARK = '?' };

/* Drops outer and repeated spaces, which would make two names look the same. */
static void tidy(char nickname[NICKNAME_MAX + 1], const char *wanted)
{
    size_t length = 0;
    for (size_t i = 0; i < NICKNAME_MAX && wanted[i]; i++) {
        char letter = text_is_printable((unsigned char)wanted[i]) ? wanted[i] : MARK;
        if (letter != ' ' || (length && nickname[length - 1] != ' ')) nickname[length++] = letter;
    }
    if (length && nickname[length - 1] == ' ') length--;
    nickname[length] = '\0';
}

static void add_mark(Identity *identity)
{
    size_t length = strlen(identity->nickname);
    length = MIN(length, (size_t)NICKNAME_MAX - 1);
    identity->nickname[length] = MARK;
    identity->nickname[length + 1] = '\0';
}

static bool can_be_held(const char *nickname)
{
    size_t length = strlen(nickname);
    return length && nickname[length - 1] != MARK && strcasecmp(nickname, ANONYMOUS) != 0;
}

static void make_guest(Identity *identity)
{
    char player[sizeof identity->player] = "";
    snprintf(player, sizeof player, GUEST_PREFIX "%s", nickname_shown(identity));
    for (size_t i = 0; i < sizeof player; i++)
        identity->player[i] = (char)tolower((unsigned char)player[i]);
}

/* Guests who used the name before it was held keep their runs, with the mark. */
static void mark_guests(Database *database, const Identity *holder)
{
    Identity before = *holder, after = *holder;
    add_mark(&after);
    make_guest(&before);
    make_guest(&after);
    database_run(database, "UPDATE runs SET player = $2, nickname = $3 WHERE player = $1",
                 VALUES(TEXT(before.player), TEXT(after.player), TEXT(after.nickname)));
}

static void keep(Database *database, const Identity *identity)
{
    bool holds = can_be_held(identity->nickname);
    database_run(database,
                 "INSERT INTO players (player, nickname, holds)"
                 " VALUES ($1, $2, CASE WHEN $3 = 1 THEN lower($2) END) ON CONFLICT (player)"
                 " DO UPDATE SET nickname = excluded.nickname, holds = excluded.holds",
                 VALUES(TEXT(identity->player), TEXT(identity->nickname), NUMBER(holds)));
    database_run(database, "UPDATE runs SET nickname = $2 WHERE player = $1 AND nickname <> $2",
                 VALUES(TEXT(identity->player), TEXT(nickname_shown(identity))));
    if (holds) mark_guests(database, identity);
}

void nickname_recall(Database *database, const char *key, char nickname[NICKNAME_MAX + 1])
{
    nickname[0] = '\0';
    if (database_run(database, "SELECT nickname FROM players WHERE player = $1", VALUES(TEXT(key))))
        tables_read_text(database, 0, nickname, NICKNAME_MAX + 1);
}

Identity nickname_claim(Database *database, const char *key, const char *wanted)
{
    Identity identity = {0};
    tidy(identity.nickname, wanted);
    if (key[0] && !identity.nickname[0]) nickname_recall(database, key, identity.nickname);
    if (database_run(database, "SELECT 1 FROM players WHERE holds = lower($1) AND player <> $2",
                     VALUES(TEXT(identity.nickname), TEXT(key))))
        add_mark(&identity);

    if (key[0]) {
        snprintf(identity.player, sizeof identity.player, "%s", key);
        keep(database, &identity);
    } else {
        make_guest(&identity);
    }
    return identity;
}
