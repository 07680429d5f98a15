/* The SQL files of this folder, in the order of their names. */
#pragma once

typedef struct Migration {
    const char *name;
    const char *statements;
} Migration;

/* Made by the build. It ends in {0}. */
extern const Migration MIGRATIONS[];
