#include "tests/bench/web_wire.h"

#include <string.h>

#include "common/base/numbers.h"

enum { FINAL = 0x80, MASKED = 0x80, LENGTH_16 = 126, LENGTH_64 = 127, BLANK_LINE = 0x0D0A0D0A };

void web_wire_request(Buffer *out, const char *command, int cols, int rows, const char *term)
{
    int length = (int)strcspn(command, " ");
    buffer_printf(out, term ? "GET /ws?scene=%.*s&" : "GET /%.*s?", length, command);
    if (command[length]) buffer_printf(out, "seed=%s&", command + length + 1);
    buffer_printf(out, "size=%dx%d", cols, rows);
    if (term)
        buffer_printf(out, "&term=%s HTTP/1.1\r\n" WEBSOCKET_HEADERS, term);
    else
        buffer_append_text(out, " HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept: */*\r\n\r\n");
}

void web_wire_skip_head(WebWire *wire, const uint8_t **at, const uint8_t *end)
{
    while (!wire->is_open && *at < end) {
        wire->recent = wire->recent << 8 | *(*at)++;
        wire->is_open = wire->recent == BLANK_LINE;
    }
}

/* Returns whether the header is complete. */
static bool take_header_byte(WebWire *wire, uint8_t byte)
{
    wire->header[wire->header_size++] = byte;
    int length = wire->header[1];
    int size = length == LENGTH_64 ? WEB_HEADER_MAX : length == LENGTH_16 ? 4 : 2;
    if (wire->header_size < size) return false;
    wire->left = size == 2 ? (uint64_t)length : 0;
    for (int i = 2; i < size; i++) wire->left = wire->left << 8 | wire->header[i];
    wire->header_size = 0;
    int opcode = wire->header[0] & 0xF;
    wire->opcode = opcode ? opcode : wire->message_opcode;
    if (wire->opcode < WEB_CLOSE) wire->message_opcode = wire->opcode;
    return true;
}

WebPiece web_wire_read(WebWire *wire, const uint8_t **at, const uint8_t *end)
{
    for (bool has_header = wire->left; !has_header; has_header = take_header_byte(wire, *(*at)++))
        if (*at == end) return (WebPiece){};
    WebPiece piece = {wire->opcode, *at, MIN(wire->left, (size_t)(end - *at))};
    *at += piece.count;
    wire->left -= piece.count;
    return piece;
}

/* In short frames, with a mask that changes nothing. */
void web_wire_append(Buffer *out, int opcode, const uint8_t *bytes, size_t count)
{
    do {
        size_t size = MIN(count, (size_t)LENGTH_16 - 1);
        buffer_append(out, (uint8_t[]){FINAL | opcode, MASKED | size, 0, 0, 0, 0}, 6);
        buffer_append(out, bytes, size);
        bytes += size;
        count -= size;
    } while (count);
}
