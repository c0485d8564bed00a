#include "server/cli/ini_file.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "common/base/buffer.h"

enum { FILE_MAX_KB = 256, VALUE_MAX = PATH_MAX };

#define BOM "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct {
    const char *rest;
    int line;
    int lines_ahead; /* that were read as part of a list, and that inih has yet to count */
    int failed_line; /* 0 until `error` is filled */
    IniEntry *entry;
    void *owner;
    Error *error;
} Reader;

/* Leaves the file in `text`, with a NUL after it. */
static bool read_text(const char *path, Buffer *text, Error *error)
{
    const size_t most = (size_t)FILE_MAX_KB * 1024;
    uint8_t *bytes = buffer_reserve(text, most + 1);
    FILE *file = bytes ? fopen(path, "re") : nullptr;
    if (!file) return error_set(error, "%s", strerror(errno));
    size_t size = fread(bytes, 1, most + 1, file);
    int fault = ferror(file) ? errno : 0;
    fclose(file);
    if (fault) return error_set(error, "%s", strerror(fault));
    if (memchr(bytes, '\0', size))
        return error_set(error, "it holds NUL bytes, as UTF-16 does; save it as UTF-8");
    if (size > most) return error_set(error, "it is larger than %d KB", FILE_MAX_KB);
    bytes[size] = '\0';
    return true;
}

static bool check_line(const char *line, ptrdiff_t length, int most, Error *error)
{
    if (length > most)
        return error_set(error,
                         "the line is longer than %d characters; break a list after a comma and "
                         "indent the rest, or use a flag or variable",
                         most);
    if (memmem(line, length, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)))
        return error_set(error,
                         "the line holds a no-break space, as pasted text may; type it again");
    return true;
}

/* Leaves out the indent, which inih would take for the last value's continuation. */
static char *read_line(Reader *reader, char *line, int capacity)
{
    if (reader->failed_line || !*reader->rest) return nullptr;
    reader->line++;
    const char *start = reader->rest + strspn(reader->rest, " \t");
    const char *end = start + strcspn(start, "\r\n");
    reader->rest = end + (*end == '\r');
    reader->rest += *reader->rest == '\n';

    if (*start == '#' || *start == ';') end = start;
    while (end > start && isspace((unsigned char)end[-1])) end--;
    if (!check_line(start, end - start, capacity - (int)sizeof "\r\n", reader->error)) {
        reader->failed_line = reader->line;
        return nullptr;
    }
    snprintf(line, capacity, "%.*s", (int)(end - start), start);
    return line;
}

static char *next_line(char *line, int capacity, void *stream)
{
    Reader *reader = stream;
    if (!reader->lines_ahead) return read_line(reader, line, capacity);
    reader->lines_ahead--;
    *line = '\0';
    return line;
}

/* Drops quotes and a trailing comment, in place. */
static bool clean_value(char *value, Error *error)
{
    if (*value == '"' || *value == '\'') {
        char *close = strchr(value + 1, *value);
        const char *after = close ? close + 1 + strspn(close + 1, " \t") : nullptr;
        if (!after || !strchr("#;", *after))
            return error_set(error, "the value must end with its closing quote");
        *close = '\0';
        memmove(value, value + 1, close - value);
        return true;
    }
    char *end = value;
    for (char *at = value; *at; at++) {
        if (at == value ? *at == '#' : strchr("#;", *at) && isblank((unsigned char)at[-1])) break;
        if (!isblank((unsigned char)*at)) end = at + 1;
    }
    *end = '\0';
    return true;
}

/* After a comma, an indented line that sets no key holds more of the value. */
static bool goes_on(const char *value, const char *rest)
{
    return *value && value[strlen(value) - 1] == ',' && isblank((unsigned char)*rest) &&
           rest[strcspn(rest, "=#;\r\n")] != '=';
}

static bool read_rest_of_list(Reader *reader, char value[VALUE_MAX])
{
    while (goes_on(value, reader->rest)) {
        char more[INI_MAX_LINE];
        if (!read_line(reader, more, sizeof more) || !clean_value(more, reader->error))
            return false;
        reader->lines_ahead++;
        size_t used = strlen(value), room = VALUE_MAX - used;
        if (*more && (size_t)snprintf(value + used, room, " %s", more) >= room)
            return error_set(reader->error, "the value is longer than %d bytes", VALUE_MAX - 1);
    }
    return true;
}

static int take_entry(void *user, const char *, const char *key, const char *written)
{
    Reader *reader = user;
    int first_line = reader->line;
    char value[VALUE_MAX];
    snprintf(value, sizeof value, "%s", written);
    if (!clean_value(value, reader->error) || !read_rest_of_list(reader, value))
        reader->failed_line = reader->line;
    else if (!reader->entry(reader->owner, key, value, first_line, reader->error))
        reader->failed_line = first_line;
    return true;
}

bool ini_file_read(const char *path, IniEntry *entry, void *owner, Error *error)
{
    Buffer text = {};
    if (!read_text(path, &text, error)) {
        buffer_free(&text);
        return error_prefix(error, "cannot read %.200s", path);
    }
    Reader reader = {.rest = (char *)text.bytes, .entry = entry, .owner = owner, .error = error};
    if (strncmp(reader.rest, BOM, strlen(BOM)) == 0) reader.rest += strlen(BOM);
    int malformed_line = ini_parse_stream(next_line, &reader, take_entry, &reader);
    buffer_free(&text);

    if (malformed_line)
        return error_set(error, "%.200s:%d: write 'key = value', or start a comment with #", path,
                         malformed_line);
    return !reader.failed_line || error_prefix(error, "%.200s:%d", path, reader.failed_line);
}
