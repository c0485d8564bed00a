#include "common/term/paste.h"

#include "common/term/patience.h"

enum {
    RUN_CHANGES_MAX = 17, /* a nickname and Enter, sent at once by a client that edits lines */
    RUN_GAP_US = 5000,    /* reads closer than this carry one run */
    BURST_TAIL_US = 150000,
    BRACKET_US = 1000000, /* the wait for a closing bracket */
};

enum { CTRL_C = 3, BRACKET_OPEN = 200, BRACKET_CLOSE = 201 };

void paste_flush(Paste *paste)
{
    for (int i = 0; i < paste->held_count; i++)
        paste->keys.take(paste->keys.owner, &(Token){.code = paste->held[i]});
    paste->held_count = 0;
}

void paste_end_run(Paste *paste)
{
    paste_flush(paste);
    paste->run_length = paste->run_changes = 0;
}

static void hold(Paste *paste, uint32_t code, uint64_t now)
{
    if (now - paste->run_at > RUN_GAP_US) paste_end_run(paste);
    paste->run_at = now;
    paste->run_changes += code != paste->last || !paste->run_length;
    paste->last = code;
    if (++paste->run_length <= PASTE_RUN_MAX && paste->run_changes <= RUN_CHANGES_MAX) {
        paste->held[paste->held_count++] = code;
        return;
    }
    paste->held_count = 0;
    paste_end_run(paste);
    paste->swallow_until = now + BURST_TAIL_US;
}

void paste_take(Paste *paste, const Token *token, uint64_t now)
{
    int number = token->kind == TOKEN_CSI && token->code == '~' ? token->params[0][0] : 0;
    bool is_text = token->kind == TOKEN_CHARACTER && token->code != CTRL_C;
    bool swallowing = now < paste->swallow_until;
    paste->bracketed &= swallowing;

    if (number == BRACKET_OPEN || number == BRACKET_CLOSE) {
        paste_end_run(paste);
        paste->bracketed = number == BRACKET_OPEN;
        paste->swallow_until = paste->bracketed ? now + BRACKET_US : 0;
    } else if (swallowing && is_text) {
        uint64_t limit = paste->bracketed ? BRACKET_US : BURST_TAIL_US;
        paste->swallow_until = patience_extend(paste->swallow_until, limit, now);
    } else if (is_text) {
        hold(paste, token->code, now);
    } else if (!paste->bracketed || token->kind == TOKEN_CHARACTER) {
        paste_end_run(paste);
        paste->keys.take(paste->keys.owner, token);
    }
}
