#include "server/cli/values.h"

#include <strings.h>
#include <uv.h>

#include "common/scenes/table.h"
#include "server/cli/suggest.h"

bool parse_choice(const char *text, const char *const *choices, int *index, Error *error)
{
    Suggestion suggestion = suggestion_start(text);
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(text, choices[i]) == 0) {
            *index = i;
            return true;
        }
        suggestion_offer(&suggestion, choices[i]);
    }
    OptionShape list = option_shape(&(Option){.choices = choices});
    if (suggestion.best)
        return error_set(error, "'%.40s' is not one of %s; did you mean %s?", text, list.text,
                         suggestion.best);
    return error_set(error, "'%.40s' is not one of %s", text, list.text);
}

bool parse_switch(const char *text, bool *on, Error *error)
{
    static const char *const PAIRS[] = {"yes",   "no", "on", "off",  "true",
                                        "false", "1",  "0",  nullptr};
    int index = 0;
    if (!parse_choice(text, PAIRS, &index, error)) return false;
    *on = index % 2 == 0;
    return true;
}

bool argument_number(const Arguments *arguments, const char *name, int low, int high, int *number,
                     Error *error)
{
    const char *text = argument_text(arguments, name);
    return !text || parse_number(text, low, high, number, error) ||
           error_prefix(error, "--%s", name);
}

bool argument_size(const Arguments *arguments, const char *name, Size least, Size most, Size *size,
                   Error *error)
{
    const char *text = argument_text(arguments, name);
    return !text || parse_size(text, least, most, size, error) || error_prefix(error, "--%s", name);
}

bool argument_seed(const Arguments *arguments, const char *name, Seed *seed, Error *error)
{
    const char *text = argument_text(arguments, name);
    return !text || seed_parse(seed, text, error) || error_prefix(error, "--%s", name);
}

Seed random_seed(void)
{
    uint64_t entropy = 0;
    uv_random(nullptr, nullptr, &entropy, sizeof entropy, 0, nullptr);
    return seed_from_entropy(entropy);
}

bool argument_choice(const Arguments *arguments, const char *name, int *index, Error *error)
{
    const char *text = argument_text(arguments, name);
    const Option *option = option_find(arguments->command->options, name);
    return !text || parse_choice(text, option->choices, index, error) ||
           error_prefix(error, "--%s", name);
}

const char *scene_word(int index)
{
    return index < SCENE_COUNT ? SCENES[index]->name : nullptr;
}
