/* What a model may read of the company's stored data. A fact is one JSON value, which a kind, a
 * source and a key name. */
#pragma once

#include "engine/base/base.h"

typedef enum FactKind {
    FACT_ROW,     /* a list and a key: {label, values: {column: value}, dates?: [column]} */
    FACT_REQUEST, /* a process's key and an approved request's id: {label, initiator} */
    FACT_BALANCE, /* a ledger and an account: what is available, as a number */
    FACT_KIND_COUNT,
} FactKind;

typedef struct FactName {
    FactKind kind;
    const char *source;
    const char *key;
} FactName;

/* The key that a text or a number stands for. NULL for any other value, and for "". */
const char *fact_key(const Json *value);
