#include "common/world/climate.h"

#include "common/base/numbers.h"

/* clang-format off */
const Climate CLIMATES[] = {
    {
        .name = "alpine",
        .sea_share = 0.32f, .peak_height = 116, .steepness = 1.2f,
        .hill_count = 60, .hill_radius = 24, .hill_height = 9,
        .tree_line = 30, .snow_line = 36, .forest_share = 0.55f, .cliff_slope = 1.05f,
        .sand = 0xD6C8A2, .grass = {0x5E8E3E, 0x98A450}, .forest = {0x24503C, 0x44703A},
        .rock = {0x4C4E5A, 0x807C7C}, .shallows = 0x30B8B4, .deeps = 0x0E4472,
    },
    {
        .name = "tropical",
        .sea_share = 0.48f, .peak_height = 88, .steepness = 1.25f,
        .hill_count = 80, .hill_radius = 20, .hill_height = 15,
        .tree_line = 62, .snow_line = 400, .forest_share = 0.7f, .cliff_slope = 1.5f,
        .sand = 0xF6E2B4, .grass = {0x589638, 0x94AE46}, .forest = {0x1E5E38, 0x528A32},
        .rock = {0x6A5A50, 0xA89274}, .shallows = 0x28DCCC, .deeps = 0x0A5298,
    },
    {
        .name = "canyon",
        .sea_share = 0.30f, .peak_height = 88, .steepness = 1.1f, .terracing = 0.8f,
        .hill_count = 70, .hill_radius = 26, .hill_height = 21,
        .tree_line = 8, .snow_line = 400, .forest_share = 0.5f, .cliff_slope = 0.6f,
        .sand = 0xECD2A4, .grass = {0xC89C68, 0xDCBC88}, .forest = {0x3C683C, 0x748A42},
        .rock = {0x9C503C, 0xD49C70}, .shallows = 0x30C4B0, .deeps = 0x0C5478,
    },
    {
        .name = "arctic",
        .sea_share = 0.40f, .peak_height = 106, .steepness = 1.2f,
        .hill_count = 110, .hill_radius = 14, .hill_height = 6,
        .tree_line = 20, .snow_line = 3, .forest_share = 0.56f, .cliff_slope = 0.9f,
        .sand = 0xC4D4DE, .grass = {0xB4C2C8, 0xD8E0E4}, .forest = {0x1E3C44, 0x3C5C5C},
        .rock = {0x464C5E, 0x76767E}, .shallows = 0x44BCD4, .deeps = 0x0C365E,
    },
    {
        .name = "autumn",
        .sea_share = 0.33f, .peak_height = 104, .steepness = 1.1f,
        .hill_count = 60, .hill_radius = 26, .hill_height = 10,
        .tree_line = 34, .snow_line = 48, .forest_share = 0.56f, .cliff_slope = 1.1f,
        .sand = 0xDCC8A0, .grass = {0x6C8842, 0xACA254}, .forest = {0x94402A, 0xC89A34},
        .rock = {0x68626A, 0x9E9286}, .shallows = 0x34A8A8, .deeps = 0x103E66,
    },
    {
        .name = "highland",
        .sea_share = 0.38f, .peak_height = 92, .steepness = 1.0f, .terracing = 0.15f,
        .hill_count = 70, .hill_radius = 22, .hill_height = 11,
        .tree_line = 38, .snow_line = 58, .forest_share = 0.36f, .cliff_slope = 1.15f,
        .sand = 0xE2D6B6, .grass = {0x508E42, 0x9CAC4C}, .forest = {0x2C5A3C, 0x5C7A3A},
        .rock = {0x5C5860, 0x948A80}, .shallows = 0x2EB4B8, .deeps = 0x0E4070,
    },
    {
        .name = "blossom",
        .sea_share = 0.37f, .peak_height = 110, .steepness = 1.15f,
        .hill_count = 70, .hill_radius = 20, .hill_height = 14,
        .tree_line = 28, .snow_line = 44, .forest_share = 0.46f, .cliff_slope = 1.2f,
        .sand = 0xE6DABE, .grass = {0x44784C, 0x7C9C58}, .forest = {0xA85C84, 0xDCA0BC},
        .rock = {0x525464, 0x84828C}, .shallows = 0x3CC4BC, .deeps = 0x124C7C,
    },
};
/* clang-format on */

const int CLIMATE_COUNT = COUNT_OF(CLIMATES);
