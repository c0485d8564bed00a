#include "common/term/encoder/shift.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/term/encoder/splice.h"

enum {
    /* A control sequence with the move to it, and a start on the cells that it uncovers. */
    CONTROL_COST = 8 * COST_OF_BYTE,
    UNCOVERED_COST = 9 * COST_OF_BYTE,
    /* Each of those, unless the picture is flat art. */
    UNCOVERED_CELL_COST = 5 * COST_OF_BYTE,
    /* Once in so many frames, some rows are probed at every distance, for motion that the hashes
     * miss. */
    PROBE_FRAMES = 8,
    PROBED_ROWS = 4,
    /* A move that has paid is tried for so long. */
    RECALL_FRAMES = 16,
    MOVES_A_ROW = 3,
};

/* About what the survey's weights come to. */
constexpr float USUAL_WEIGHT = 2;
/* Where error is worth more than this, no edge that can be seen is faint. */
constexpr float SOFTENING_WORTH_MAX = 0.1f;

/* A set of distances to the right, from -MOTION_MAX to MOTION_MAX. */
typedef uint64_t Distances;

static const Distances EVERY_DISTANCE = ((Distances)2 << 2 * MOTION_MAX) - 1;

typedef struct {
    Likenesses likenesses;
    Frame *frame;
    const Color *sharp; /* the frame's pixels before any were softened */
    Model *model;
    Writer *writer;
    Isa isa;
    bool likened;             /* every row is */
    int32_t *costs, *savings; /* for a row's columns */
} Shifter;

static Distances distance_set(int distance)
{
    return distance ? (Distances)1 << (distance + MOTION_MAX) : 0;
}

/* The span whose move saves most, given the saving at each place where something arrives. A span
 * that reaches the end saves `end_bonus` more. */
static Move best_span(const int32_t *savings, int count, int distance, int end_bonus)
{
    int size = abs(distance), sum = 0, first = 0;
    Move best = {.distance = distance};
    savings += MAX(distance, 0);
    for (int i = 0; i + size < count; i++) {
        first = sum < 0 ? i : first;
        sum = MAX(sum, 0) + savings[i];
        if (sum > best.saving) best.saving = sum, best.first = first, best.end = i + 1 + size;
    }
    if (sum + end_bonus > best.saving) best = (Move){first, count, distance, sum + end_bonus};
    return best;
}

static Saving row_savings(const Shifter *shifter, int row, Offset offset)
{
    return KERNEL_SELECT(encoder_row_savings, shifter->isa)(&shifter->likenesses, row, offset,
                                                            shifter->costs, shifter->savings);
}

static int row_costs(const Shifter *shifter, int row)
{
    return KERNEL_SELECT(encoder_row_costs, shifter->isa)(&shifter->likenesses, row,
                                                          shifter->costs);
}

/* The best move of a row by one of some distances, with what it saves after its own cost. */
static Move best_in_row(const Shifter *shifter, int row, Distances distances)
{
    int cols = shifter->model->cols;
    int uncovered = shifter->frame->route == ROUTE_TOUR ? COST_OF_BYTE : UNCOVERED_CELL_COST;
    Move best = {};
    if (row_costs(shifter, row) <= CONTROL_COST + UNCOVERED_COST) return best;
    for (; distances; distances &= distances - 1) {
        int distance = __builtin_ctzll(distances) - MOTION_MAX;
        if (!distance || abs(distance) >= cols) continue;
        int cost = 2 * CONTROL_COST + UNCOVERED_COST + abs(distance) * uncovered;
        int end_bonus = distance < 0 ? CONTROL_COST : 0;
        if (row_savings(shifter, row, (Offset){distance, 0}).gains + end_bonus - cost <=
            best.saving)
            continue;
        Move move = best_span(shifter->savings, cols, distance, end_bonus);
        move.saving -= cost;
        if (move.saving > best.saving) best = move;
    }
    return best;
}

/* What a row saves by coming from another, beyond what moving it sideways would. */
static int scroll_saving(const Shifter *shifter, int row, Offset offset)
{
    if (row - offset.down < 0 || row - offset.down >= shifter->model->rows) return 0;
    row_costs(shifter, row);
    int sideways = offset.across ? row_savings(shifter, row, (Offset){offset.across, 0}).sum : 0;
    return row_savings(shifter, row, offset).sum - MAX(sideways, 0);
}

static int probed_row(const Model *model, unsigned turn, int probe)
{
    unsigned first = turn / PROBE_FRAMES * 3 + turn % PROBE_FRAMES;
    return (int)((first + (unsigned)(probe * model->rows / PROBED_ROWS)) % (unsigned)model->rows);
}

/* A layer that moves by a fraction of a cell alternates between two distances. */
static Distances probe_sideways(const Shifter *shifter, unsigned turn)
{
    Distances found = 0;
    for (int probe = 0; probe < PROBED_ROWS; probe++) {
        Move move = best_in_row(shifter, probed_row(shifter->model, turn, probe), EVERY_DISTANCE);
        found |= distance_set(move.distance);
    }
    return (found | found << 1 | found >> 1) & EVERY_DISTANCE;
}

/* Finds a drift of a row or so. */
static Offset probe_upright(const Shifter *shifter, unsigned turn)
{
    Offset best = {};
    for (int down = -1, most = 0; down <= 1; down += 2) {
        int saving = 0;
        for (int probe = 0; probe < PROBED_ROWS; probe++)
            saving +=
                scroll_saving(shifter, probed_row(shifter->model, turn, probe), (Offset){0, down});
        if (saving > most) most = saving, best = (Offset){0, down};
    }
    return best;
}

static bool scroll(Shifter *shifter, Offset offset, int32_t *savings)
{
    /* Some terminals keep a row that is deleted from the screen's top as history. */
    int spared = shifter->writer->top == 0, rows = shifter->model->rows - spared;
    int size = abs(offset.down);
    if (!size || size >= rows) return false;
    for (int i = 0; i < rows; i++) savings[i] = scroll_saving(shifter, spared + i, offset);
    Move move = best_span(savings, rows, offset.down, 0);
    if (move.saving <= 2 * CONTROL_COST + size * shifter->model->cols * COST_OF_BYTE) return false;
    move.first += spared;
    move.end += spared;
    splice_rows(shifter->writer, &shifter->likenesses, move);
    return true;
}

static void liken_all(Shifter *shifter)
{
    for (int row = 0; row < shifter->model->rows; row++)
        KERNEL_SELECT(encoder_liken, shifter->isa)(&shifter->likenesses, row);
    shifter->likened = true;
}

static bool row_changed(const Frame *frame, int row)
{
    const uint32_t *now = frame->fingerprints + row * frame->model->stride;
    const uint32_t *past = frame->model->history + row * frame->model->stride;
    uint32_t difference = 0;
    for (int col = 0; col < frame->model->cols; col++) difference |= now[col] ^ past[col];
    return !same_pixels(difference, 0);
}

static Distances recall(RowMotion *motion)
{
    Distances distances = 0;
    if (!motion->frames_left--) *motion = (RowMotion){};
    for (int i = 0; i < RECALLED_DISTANCES; i++) distances |= distance_set(motion->distances[i]);
    return distances;
}

static void remember(RowMotion *motion, int distance)
{
    int older = 0;
    while (older < RECALLED_DISTANCES - 1 && motion->distances[older] != distance) older++;
    memmove(motion->distances + 1, motion->distances, (size_t)older);
    motion->distances[0] = (int8_t)distance;
    motion->frames_left = RECALL_FRAMES;
}

/* Only flat art keeps its edges from frame to frame, and only true colour has the pens between. */
static void soften(Shifter *shifter, int row, Move move)
{
    Frame *frame = shifter->frame;
    if (frame->route != ROUTE_TOUR || frame->look.colors != COLORS_TRUE ||
        frame->look.glyphs == GLYPHS_ASCII || shifter->likenesses.worth > SOFTENING_WORTH_MAX)
        return;
    Span span = {row, MAX(move.first, 1), move.end};
    int lean =
        KERNEL_SELECT(encoder_find_lean, shifter->isa)(&shifter->likenesses, shifter->sharp, span);
    if (!lean) return;
    if (frame->pixels != frame->restated) {
        memcpy(frame->restated, frame->pixels,
               (size_t)frame->model->cols * (size_t)frame->model->rows * CELL_DOTS * sizeof(Color));
        frame->pixels = frame->restated;
    }
    KERNEL_SELECT(encoder_soften, shifter->isa)(&shifter->likenesses, shifter->sharp, span, lean);
    KERNEL_SELECT(encoder_fingerprint, shifter->isa)(frame, row);
}

/* Each row tries the suggested distances, its own recent ones, and that of the last row moved. */
static void shift_rows(Shifter *shifter, RowMotion *motions, Distances suggested)
{
    int above = 0;
    for (int row = 0; row < shifter->model->rows; row++) {
        Distances distances = suggested | recall(&motions[row]) | distance_set(above);
        if (!distances || !row_changed(shifter->frame, row)) continue;
        if (!shifter->likened)
            KERNEL_SELECT(encoder_liken, shifter->isa)(&shifter->likenesses, row);
        for (int i = 0; i < MOVES_A_ROW; i++) {
            Move move = best_in_row(shifter, row, distances);
            if (!move.saving) break;
            splice_cells(shifter->writer, &shifter->likenesses, row, move);
            soften(shifter, row, move);
            remember(&motions[row], move.distance);
            if (i == 0) above = move.distance;
        }
    }
}

void shift_picture(ShiftMemory *memory, Frame *frame, float price, Writer *writer, Isa isa)
{
    unsigned turn = memory->frames++;
    if (turn == 0) return;
    /* The survey has no use for its arrays yet. */
    int32_t *work = frame->search_memory;
    int stride = frame->model->stride;
    Shifter shifter = {.likenesses = {.frame = frame,
                                      .worth = USUAL_WEIGHT / MAX(price, frame->unseen_price),
                                      .wanted = (uint32_t *)frame->shown_error,
                                      .shown = (uint32_t *)frame->promise,
                                      .redraw = (int32_t *)frame->worth},
                       .frame = frame,
                       .sharp = frame->pixels,
                       .model = frame->model,
                       .writer = writer,
                       .isa = isa,
                       .costs = work,
                       .savings = work + stride};
    /* Rows of a shaded picture that each move by their own distance look ragged until the frame's
     * strokes arrive. */
    bool probes = frame->effort > EFFORT_LOW && turn % PROBE_FRAMES == 1 &&
                  (!frame->vivid || frame->route == ROUTE_TOUR);
    bool drifts = probes || memory->scroll_frames_left > 0;
    Offset offset = KERNEL_SELECT(encoder_poll_motion, isa)(frame, turn);
    Distances suggested = distance_set(offset.across);
    if (offset.down || drifts) {
        liken_all(&shifter);
        bool scrolled = scroll(&shifter, offset.down ? offset : probe_upright(&shifter, turn),
                               work + 2 * stride);
        memory->scroll_frames_left =
            scrolled ? RECALL_FRAMES : MAX(memory->scroll_frames_left - 1, 0);
    }
    if (probes) suggested |= probe_sideways(&shifter, turn);
    shift_rows(&shifter, memory->rows, suggested);
}
