/* The files in examples/, compiled into the program. */
#pragma once

typedef struct Example {
    const char *file_name;
    const char *xml;
} Example;

/* Made by the build. It ends in {0}. */
extern const Example EXAMPLES[];
