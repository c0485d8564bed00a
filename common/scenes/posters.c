#include "common/scenes/posters.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/canvas/pen.h"

/* The origin is the middle, and the top and the bottom are at -1 and 1. */
constexpr float REACH = 4.0f; /* past the sides of the widest pane */

typedef struct {
    float x, y;
} Corner;

static void begin(Pen *pen, Canvas *canvas, Color top, Color bottom)
{
    pen_start(pen, canvas);
    for (int y = 0; y < canvas->height; y++) {
        pen->style.fill = color_mix(top, bottom, MIN(y * 400 / canvas->height, 256));
        pen_fill_rect(pen, 0, y, canvas->width, 1);
    }
    pen_translate(pen, canvas->width / 2.0f, canvas->height / 2.0f);
    pen_scale(pen, canvas->height / 2.0f, canvas->height / 2.0f);
}

static void box(Pen *pen, Color color, float x, float y, float width, float height)
{
    pen->style.fill = color;
    pen_fill_rect(pen, x, y, width, height);
}

static void disc(Pen *pen, Color color, float x, float y, float radius)
{
    pen->style.fill = color;
    pen_fill_circle(pen, x, y, radius);
}

static void quad(Pen *pen, Color color, const Corner corners[4])
{
    pen->style.fill = color;
    pen_begin_path(pen);
    for (int i = 0; i < 4; i++) pen_line_to(pen, corners[i].x, corners[i].y);
    pen_fill(pen);
}

void poster_ridges(Canvas *canvas)
{
    enum { RIDGES = 4, POINTS = 64 };
    Pen pen;
    begin(&pen, canvas, 0x283070, 0xFFB070);
    disc(&pen, 0xFFF0C0, 0.5f, -0.24f, 0.26f);
    for (int ridge = 0; ridge < RIDGES; ridge++) {
        pen.style.fill = color_mix(0xB06888, 0x182040, 256 * ridge / (RIDGES - 1));
        pen_begin_path(&pen);
        pen_move_to(&pen, -REACH, 1);
        for (int i = 0; i <= POINTS; i++) {
            float along = i + 11.0f * ridge + 8;
            float dip = 0.28f * fabsf(sinf(along * 0.2f)) + 0.08f * fabsf(sinf(along * 0.7f));
            pen_line_to(&pen, REACH * (2.0f * i / POINTS - 1), 0.28f * ridge - 0.24f + dip);
        }
        pen_line_to(&pen, REACH, 1);
        pen_fill(&pen);
    }
}

void poster_island(Canvas *canvas)
{
    enum { POINTS = 48 };
    static const struct {
        Color color;
        float radius;
    } CONTOURS[] = {{0x24609C, 1.02f}, {0x3C94BC, 0.88f}, {0xE0D098, 0.77f}, {0x70A848, 0.71f},
                    {0x387838, 0.52f}, {0x847C68, 0.33f}, {0xF0F4F8, 0.16f}};
    static const Corner PLACES[] = {{0.52f, 0.34f}, {-0.5f, 0.2f}, {0.3f, -0.42f}};
    Pen pen;
    begin(&pen, canvas, 0x143C74, 0x184884);
    for (size_t level = 0; level < COUNT_OF(CONTOURS); level++) {
        float radius = CONTOURS[level].radius, turn = 2 * (1 - radius);
        pen.style.fill = CONTOURS[level].color;
        pen_begin_path(&pen);
        for (int i = 0; i < POINTS; i++) {
            float angle = 2 * (float)M_PI * i / POINTS;
            float reach =
                radius * (1 + 0.14f * sinf(3 * angle + turn) + 0.08f * sinf(7 * angle + 2 * turn));
            pen_line_to(&pen, 1.2f * reach * cosf(angle) - 0.08f * turn, reach * sinf(angle));
        }
        pen_fill(&pen);
    }
    pen.style.stroke = 0x3C94BC;
    pen.style.line_width = 0.07f;
    pen_begin_path(&pen);
    for (int i = 0; i < 8; i++)
        pen_line_to(&pen, 0.05f * i + 0.05f * sinf(2.0f * i), 0.2f + 0.08f * i);
    pen_stroke(&pen);
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        disc(&pen, 0xFFFFFF, PLACES[i].x, PLACES[i].y, 0.1f);
        disc(&pen, 0xD84838, PLACES[i].x, PLACES[i].y, 0.06f);
    }
}

void poster_town(Canvas *canvas)
{
    enum { LOTS = 6 }; /* on each side of the crossroads */
    const Color paving = 0xC0B090, shade = 0x3C6C34;
    Pen pen;
    begin(&pen, canvas, 0x5C9444, 0x68A048);
    box(&pen, paving, -REACH, -0.14f, 2 * REACH, 0.28f);
    box(&pen, paving, -0.14f, -1, 0.28f, 2);
    disc(&pen, paving, 0, 0, 0.34f);
    for (int lot = -LOTS; lot < LOTS; lot++)
        for (int side = -1; side <= 1; side += 2) {
            float x = 0.62f * lot + (lot < 0 ? 0.16f : 0.46f), y = 0.6f * side;
            if ((lot + LOTS + side + 1) % 3 == 0) {
                disc(&pen, shade, x + 0.06f, y + 0.08f, 0.24f);
                disc(&pen, 0x246030, x, y, 0.24f);
                disc(&pen, 0x3C8C40, x - 0.05f, y - 0.05f, 0.14f);
            } else {
                box(&pen, shade, x - 0.17f, y - 0.17f, 0.48f, 0.5f);
                box(&pen, 0xD86848, x - 0.24f, y - 0.25f, 0.48f, 0.25f);
                box(&pen, 0x9C4034, x - 0.24f, y, 0.48f, 0.25f);
            }
        }
    disc(&pen, 0x182040, 0, 0, 0.16f);
    disc(&pen, 0xFFFFFF, 0, 0, 0.1f);
}

void poster_corridor(Canvas *canvas)
{
    enum { BAYS = 7 };
    const Color gloom = 0x141418;
    Pen pen;
    begin(&pen, canvas, 0x38383C, gloom);
    for (int bay = BAYS - 1; bay >= 0; bay--) {
        /* Half the corridor's height at each end of the bay. */
        float near = bay ? 1.3f / bay : REACH, far = 1.3f / (bay + 1);
        int dark = 256 * bay / (BAYS + 1);
        box(&pen, color_mix(bay % 2 ? 0x70706C : 0x585854, gloom, dark), -near, far, 2 * near,
            near - far);
        for (int side = -1; side <= 1; side += 2) {
            Color wall = color_mix(bay % 2 ? 0xC4C4C0 : 0xA0A09C, gloom, dark + (side > 0) * 40);
            if (bay == (side < 0 ? 1 : 2)) /* a turning */
                box(&pen, color_mix(wall, gloom, 130), side * far, -far, side * (near - far),
                    2 * far);
            else
                quad(&pen, wall,
                     (Corner[]){{side * near, -near},
                                {side * far, -far},
                                {side * far, far},
                                {side * near, near}});
        }
    }
    box(&pen, 0xFFE8A0, -0.1f, -0.1f, 0.2f, 0.29f);
}

static void draw_towers(Pen *pen)
{
    static const struct {
        Color color;
        float x, width, height;
    } TOWERS[] = {{0x8898C0, -1.75f, 0.4f, 0.3f}, {0x8898C0, 1.4f, 0.4f, 0.45f},
                  {0x48B070, -1.0f, 0.4f, 0.45f}, {0xE8E0D0, -0.45f, 0.4f, 0.95f},
                  {0xE05848, 0.1f, 0.35f, 0.6f},  {0xF0B840, 0.6f, 0.3f, 0.3f}};
    const float depth = 0.16f, rise = 0.1f;
    for (size_t i = 0; i < COUNT_OF(TOWERS); i++) {
        float left = TOWERS[i].x, right = left + TOWERS[i].width, top = -TOWERS[i].height;
        box(pen, TOWERS[i].color, left, top, right - left, -top);
        quad(pen, color_mix(TOWERS[i].color, 0x182040, 120),
             (Corner[]){{right, 0}, {right, top}, {right + depth, top - rise}, {right + depth, 0}});
        quad(pen, color_mix(TOWERS[i].color, 0xFFFFFF, 110),
             (Corner[]){{left, top},
                        {left + depth, top - rise},
                        {right + depth, top - rise},
                        {right, top}});
    }
}

void poster_blocks(Canvas *canvas)
{
    Pen pen;
    begin(&pen, canvas, 0x3868B8, 0xF0D8B8);
    pen_translate(&pen, 0, 0.25f);
    box(&pen, 0x285080, -REACH, 0, 2 * REACH, 1);
    draw_towers(&pen);
    pen_scale(&pen, 1, -0.7f);
    pen.style.alpha = 0.45f;
    draw_towers(&pen);
}
