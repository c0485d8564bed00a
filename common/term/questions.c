#include "common/term/questions.h"

/* These cells are on the smallest screen that gets a picture, and outnumber QUESTIONS_MAX. */
enum { TAG_COLS = 16, TAG_ROWS = 6, TAG_TOP = 2 };

static int tag_col(uint64_t number)
{
    return 1 + (int)(number % TAG_COLS);
}

static int tag_row(uint64_t number)
{
    return TAG_TOP + (int)(number / TAG_COLS % TAG_ROWS);
}

void questions_ask(Questions *questions, Question question, Buffer *out)
{
    uint64_t number = questions->asked++;
    questions->open[number % QUESTIONS_MAX] = question;
    if (question.kind == QUESTION_SIZE)
        buffer_append_text(out, "\033[9999;9999H\033[6n");
    else
        buffer_printf(out, "\033[%d;%dH\033[6n", tag_row(number), tag_col(number));
}

int questions_settled_by(const Questions *questions, int col, int row)
{
    bool is_tag = col <= TAG_COLS && row < TAG_TOP + TAG_ROWS;
    for (uint64_t number = questions->settled; number < questions->asked; number++) {
        bool asks_size = questions->open[number % QUESTIONS_MAX].kind == QUESTION_SIZE;
        if (asks_size ? !is_tag : col == tag_col(number) && row == tag_row(number))
            return (int)(number - questions->settled) + 1;
    }
    /* A tiny screen keeps the cursor from its cell, and then only the order is left to go by. */
    return questions_open(questions) > 0;
}

Question questions_settle(Questions *questions)
{
    return questions->open[questions->settled++ % QUESTIONS_MAX];
}
