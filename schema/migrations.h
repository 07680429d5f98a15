/* The SQL files of this folder, in the order of their names. */
#pragma once

typedef struct Migration {
    const char *name;
    const char *statements;
} Migration;

/* Made by the build. They end in {0}. */
extern const Migration MIGRATIONS[];
/* Views hold no data, so they are no migrations: all are made anew whenever one has changed. */
extern const Migration VIEWS[];
