/* The bundled pages and the manual, compiled into the program. tools/embed.ts writes the tables. */
#pragma once

#include <stddef.h>

typedef struct PageBytes {
    const char *data;
    size_t length;
} PageBytes;

typedef struct PageFile {
    /* "/" for the app's one HTML page. Those under "/assets/" are named by their content. */
    const char *path;
    const char *content_type;
    PageBytes plain;
    /* Empty for a picture that is compressed already. */
    PageBytes gzipped;
} PageFile;

/* Each ends in {0}. */
extern const PageFile PAGE_FILES[];
extern const PageFile MANUAL_FILES[];
