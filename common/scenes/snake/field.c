#include "common/scenes/snake/field.h"

#include "common/base/numbers.h"
#include "common/canvas/pen.h"
#include "common/canvas/typeset.h"

enum {
    ROUND_FROM_PIXELS = 6, /* a smaller square is painted whole */
    BAND_MOVES = 5,        /* the skin keeps the colour that it had as the head passed */
    SKINS = 8,
    EYE = 0x000000,
};

typedef struct {
    Color outside, wall, grass[2], apple, leaf, gold, dead, skins[SKINS];
} Paints;

/* A channel below 100 is a digit less to send with each move. */
static const Paints RICH = {
    .outside = 0x0B0F17,
    .wall = 0x4A7A6E,
    .grass = {0x08302C, 0x093833},
    .apple = 0xFF4D5E,
    .leaf = 0x5FD75F,
    .gold = 0xFFD23F,
    .dead = 0x7C8698,
    .skins = {0x30DC5F, 0x48E648, 0x63F030, 0x48E648, 0x30DC5F, 0x18CD63, 0x09B963, 0x18CD63}};
/* For 16 colours. The encoder shows these without dither. */
static const Paints PLAIN = {
    .wall = 0x0000CD,
    .apple = 0xFF0000,
    .leaf = 0x00CD00,
    .gold = 0xFFFF00,
    .dead = 0xFFFFFF,
    .skins = {0x00CD00, 0x00CD00, 0x00CD00, 0x00CDCD, 0x00CD00, 0x00CD00, 0x00CD00, 0x00CDCD}};
static const Paints LETTERS = {.wall = TYPESET_INK(0x8080FF, '#'),
                               .apple = TYPESET_INK(0xFF4000, '@'),
                               .gold = TYPESET_INK(0xFFFF00, '$'),
                               .dead = TYPESET_INK(0xB0B0B0, 'x'),
                               .skins = {TYPESET_INK(0x40FF00, 'o')}};

typedef struct {
    Pen pen; /* its unit is a square */
    const Serpent *serpent;
    const Paints *paints;
    int side, left, top; /* in pixels */
} Field;

/* Where a field of `length` pixels starts in `room`: centred, or else around `focus`. */
static int start_of(int length, int room, int focus, int margin, int step)
{
    int start = (room - length) / 2;
    if (length > room) start = CLAMP(room / 2 - focus, room - length - margin, margin);
    return start & -step;
}

static void lay_out(Field *field, const Canvas *canvas)
{
    int step = field->paints == &LETTERS ? CELL_HEIGHT : DOT_HEIGHT, head = field->serpent->head;
    int room = canvas->height - 2 * CELL_HEIGHT;
    int fit = MIN((canvas->width - 2 * CELL_WIDTH) / FIELD_COLS, (room - step) / FIELD_ROWS);
    int side = field->side = MAX(fit & -step, step);
    field->left = start_of(FIELD_COLS * side, canvas->width, head % FIELD_COLS * side, CELL_WIDTH,
                           CELL_WIDTH);
    field->top = CELL_HEIGHT + start_of(FIELD_ROWS * side, room, head / FIELD_COLS * side, step,
                                        side % CELL_HEIGHT ? step : CELL_HEIGHT);
}

static void draw_ground(Field *field)
{
    Pen *pen = &field->pen;
    float across = (float)CELL_WIDTH / field->side;
    float down = field->paints == &LETTERS ? 2 * across : across;
    pen->style.fill = field->paints->wall;
    pen_fill_rect(pen, -across, -down, FIELD_COLS + 2 * across, FIELD_ROWS + 2 * down);
    pen->style.fill = field->paints->grass[0];
    pen_fill_rect(pen, 0, 0, FIELD_COLS, FIELD_ROWS);
    pen->style.fill = field->paints->grass[1];
    for (int row = 0; row < FIELD_ROWS; row += 2)
        for (int col = row % 4; col < FIELD_COLS; col += 4) pen_fill_rect(pen, col, row, 2, 2);
}

/* Puts the origin in the middle of a square, until pen_restore. */
static void enter(Pen *pen, int square, Color color)
{
    int col = square % FIELD_COLS, row = square / FIELD_COLS;
    pen_save(pen);
    pen_translate(pen, col + 0.5f, row + 0.5f);
    pen->style.fill = pen->style.stroke = color | COLOR_VITAL;
}

static bool is_round(const Field *field)
{
    return field->side >= ROUND_FROM_PIXELS && field->paints != &LETTERS;
}

static void draw_fruit(Field *field, int square, Color color)
{
    Pen *pen = &field->pen;
    if (square == NO_SQUARE) return;
    enter(pen, square, color);
    if (is_round(field)) {
        pen_fill_circle(pen, 0, 0, 0.48f);
        pen->style.fill = field->paints->leaf | COLOR_VITAL;
        pen_fill_rect(pen, 0, -0.75f, 0.3f, 0.3f);
    } else {
        pen_fill_rect(pen, -0.5f, -0.5f, 1, 1);
    }
    pen_restore(pen);
}

static const int ACROSS[HEADING_COUNT] = {0, 1, 0, -1}, DOWN[HEADING_COUNT] = {-1, 0, 1, 0};

static Color skin_at(const Field *field, int square)
{
    int band = field->paints == &LETTERS ? 0 : field->serpent->entered[square] / BAND_MOVES % SKINS;
    return field->serpent->over ? field->paints->dead : field->paints->skins[band];
}

static void draw_segment(Field *field, int square)
{
    const Serpent *serpent = field->serpent;
    Pen *pen = &field->pen;
    enter(pen, square, skin_at(field, square));
    if (!is_round(field)) pen_fill_rect(pen, -0.5f, -0.5f, 1, 1);
    for (Heading way = 0; is_round(field) && way < HEADING_COUNT; way++) {
        int next = field_neighbour(square, way);
        if (next == NO_SQUARE || serpent->entered[next] != serpent->entered[square] + 1) continue;
        /* A dot is left clear above and to the left, so that coils stand apart. */
        float gap = (float)DOT_HEIGHT / field->side;
        pen->style.line_width = 1 - gap;
        pen_stroke_line(pen, gap / 2, gap / 2, ACROSS[way] + gap / 2, DOWN[way] + gap / 2);
    }
    pen_restore(pen);
}

static void draw_head(Field *field)
{
    static const char *const EYES[HEADING_COUNT] = {"''", " :", "..", ": "};
    static const char *const SNOUTS[HEADING_COUNT] = {"/\\", ":>", "\\/", "<:"};
    const Serpent *serpent = field->serpent;
    Pen *pen = &field->pen;
    Heading way = serpent->heading;
    Color skin = skin_at(field, serpent->head);
    if (is_round(field)) {
        enter(pen, serpent->head, skin);
        pen_translate(pen, 1.0f / field->side, 1.0f / field->side);
        pen_fill_circle(pen, 0, 0, 0.6f);
        pen->style.fill = EYE | COLOR_VITAL;
        for (int side = -1; side <= 1; side += 2)
            pen_fill_rect(pen, 0.25f * side * DOWN[way] - 1.0f / field->side,
                          0.25f * side * ACROSS[way] - 1.0f / field->side, 2.0f / field->side,
                          2.0f / field->side);
        pen_restore(pen);
    } else if (field->side >= CELL_HEIGHT) {
        bool letters = field->paints == &LETTERS;
        int x = field->left + serpent->head % FIELD_COLS * field->side + field->side / 2;
        int y = field->top + serpent->head / FIELD_COLS * field->side + field->side / 2;
        label_print(pen->canvas, x / CELL_WIDTH - 1, y / CELL_HEIGHT,
                    (LabelStyle){.fg = letters ? LABEL_INK : EYE, .bg = letters ? 0 : skin}, "%s",
                    (letters ? SNOUTS : EYES)[way]);
    }
}

/* At the edge of a screen that is too small to show it. */
static void point_to_apple(const Field *field, Canvas *canvas)
{
    int apple = field->serpent->apple;
    int col = (field->left + apple % FIELD_COLS * field->side) / CELL_WIDTH;
    int row = (field->top + apple / FIELD_COLS * field->side) / CELL_HEIGHT;
    int edge_col = CLAMP(col, 0, canvas->cols - 1), edge_row = CLAMP(row, 1, canvas->rows - 1);
    if (apple != NO_SQUARE && (col != edge_col || row != edge_row))
        label_print(canvas, edge_col, edge_row, (LabelStyle){.fg = PLAIN.apple}, "*");
}

void field_draw(Canvas *canvas, const Serpent *serpent)
{
    Field field;
    field.serpent = serpent;
    field.paints = typeset_suits(canvas->look)        ? &LETTERS
                   : canvas->look.colors == COLORS_16 ? &PLAIN
                                                      : &RICH;
    lay_out(&field, canvas);
    Pen *pen = &field.pen;
    pen_start(pen, canvas);
    pen->style.dotted = true;
    pen->style.fill = field.paints->outside;
    pen_fill_rect(pen, 0, 0, canvas->width, canvas->height);
    pen_translate(pen, field.left, field.top);
    pen_scale(pen, field.side, field.side);

    draw_ground(&field);
    draw_fruit(&field, serpent->apple, field.paints->apple);
    draw_fruit(&field, serpent->gold, field.paints->gold);
    for (int square = 0; square < FIELD_SQUARES; square++)
        if (serpent_covers(serpent, square)) draw_segment(&field, square);
    draw_head(&field);
    point_to_apple(&field, canvas);
    if (field.paints == &LETTERS) typeset_picture(canvas);
}
