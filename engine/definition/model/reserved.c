#include "engine/definition/model/reserved.h"

static const char *const COUNTERS[] = {
    "nrOfInstances",
    "nrOfActiveInstances",
    "nrOfCompletedInstances",
    "nrOfApproved",
    "nrOfRejected",
    "loopCounter",
    NULL,
};

List counter_names(Arena *arena) {
    List names = {0};
    for (const char *const *name = COUNTERS; *name; name++) {
        list_append(arena, &names, *name);
    }
    return names;
}

bool variable_is_reserved(const Process *process, const char *name) {
    LIST_EACH (const Node, start, process->scope.start_events) {
        if (string_equals(start->initiator_variable, name)) {
            return true;
        }
    }
    return g_strv_contains(COUNTERS, name) || string_equals(name, INITIATOR_BUILT_IN);
}
