/* Whatever libpq would take for a password in an accepted URL is concealed. */
#include <libpq-fe.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/store/url.h"

enum { URL_MAX = 256 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    if (count > URL_MAX) return 0;
    char url[2 * URL_MAX], shown[4 * URL_MAX];
    snprintf(url, sizeof url, "postgres://%.*s", (int)count, (const char *)bytes);
    if (!url_check_postgres(url, &(Error){""})) return 0;
    url_conceal(url, shown, sizeof shown);

    PQconninfoOption *options = PQconninfoParse(shown, nullptr);
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        if (option->val && option->dispchar[0] == '*' && strcmp(option->val, "***") != 0) abort();
    PQconninfoFree(options);
    return 0;
}
