#include "common/base/seed.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/base/random.h"
#include "common/base/text.h"

static uint64_t hash_text(const char *text)
{
    uint64_t hash = 0;
    for (; *text; text++) hash = random_mix(hash + (unsigned char)*text);
    return hash;
}

bool seed_parse(Seed *seed, const char *text, Error *error)
{
    while (isspace((unsigned char)*text)) text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1])) length--;
    if (length == 0 || length > SEED_TEXT_MAX)
        return error_set(error, "a seed is 1 to %d characters long", SEED_TEXT_MAX);

    Seed parsed = {};
    for (size_t i = 0; i < length; i++) {
        if (!text_is_printable((unsigned char)text[i]))
            return error_set(error, "a seed is made of ASCII letters, digits and punctuation");
        parsed.text[i] = (char)tolower((unsigned char)text[i]);
    }
    parsed.value = hash_text(parsed.text);
    *seed = parsed;
    return true;
}

Seed seed_from_entropy(uint64_t entropy)
{
    Seed seed = {};
    snprintf(seed.text, sizeof seed.text, "%u", (unsigned)(1000000 + entropy % 9000000));
    seed.value = hash_text(seed.text);
    return seed;
}
