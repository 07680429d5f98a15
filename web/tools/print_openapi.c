/* Prints the server's OpenAPI document, with no database, for tools/types.ts. */
#include <stdio.h>

#include "backend/app/parts.h"
#include "backend/http/openapi.h"

int main(void) {
    Arena *arena = arena_new();
    puts(json_print(arena, openapi_document(arena, PARTS.routes)));
    arena_free(arena);
    return EXIT_SUCCESS;
}
