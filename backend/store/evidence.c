#include "backend/store/evidence.h"

#include "backend/platform/support/secrets.h"

const char *fingerprint(Arena *arena, const char *text) {
    return digest_of_parts(arena, PARAMS(text), NULL, 0);
}

const char *row_label(Arena *arena, const char *kind, Number number) {
    return arena_printf(arena, "%s %d", kind, number);
}

const char *round_end_text(Arena *arena, const char *decision, int64_t ended_at_ms) {
    return arena_printf(arena, "%s %ld", decision, ended_at_ms);
}

const char *file_label(Arena *arena, const char *id) {
    return arena_printf(arena, "attachment %s", id);
}

const char *file_text(Arena *arena, const Json *file) {
    return arena_printf(arena, "%s %ld %s", json_get_string(file, "sha256"),
                        json_get_integer(file, "size"), json_get_string(file, "name"));
}

Json *evidence_new(Arena *arena, const char *state) {
    Json *evidence = json_new_object(arena);
    json_put_string(arena, evidence, "read", state ? fingerprint(arena, state) : NULL);
    json_put(arena, evidence, "wrote", json_new_object(arena));
    return evidence;
}

void evidence_note(Arena *arena, Json *evidence, const char *kind, Number number,
                   const char *text) {
    json_put_string(arena, json_get(evidence, "wrote"), row_label(arena, kind, number),
                    fingerprint(arena, text));
}

void evidence_note_file(Arena *arena, Json *evidence, const Json *file) {
    json_put_string(arena, json_get(evidence, "wrote"),
                    file_label(arena, json_get_string(file, "id")),
                    fingerprint(arena, file_text(arena, file)));
}

/* The nearest of each name comes first, and stays. */
static void add_locals(Arena *arena, Json *locals, List variables) {
    LIST_EACH (const Variable, variable, variables) {
        if (json_get(locals, variable->name)) {
            continue;
        }
        Json *local = json_put(arena, locals, variable->name, json_new_object(arena));
        if (variable->digest) {
            json_put_string(arena, local, "digest", variable->digest);
        } else {
            json_put_copy(arena, local, "value", variable->value);
        }
    }
}

void evidence_note_locals(Arena *arena, Json *evidence, const Instance *instance,
                          const Task *task) {
    Json *locals = json_new_object(arena);
    for (const Execution *scope = instance_find_execution(instance, task->execution);
         scope && scope->parent; scope = scope->kind == EXECUTION_PROCESS ? NULL : scope->parent) {
        add_locals(arena, locals, scope->variables);
    }
    if (json_first(locals)) {
        json_put(arena, evidence, "locals", locals);
    }
}
