/* Writers of the documents that follow from the tables of commands and options. They run at build
 * time, and are no part of the program. */
#pragma once

#include <stdio.h>

void describe_manual_page(FILE *out);
void describe_bash_completion(FILE *out);
void describe_sample_config(FILE *out);
