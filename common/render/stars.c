#include "common/render/stars.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/base/random.h"

enum { COLUMNS_PER_STAR = 4, STARLIGHT = 0xF0F4FF };

constexpr float STAR_RADIUS = 0.0022f;  /* radians */
constexpr float STAR_RADIUS_MIN = 1.3f; /* pixels; any smaller would twinkle as it crossed them */

/* A soft dot, hidden by the land. */
static void draw_star(const View *view, float column, float row, float radius, float brightness)
{
    int right = MIN((int)(column + radius), view->width - 1);
    int top = MIN((int)(row + radius), view->height - 1);
    for (int x = MAX((int)(column - radius), 0); x <= right; x++)
        for (int y = (int)MAX(row - radius, view->skyline[x] + 1); y <= top; y++) {
            float across = ((float)x + 0.5f - column) / radius, up = ((float)y - row) / radius;
            float inside = MAX(1 - across * across - up * up, 0);
            Color *pixel = &view->pixels[(view->height - 1 - y) * view->width + x];
            *pixel = color_mix(*pixel, STARLIGHT, (int)(256 * brightness * inside * inside));
        }
}

void stars_draw(const View *view)
{
    float radius = MAX(STAR_RADIUS * view->focal, STAR_RADIUS_MIN);
    /* Every few columns of the panorama hold one star, at a row that the seed picks. */
    int first = (int)view->sky_columns[0], last = (int)view->sky_columns[view->width - 1];
    if (last < first) last += SKY_COLUMNS;
    for (int star = first / COLUMNS_PER_STAR; star <= last / COLUMNS_PER_STAR; star++) {
        int sky_column = star * COLUMNS_PER_STAR % SKY_COLUMNS;
        Random random = random_start(view->world->key, (uint64_t)sky_column);
        int sky_row = random_between(&random, SKY_ROWS / 10, SKY_ROWS * 2 / 3);
        float slope = SKY_MIDDLE * (float)sky_row / (float)(SKY_ROWS - sky_row) - VIEW_DIP;
        float bearing = (float)sky_column * (2 * (float)M_PI / SKY_COLUMNS) - view->camera.heading;
        float reach = view->focal / cosf(bearing), across = sinf(bearing) * reach;
        float row = view->horizon + across * view->tilt + slope * reach;
        if (row - radius > (float)view->height) continue;

        uint32_t sky = view->world->sky[sky_column][sky_row];
        float clear = (float)(sky >> 24) / 255 * smoothstep(110, 40, (float)color_luma(sky));
        float rank = random_unit(&random);
        draw_star(view, (float)view->width / 2 + across, row, radius,
                  clear * (0.12f + 0.88f * rank * rank * rank));
    }
}
