#include "server/media/ppm.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "common/base/numbers.h"

enum {
    MAXVAL_MAX = 65535,
    /* Memory grows by this much at a time, so a header alone cannot make us take much. */
    CHUNK_BYTES = 1 << 20,
};

/* The next byte of a header. A comment reads as the end of its line. */
static int header_byte(FILE *file)
{
    int byte = getc(file);
    if (byte == '#')
        while (byte != '\n' && byte != '\r' && byte != EOF) byte = getc(file);
    return byte;
}

static int skip_space(FILE *file)
{
    int byte = header_byte(file);
    while (isspace(byte)) byte = header_byte(file);
    return byte;
}

static bool fail_in_header(Error *error)
{
    return error_set(error, "is cut off in its header");
}

static bool read_magic(const PpmReader *reader, int first, Error *error)
{
    FILE *file = reader->file;
    int kind = first == 'P' ? getc(file) : 0;
    int next = kind == '6' ? header_byte(file) : 0;
    if (kind == EOF || next == EOF) return fail_in_header(error);
    if (isspace(next)) return true;
    if (kind >= '1' && kind <= '7' && kind != '6')
        return error_set(error, "is of type P%c; only binary colour PPM (P6) is read", kind);
    return error_set(
        error, "is not binary PPM: it does not start with P6; %s",
        reader->count ? "the frame before may be too long, or have CRLF or a space after its maxval"
                      : "convert it, as with 'ffmpeg -i FILE -f image2pipe -c:v ppm -'");
}

/* Also takes the one byte of white space that ends the number. Returns 0 on failure. */
static int read_field(FILE *file, const char *name, int most, Error *error)
{
    int value = 0, byte = skip_space(file);
    for (; isdigit(byte) && value <= most; byte = header_byte(file))
        value = value * 10 + (byte - '0');
    if (value > most)
        error_set(error, "has a %s over the limit of %d", name, most);
    else if (byte == EOF)
        fail_in_header(error);
    else if (!isspace(byte))
        error_set(error, "has a %s that is not a number", name);
    else if (value == 0)
        error_set(error, "has a %s of 0", name);
    else
        return value;
    return 0;
}

static bool read_samples(FILE *file, size_t size, Buffer *samples, Error *error)
{
    for (samples->size = 0; samples->size < size;) {
        size_t wanted = MIN(size - samples->size, (size_t)CHUNK_BYTES);
        uint8_t *room = buffer_reserve(samples, wanted);
        if (!room) return error_set(error, "does not fit in memory");
        size_t got = fread(room, 1, wanted, file);
        samples->size += got;
        if (got < wanted)
            return error_set(error, "is cut off after %zu of its %zu bytes of pixels",
                             samples->size, size);
    }
    return true;
}

/* Brings samples of one or two bytes to one byte from 0 to 255, in place. */
static void rescale(Buffer *samples, uint32_t maxval)
{
    enum { FRACTION_BITS = 24 };
    uint32_t factor = ((uint32_t)UINT8_MAX << FRACTION_BITS) / maxval + 1;
    bool wide = maxval > UINT8_MAX;
    uint8_t *bytes = samples->bytes;
    size_t count = samples->size = wide ? samples->size / 2 : samples->size;
    for (size_t i = 0; i < count; i++) {
        uint32_t sample = wide ? (uint32_t)bytes[2 * i] << 8 | bytes[2 * i + 1] : bytes[i];
        bytes[i] =
            (uint8_t)((MIN(sample, maxval) * factor + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS);
    }
}

static bool read_picture(PpmReader *reader, int first, Error *error)
{
    FILE *file = reader->file;
    if (!read_magic(reader, first, error)) return false;
    reader->width = read_field(file, "width", PPM_SIDE_MAX, error);
    reader->height = reader->width ? read_field(file, "height", PPM_SIDE_MAX, error) : 0;
    int maxval = reader->height ? read_field(file, "maxval", MAXVAL_MAX, error) : 0;
    if (!maxval) return false;
    size_t size = (size_t)reader->width * reader->height * (maxval > UINT8_MAX ? 6 : 3);
    if (!read_samples(file, size, &reader->rgb, error)) return false;
    if (maxval != UINT8_MAX) rescale(&reader->rgb, (uint32_t)maxval);
    return true;
}

PpmResult ppm_read(PpmReader *reader, Error *error)
{
    int first = skip_space(reader->file);
    Error fault;
    if (first != EOF && read_picture(reader, first, &fault)) {
        reader->count++;
        return PPM_PICTURE;
    }
    if (ferror(reader->file))
        error_set(error, "cannot read the input: %s", strerror(errno));
    else if (first == EOF)
        return PPM_END;
    else
        error_set(error, "frame %lld of the input %s", reader->count + 1, fault.message);
    return PPM_FAILED;
}

void ppm_reader_free(PpmReader *reader)
{
    buffer_free(&reader->rgb);
}
