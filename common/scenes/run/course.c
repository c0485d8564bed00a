#include "common/scenes/run/course.h"

#include "common/base/numbers.h"

enum {
    COURSE_STREAM = 0x72756E,
    STOREY = 4 * UNIT, /* heights are whole numbers of these */
    FIRST_ROOF_LENGTH = 300 * UNIT,
    HALF_HARD_AT = 1200 * METRE,
    LEVEL_WINDOWS_FROM = 500 * METRE,
    LEVEL_WINDOW_GAP_TICKS = 54,
    CRATE_PERCENT = 40,
    ALL_SPECIALS = (1 << ROOF_KINDS) - 2,
    /* From the start of a full jump over an obstacle, however late, to its end. */
    VAULT_TICKS = 80,
};

/* A measure that tightens with distance, from `easy` toward `hard`. */
static int tightened(int x, int easy, int hard)
{
    return easy + (int)((int64_t)(hard - easy) * x / (x + HALF_HARD_AT));
}

static RoofKind pick_kind(Course *course)
{
    if (course->plain_to_go-- > 0) return ROOF_PLAIN;
    course->plain_to_go = random_between(&course->random, 1, 3);
    if (course->specials_had == ALL_SPECIALS) course->specials_had = 0;
    int kind;
    do kind = random_between(&course->random, ROOF_PLAIN + 1, ROOF_KINDS - 1);
    while (course->specials_had >> kind & 1);
    course->specials_had |= 1u << kind;
    return (RoofKind)kind;
}

static int pick_top(Course *course, RoofKind kind)
{
    const Roof *last = &course->last;
    int least = -tightened(last->right, 3, 7), most = tightened(last->right, 3, 5);
    if (last->kind == ROOF_CRUMBLING) most = 0;
    /* A full jump cannot overshoot a window above the roof before it. It can a level one. */
    if (kind == ROOF_CORRIDOR) least = last->right < LEVEL_WINDOWS_FROM, most = least + 1;
    int lowest =
        kind == ROOF_CRUMBLING || kind == ROOF_CRANE ? ROOF_LOWEST + 2 * STOREY : ROOF_LOWEST;
    int highest = kind == ROOF_CORRIDOR ? ROOF_HIGHEST : ROOF_HIGHEST - STOREY;
    int low = CLAMP(last->top + least * STOREY, lowest, highest);
    int high = CLAMP(last->top + most * STOREY, lowest, highest);
    return STOREY * random_between(&course->random, low / STOREY, high / STOREY);
}

/* In ticks. Its slack is how long before the edge a full jump may start and still get across. */
static int pick_gap(Course *course, RoofKind kind, int rise)
{
    const Roof *last = &course->last;
    if (kind == ROOF_CORRIDOR && rise == 0) return LEVEL_WINDOW_GAP_TICKS;
    if (last->kind == ROOF_CRUMBLING) rise += CRUMBLE_DEPTH;
    int widest = rules_air_ticks(LEAP_TICKS, rise) - tightened(last->right, 40, 11);
    return random_between(&course->random, widest * 2 / 3, widest);
}

Course course_start(uint64_t seed)
{
    Course course = {
        .random = random_start(seed, COURSE_STREAM), .city = (uint32_t)seed, .plain_to_go = 2};
    course.last = (Roof){.left = -2 * SIGHT_BEHIND,
                         .right = FIRST_ROOF_LENGTH,
                         .top = ROOF_LOWEST + 5 * STOREY,
                         .style = (uint32_t)random_next(&course.random)};
    return course;
}

void course_extend(Course *course)
{
    Random *random = &course->random;
    int edge = course->last.right, speed = rules_cruise_speed(edge);
    Roof roof = {.kind = pick_kind(course)};
    roof.top = pick_top(course, roof.kind);
    int rise = roof.top - course->last.top, gap = pick_gap(course, roof.kind, rise);
    roof.left = edge + gap * speed;

    /* Ticks along the roof: to where a full jump from the very edge lands, and a breath more. */
    int breath = tightened(edge, 70, 18);
    int length = rules_air_ticks(LEAP_TICKS, rise) - gap + breath;
    bool has_crate = random_between(random, 0, 99) < CRATE_PERCENT;
    if (roof.kind == ROOF_BOMBED || (roof.kind == ROOF_PLAIN && has_crate)) {
        length += random_between(random, 30, 60);
        roof.obstacle = roof.left + length * speed;
        length += VAULT_TICKS + breath;
    } else if (roof.kind != ROOF_PLAIN) {
        length += 70;
    }
    length += random_between(random, 0, tightened(edge, 90, 40));
    roof.right = roof.left + length * speed;
    roof.style = (uint32_t)random_next(random);
    course->last = roof;
}
