#include "common/world/climate.h"

#include "common/base/numbers.h"

/* clang-format off */
const Climate CLIMATES[] = {
    {
        .name = "alpine",
        .sea_share = 0.36f, .peak_height = 118,
        .hill_count = 26, .hill_radius = 30, .hill_height = 17,
        .tree_line = 36, .snow_line = 54, .forest_share = 0.55f, .cliff_slope = 1.0f,
        .sand = 0xD6C8A2, .grass = {0x6C9A3C, 0xA2AE4E}, .forest = {0x24523A, 0x3E6E34},
        .rock = {0x6E6A70, 0xA0948A}, .shallows = 0x36C4BC, .deeps = 0x0E4472,
    },
    {
        .name = "tropical",
        .sea_share = 0.52f, .peak_height = 88,
        .hill_count = 90, .hill_radius = 19, .hill_height = 27,
        .tree_line = 75, .snow_line = 400, .forest_share = 0.68f, .cliff_slope = 1.65f,
        .sand = 0xF6E6BC, .grass = {0x62A63A, 0xA4C048}, .forest = {0x1E6236, 0x468A30},
        .rock = {0x6A5E54, 0xA8967A}, .shallows = 0x2EE2D0, .deeps = 0x0A5298,
    },
    {
        .name = "canyon",
        .sea_share = 0.30f, .peak_height = 84, .terracing = 0.85f,
        .hill_count = 60, .hill_radius = 23, .hill_height = 33,
        .tree_line = 7, .snow_line = 400, .forest_share = 0.42f, .cliff_slope = 0.55f,
        .sand = 0xF0D4A0, .grass = {0xD49C5C, 0xE2BA7C}, .forest = {0x44703A, 0x7A8E3E},
        .rock = {0xA44C30, 0xDC9460}, .shallows = 0x38CCB4, .deeps = 0x0C5478,
    },
    {
        .name = "arctic",
        .sea_share = 0.44f, .peak_height = 104,
        .hill_count = 70, .hill_radius = 15, .hill_height = 11,
        .tree_line = 13, .snow_line = 7, .forest_share = 0.42f, .cliff_slope = 0.9f,
        .sand = 0xC4D4DE, .grass = {0xB4C2C8, 0xD8E0E4}, .forest = {0x264648, 0x466460},
        .rock = {0x464C5E, 0x76767E}, .shallows = 0x54CCDE, .deeps = 0x0C365E,
    },
    {
        .name = "autumn",
        .sea_share = 0.35f, .peak_height = 102,
        .hill_count = 44, .hill_radius = 30, .hill_height = 19,
        .tree_line = 42, .snow_line = 62, .forest_share = 0.62f, .cliff_slope = 1.1f,
        .sand = 0xDCC8A0, .grass = {0x8C9A44, 0xC2AC56}, .forest = {0xAC3E22, 0xDC982A},
        .rock = {0x68626A, 0x9E9286}, .shallows = 0x3AB0AC, .deeps = 0x103E66,
    },
    {
        .name = "highland",
        .sea_share = 0.42f, .peak_height = 86, .terracing = 0.45f,
        .hill_count = 50, .hill_radius = 22, .hill_height = 22,
        .tree_line = 30, .snow_line = 66, .forest_share = 0.4f, .cliff_slope = 1.05f,
        .sand = 0xE2D6B6, .grass = {0x549A40, 0x9CB846}, .forest = {0x2C5A38, 0x80507E},
        .rock = {0x504E56, 0x88807A}, .shallows = 0x34BCC0, .deeps = 0x0E4070,
    },
};
/* clang-format on */

const int CLIMATE_COUNT = COUNT_OF(CLIMATES);
