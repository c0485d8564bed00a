/* The cursor reports that a terminal owes. Before each query the cursor goes to a cell of its own
 * near the top left corner, so the answer says which query it belongs to: a lost answer shifts
 * nothing. The top row is left out, as F3 with Shift or Ctrl reads like a report from there.
 * A zeroed Questions is ready. One thread. */
#pragma once

#include "common/base/buffer.h"

enum { QUESTIONS_MAX = 64 };

typedef enum {
    QUESTION_MARK,
    QUESTION_SIZE,  /* asked from the far corner instead */
    QUESTION_ROUND, /* ends a round of the probe */
    QUESTION_LAST,  /* ends the visit */
} QuestionKind;

typedef struct {
    QuestionKind kind;
    uint32_t mark;
} Question;

typedef struct {
    uint64_t asked, settled;
    Question open[QUESTIONS_MAX];
} Questions;

static inline int questions_open(const Questions *questions)
{
    return (int)(questions->asked - questions->settled);
}

/* There must be room. */
void questions_ask(Questions *questions, Question question, Buffer *out);

/* How many of the open questions a report from this cell settles: the one that it answers, and the
 * older ones, whose answers were lost. */
int questions_settled_by(const Questions *questions, int col, int row);

/* Takes the oldest open question. */
Question questions_settle(Questions *questions);
