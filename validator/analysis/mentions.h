/* Every place where a process spells out a user, a group, a department or an endpoint. */
#pragma once

#include "engine/definition/model/model.h"
#include "validator/registry.h"

typedef struct Mention {
    NameKind kind;
    const char *id;
    const Node *node;    /* NULL for those who may start the process */
    bool is_relied_upon; /* with nobody of that name, the step is set to pass by itself */
} Mention;

List process_mentions(Arena *arena, const Process *process);
