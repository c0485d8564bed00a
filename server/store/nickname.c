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

Folded nickname_fold(const char *nickname)
{
    Folded folded = {""};
    for (size_t i = 0; i + 1 < sizeof folded.text && nickname[i]; i++)
        folded.text[i] = (char)tolower((unsigned char)nickname[i]);
    return folded;
}

static void make_guest(Identity *identity)
{
    snprintf(identity->player, sizeof identity->player, GUEST_PREFIX "%s",
             nickname_fold(nickname_shown(identity)).text);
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
    Folded folded = nickname_fold(identity->nickname);
    bool holds = can_be_held(identity->nickname);
    database_run(
        database,
        "INSERT INTO players (player, nickname, holds)"
        " VALUES ($1, $2, nullif($3, '')) ON CONFLICT (player)"
        " DO UPDATE SET nickname = excluded.nickname, holds = excluded.holds",
        VALUES(TEXT(identity->player), TEXT(identity->nickname), TEXT(holds ? folded.text : "")));
    database_run(database, "UPDATE runs SET nickname = $2 WHERE player = $1 AND nickname <> $2",
                 VALUES(TEXT(identity->player), TEXT(nickname_shown(identity))));
    if (holds) mark_guests(database, identity);
}

bool nickname_recall(Database *database, const char *key, char nickname[NICKNAME_MAX + 1])
{
    nickname[0] = '\0';
    if (!database_run(database, "SELECT nickname FROM players WHERE player = $1",
                      VALUES(TEXT(key))))
        return false;
    tables_read_text(database, 0, nickname, NICKNAME_MAX + 1);
    return true;
}

Identity nickname_claim(Database *database, const char *key, const char *wanted)
{
    Identity identity = {};
    tidy(identity.nickname, wanted);
    if (key[0]) {
        char kept[NICKNAME_MAX + 1];
        snprintf(identity.player, sizeof identity.player, "%s", key);
        identity.is_new = !nickname_recall(database, key, kept);
        if (!identity.nickname[0]) tidy(identity.nickname, kept);
        if (!identity.is_new && strcmp(identity.nickname, kept) == 0) return identity;
    }
    Folded folded = nickname_fold(identity.nickname);
    if (database_run(database, "SELECT 1 FROM players WHERE holds = $1 AND player <> $2",
                     VALUES(TEXT(folded.text), TEXT(key))))
        add_mark(&identity);

    if (key[0])
        keep(database, &identity);
    else
        make_guest(&identity);
    return identity;
}
