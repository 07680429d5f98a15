#include "engine/runtime/behaviour/failures.h"

#include <string.h>

static bool is_part_of_name(char character) {
    return g_ascii_isalnum(character) || character == '_' || character == '$';
}

/* As a whole name: `a.Timeout` is in neither `a.TimeoutLater` nor the frame `a.Timeout.run`. */
static bool mentions(const char *failure, const char *name) {
    size_t length = name ? strlen(name) : 0;
    for (const char *at = name ? strstr(failure, name) : NULL; at; at = strstr(at + 1, name)) {
        const char *after = at + length + (at[length] == '.');
        if ((at == failure || !is_part_of_name(at[-1])) && !is_part_of_name(*after)) {
            return true;
        }
    }
    return !name;
}

/* One that names the exception comes before one for any failure. */
static const char *code_at(const Node *step, const char *failure) {
    const char *for_any = NULL;
    LIST_EACH (const FailureMapping, mapping, step->failure_mappings) {
        if (!mentions(failure, mapping->exception) || !mentions(failure, mapping->root_cause)) {
            continue;
        }
        if (mapping->exception) {
            return mapping->error_code;
        }
        for_any = for_any ? for_any : mapping->error_code;
    }
    return for_any;
}

/* As in Flowable, only the nearest call has a say. It has none in what undoes a step. */
MappedFailure failure_mapped(Execution *job_step, const char *failure) {
    const char *own = code_at(job_step->node, failure);
    Execution *call = execution_process(job_step)->parent;
    bool has_caller = call && execution_undoing(call) == execution_undoing(job_step);
    return own || !has_caller ? (MappedFailure){own, job_step}
                              : (MappedFailure){code_at(call->node, failure), call};
}
