/* The processes in the files of one run, so that a call from one file into another is checked. */
#pragma once

#include "validator/validator.h"

typedef struct ModelLibrary {
    Arena *arena;
    Profile profile;
    List paths;
    const char *caller_path;  /* where several files have a key, one in its folder is preferred */
    GHashTable *paths_by_key; /* made at the first call that leaves its file */
    GHashTable *models_by_path;
} ModelLibrary;

/* The `find` of CalledProcesses, whose context is a ModelLibrary. */
const Process *model_library_find(void *context, const char *key);
