#include "common/scenes/scores/card.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/canvas/typeset.h"

enum {
    BOARD_COLS = 3 + NICKNAME_MAX + 6,
    BOARD_GUTTER = 3,
    MARGIN_COLS = 2,
    LARGE_SCORE_COLS = 28,
    LARGE_FROM_ROWS = 36,
};

typedef struct {
    int cols, rows;
    int score_size; /* 0 for plain text */
    int boards, board_rows;
    int air; /* blank rows between the parts */
} Layout;

void card_add(Card *card, Color color, const char *format, ...)
{
    CardLine *line = &card->lines[card->line_count++];
    line->color = color;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
}

static int score_rows(int size)
{
    return size == 2 ? 2 * CARD_DIGIT_ROWS : size ? CARD_DIGIT_ROWS : 1;
}

static Layout lay_out(const Card *card, const Canvas *canvas, int room)
{
    Layout layout = {.rows = card->line_count};
    for (int i = 0; i < card->line_count; i++)
        layout.cols = MAX(layout.cols, (int)strlen(card->lines[i].text));
    int spare = room - layout.rows, width = canvas->cols - 2 * MARGIN_COLS;
    if (card->unit) {
        if (card->draw_large && !typeset_suits(canvas->look) && spare >= 6 &&
            width >= LARGE_SCORE_COLS)
            layout.score_size =
                canvas->rows >= LARGE_FROM_ROWS && width >= 3 * LARGE_SCORE_COLS ? 2 : 1;
        layout.cols = MAX(layout.cols, LARGE_SCORE_COLS * layout.score_size);
        layout.rows += score_rows(layout.score_size);
    }

    int parts = 2 + card->has_footer;
    spare = room - layout.rows;
    if (card->standings && card->standings->all_time.count && width >= BOARD_COLS && spare > 2) {
        layout.boards = width >= 2 * BOARD_COLS + BOARD_GUTTER ? 2 : 1;
        int fit = spare - 1 - (spare > parts + 4 ? parts + 1 : 0);
        layout.board_rows = MIN(MIN(card->standings->all_time.count, card->board_rows_max), fit);
        layout.cols = MAX(layout.cols, layout.boards * (BOARD_COLS + BOARD_GUTTER) - BOARD_GUTTER);
        layout.rows += 1 + layout.board_rows;
        parts += card->line_count > 0;
    }
    layout.air = room - layout.rows >= parts && (card->unit || layout.boards || card->is_airy);
    layout.rows += layout.air * parts;
    layout.cols = MIN(layout.cols + 2 * MARGIN_COLS, canvas->cols);
    return layout;
}

static void draw_board(Canvas *canvas, int col, int row, int rows, const char *heading,
                       const Board *board, const char *own)
{
    LabelStyle style = {.fg = LABEL_ACCENT, .bg = LABEL_PANEL};
    label_print(canvas, col + 3, row, style, "%s", heading);
    style.fg = LABEL_DIM;
    if (!board->count) label_print(canvas, col + 3, row + 1, style, "nobody yet");
    for (int i = 0; i < MIN(board->count, rows); i++) {
        /* The visitor's own row takes the last place if it would be out of sight. */
        int place = i;
        for (int lower = rows; i == rows - 1 && lower < board->count; lower++)
            if (strcmp(board->rows[lower].nickname, own) == 0) place = lower;
        const BoardRow *entry = &board->rows[place];
        style.fg = strcmp(entry->nickname, own) == 0 ? LABEL_ACCENT : LABEL_DIM;
        label_print(canvas, col, row + 1 + i, style, "%2d %-*s%6u", place + 1, NICKNAME_MAX,
                    entry->nickname, entry->score);
    }
}

static void draw_boards(const Card *card, Canvas *canvas, const Layout *layout, int middle, int row)
{
    const Standings *standings = card->standings;
    int col = middle - (layout->boards * (BOARD_COLS + BOARD_GUTTER) - BOARD_GUTTER) / 2;
    draw_board(canvas, col, row, layout->board_rows, "TODAY", &standings->today,
               standings->nickname);
    if (layout->boards == 2)
        draw_board(canvas, col + BOARD_COLS + BOARD_GUTTER, row, layout->board_rows, "ALL TIME",
                   &standings->all_time, standings->nickname);
}

/* Pixels where the large digits go, and text, which is always exact, elsewhere. */
static void draw_heading(const Card *card, Canvas *canvas, int left, int row, const Layout *layout)
{
    int middle = left + layout->cols / 2, rows = score_rows(layout->score_size);
    if (!layout->score_size) {
        label_print(canvas, middle, row,
                    (LabelStyle){card->score_color, LABEL_PANEL, ALIGN_CENTER, 0}, "%u%s",
                    card->score, card->unit);
        return;
    }
    label_erase(canvas, left, row, layout->cols, rows);
    draw_fill_rect(canvas, left * CELL_WIDTH, row * CELL_HEIGHT, layout->cols * CELL_WIDTH,
                   rows * CELL_HEIGHT, LABEL_PANEL | COLOR_VITAL);
    card->draw_large(canvas, middle, row, layout->score_size, card->score, card->score_color);
}

void card_draw(const Card *card, Canvas *canvas, int top, int bottom)
{
    Layout layout = lay_out(card, canvas, bottom - top);
    if (!card->line_count && !layout.boards) return;
    int left =
        MAX((canvas->cols - layout.cols) / 2, MIN(card->clear_cols, canvas->cols - layout.cols));
    int middle = left + layout.cols / 2, row = top + MAX(bottom - top - layout.rows, 0) / 3;
    label_panel(canvas, left, row, layout.cols, layout.rows, LABEL_PANEL);
    row += layout.air;
    if (card->unit) {
        draw_heading(card, canvas, left, row, &layout);
        row += score_rows(layout.score_size);
    }
    int body = card->line_count - card->has_footer;
    for (int i = 0; i <= card->line_count; i++) {
        if (i == body && layout.boards) {
            row += body ? layout.air : 0;
            draw_boards(card, canvas, &layout, middle, row);
            row += 1 + layout.board_rows;
        }
        if (i == card->line_count) break;
        if (i == body) row += layout.air;
        label_print(canvas, middle, row++,
                    (LabelStyle){card->lines[i].color, LABEL_PANEL, ALIGN_CENTER, 0}, "%s",
                    card->lines[i].text);
    }
}
