#include "server/net/proxy_header.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"

static const char TEXT_SIGNATURE[] = "PROXY ", BINARY_SIGNATURE[] = "\r\n\r\n\0\r\nQUIT\n";

/* Version 2: offsets, the values of its command byte, and the halves of its family byte. */
enum { COMMAND_AT = 12, FAMILY_AT = 13, LENGTH_AT = 14, ADDRESSES_AT = 16 };
enum { COMMAND_LOCAL = 0x20, COMMAND_PROXY = 0x21 };
enum { FAMILY_UNSPEC, FAMILY_IPV4, FAMILY_IPV6, FAMILY_UNIX, FAMILY_COUNT };
enum { TRANSPORT_UNSPEC, TRANSPORT_STREAM, TRANSPORT_DATAGRAM, TRANSPORT_COUNT };

/* `address` is in network order. Nothing here has a use for the port. */
static Endpoint endpoint_at(int family, const void *address)
{
    Endpoint endpoint = {.ss_family = (sa_family_t)family};
    uint8_t *bytes = (uint8_t *)&endpoint;
    if (family == AF_INET)
        memcpy(bytes + offsetof(struct sockaddr_in, sin_addr), address, sizeof(struct in_addr));
    else
        memcpy(bytes + offsetof(struct sockaddr_in6, sin6_addr), address, sizeof(struct in6_addr));
    return endpoint;
}

static bool is_port(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && !text[digits] && (text[0] != '0' || digits == 1) &&
           strtoul(text, nullptr, 10) <= UINT16_MAX;
}

/* `line` is what stands between the signature and CRLF. */
static ProxyState read_line(char *line, size_t length, Endpoint *source)
{
    enum { PROTOCOL, SOURCE, DESTINATION, SOURCE_PORT, DESTINATION_PORT, WORD_COUNT };
    if (strncmp(line, "UNKNOWN", strlen("UNKNOWN")) == 0) return PROXY_COMPLETE;
    if (strlen(line) != length) return PROXY_MALFORMED;
    const char *words[WORD_COUNT];
    for (int i = 0; i < WORD_COUNT; i++)
        if (!(words[i] = strsep(&line, " "))) return PROXY_MALFORMED;

    int family = strcmp(words[PROTOCOL], "TCP4") == 0 ? AF_INET : AF_INET6;
    struct in6_addr from, to;
    if (line || (family == AF_INET6 && strcmp(words[PROTOCOL], "TCP6") != 0) ||
        inet_pton(family, words[SOURCE], &from) != 1 ||
        inet_pton(family, words[DESTINATION], &to) != 1 || !is_port(words[SOURCE_PORT]) ||
        !is_port(words[DESTINATION_PORT]))
        return PROXY_MALFORMED;
    *source = endpoint_at(family, &from);
    return PROXY_COMPLETE;
}

static ProxyState judge_text(ProxyHeader *header)
{
    char *line = (char *)header->start + strlen(TEXT_SIGNATURE);
    char *end = (char *)header->start + header->size - strlen("\r\n");
    if (memcmp(end, "\r\n", strlen("\r\n")) != 0)
        return header->size < PROXY_LINE_MAX ? PROXY_INCOMPLETE : PROXY_MALFORMED;
    *end = '\0';
    return read_line(line, (size_t)(end - line), &header->source);
}

/* Whatever follows the addresses is TLVs, which a receiver may skip. */
static ProxyState judge_binary(ProxyHeader *header)
{
    static const size_t ADDRESS_BYTES[FAMILY_COUNT] = {
        [FAMILY_IPV4] = 12, [FAMILY_IPV6] = 36, [FAMILY_UNIX] = 216};
    if (header->size < ADDRESSES_AT) return PROXY_INCOMPLETE;
    const uint8_t *start = header->start;
    size_t length = (size_t)start[LENGTH_AT] << 8 | start[LENGTH_AT + 1];
    int family = start[FAMILY_AT] >> 4, transport = start[FAMILY_AT] & 0xF;
    bool is_local = start[COMMAND_AT] == COMMAND_LOCAL;
    if (!is_local && (start[COMMAND_AT] != COMMAND_PROXY || family >= FAMILY_COUNT ||
                      transport >= TRANSPORT_COUNT ||
                      (transport != TRANSPORT_UNSPEC && length < ADDRESS_BYTES[family])))
        return PROXY_MALFORMED;
    if (header->size < ADDRESSES_AT + length) return PROXY_INCOMPLETE;
    if (!is_local && transport == TRANSPORT_STREAM &&
        (family == FAMILY_IPV4 || family == FAMILY_IPV6))
        header->source =
            endpoint_at(family == FAMILY_IPV4 ? AF_INET : AF_INET6, start + ADDRESSES_AT);
    return PROXY_COMPLETE;
}

static ProxyState judge(ProxyHeader *header)
{
    bool is_text = header->start[0] == (uint8_t)TEXT_SIGNATURE[0];
    size_t length = (is_text ? sizeof TEXT_SIGNATURE : sizeof BINARY_SIGNATURE) - 1;
    const char *signature = is_text ? TEXT_SIGNATURE : BINARY_SIGNATURE;
    if (memcmp(header->start, signature, MIN(header->size, length)) != 0) return PROXY_ABSENT;
    if (header->size <= length) return PROXY_INCOMPLETE;
    return is_text ? judge_text(header) : judge_binary(header);
}

size_t proxy_header_feed(ProxyHeader *header, const uint8_t *bytes, size_t count)
{
    size_t taken = 0;
    for (; taken < count && header->state == PROXY_INCOMPLETE; taken++) {
        if (header->size < PROXY_LINE_MAX) header->start[header->size] = bytes[taken];
        header->size++;
        header->state = judge(header);
    }
    return taken;
}
