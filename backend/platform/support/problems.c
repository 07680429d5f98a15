#include "backend/platform/support/problems.h"

void problems_add(Problems *problems, const ErrorType *type, const char *const *params) {
    Error *problem = ARENA_NEW(problems->arena, Error);
    problem->arena = problems->arena;
    error_raise(problem, type, params);
    list_append(problems->arena, &problems->found, problem);
}

void problems_add_number(Problems *problems, const ErrorType *type, int64_t number) {
    problems_add(problems, type, PARAMS("number", arena_printf(problems->arena, "%ld", number)));
}

Json *problems_to_json(const Problems *problems, Language language) {
    Arena *arena = problems->arena;
    Json *items = json_new_array(arena);
    LIST_EACH (const Error, problem, problems->found) {
        json_append(arena, items,
                    params_to_json(arena, PARAMS("code", problem->type->code, "message",
                                                 text_in(problem->message, language))));
    }
    return items;
}
