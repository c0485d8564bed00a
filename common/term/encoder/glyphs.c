#include "common/term/encoder/glyphs.h"

#include "common/base/numbers.h"

enum { FIRST_OCTANT = 0x1CD00, FIRST_SEXTANT = 0x1FB00 };

/* Unicode numbers the octants and the sextants in the order of their bits, but leaves out the
 * shapes that have a character elsewhere. */
typedef struct {
    unsigned shape;
    uint32_t code;
} Elsewhere;

static const Elsewhere OCTANTS_ELSEWHERE[] = {
    {0x00, ' '},  {0x01, 0x1CEA8}, {0x02, 0x1CEAB}, {0x03, 0x1FB82}, {0x05, U'▘'},    {0x0A, U'▝'},
    {0x0F, U'▀'}, {0x14, 0x1FBE6}, {0x28, 0x1FBE7}, {0x3F, 0x1FB85}, {0x40, 0x1CEA3}, {0x50, U'▖'},
    {0x55, U'▌'}, {0x5A, U'▞'},    {0x5F, U'▛'},    {0x80, 0x1CEA0}, {0xA0, U'▗'},    {0xA5, U'▚'},
    {0xAA, U'▐'}, {0xAF, U'▜'},    {0xC0, U'▂'},    {0xF0, U'▄'},    {0xF5, U'▙'},    {0xFA, U'▟'},
    {0xFC, U'▆'}, {0xFF, U'█'},
};

static const Elsewhere SEXTANTS_ELSEWHERE[] = {
    {0x00, ' '}, {0x15, U'▌'}, {0x2A, U'▐'}, {0x3F, U'█'}};

static uint32_t code_in_series(unsigned shape, uint32_t first, const Elsewhere *gaps, size_t count)
{
    uint32_t passed = 0;
    for (; passed < count && gaps[passed].shape <= shape; passed++)
        if (gaps[passed].shape == shape) return gaps[passed].code;
    return first + shape - passed;
}

uint32_t glyph_code(CellKind kind, unsigned shape)
{
    if (kind == KIND_DOTS)
        return code_in_series(shape, FIRST_OCTANT, OCTANTS_ELSEWHERE, COUNT_OF(OCTANTS_ELSEWHERE));
    if (kind == KIND_SEXTANTS)
        return code_in_series(shape, FIRST_SEXTANT, SEXTANTS_ELSEWHERE,
                              COUNT_OF(SEXTANTS_ELSEWHERE));
    return shape ? shape : ' ';
}
