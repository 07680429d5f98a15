/* What a server knows of the people, endpoints, lists, ledgers and processes that models name. */
#pragma once

#include "engine/base/base.h"

typedef enum NameKind {
    NAME_USER,
    NAME_GROUP,
    NAME_DEPARTMENT,
    NAME_POST,
    NAME_ENDPOINT,
    NAME_LIST,
    NAME_LEDGER,
    NAME_COLUMN, /* as list.column */
    NAME_PROCESS,
    NAME_KIND_COUNT,
} NameKind;

typedef enum NameStatus {
    NAME_UNKNOWN,
    NAME_KNOWN,
    NAME_LEFT,
    NAME_LEFT_WITH_STAND_IN, /* they have a substitute or a manager who has not */
} NameStatus;

typedef struct Name {
    NameKind kind;
    const char *id;
    NameStatus status;
} Name;

typedef struct Registry {
    /* Sets the status of each Name. All are of that kind, and no two have one id. */
    bool (*look_up)(void *context, NameKind kind, List names, Error *error);
    void *context;
} Registry;
