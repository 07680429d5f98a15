/* The bundled pages, compiled into the program. tools/build.ts writes the table. */
#pragma once

#include <stddef.h>

typedef struct PageBytes {
    const char *data;
    size_t length;
} PageBytes;

typedef struct PageFile {
    /* "/" for the one HTML page. All others are under "/assets/", and named by their content. */
    const char *path;
    const char *content_type;
    PageBytes plain;
    PageBytes gzipped;
} PageFile;

/* It ends in {0}. */
extern const PageFile PAGE_FILES[];
