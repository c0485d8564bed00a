#include "deploy/manual/describe.h"

#include "common/base/numbers.h"

int main(int argc, char **argv)
{
    static void (*const WRITERS[])(FILE *) = {describe_manual_page, describe_bash_completion,
                                              describe_sample_config};
    if (argc != 1 + COUNT_OF(WRITERS)) {
        fputs("usage: ttyscape_describe MANUAL_PAGE BASH_COMPLETION SAMPLE_CONFIG\n", stderr);
        return 2;
    }
    for (int i = 1; i < argc; i++) {
        FILE *out = fopen(argv[i], "w");
        if (out) WRITERS[i - 1](out);
        if (!out || fclose(out) != 0) {
            perror(argv[i]);
            return 1;
        }
    }
    return 0;
}
