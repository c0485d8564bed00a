#include "server/media/json.h"

static int append_chunk(const char *bytes, size_t count, void *out)
{
    buffer_append(out, bytes, count);
    return 0;
}

void json_append_line(Buffer *out, json_t *value, size_t flags)
{
    if (json_dump_callback(value, append_chunk, out, flags) != 0) out->failed = true;
    buffer_append_text(out, "\n");
    json_decref(value);
}
