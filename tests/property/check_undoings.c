/* Each effect that is undone is compensated exactly once, the latest first, with the data that its
 * step had, and before that step runs again. The world outside is followed from the trail and the
 * jobs alone. A random model's handlers are all jobs. */
#include "engine/state/document.h"
#include "tests/property/walk.h"

/* One run of a step that has a handler. */
typedef struct Deed {
    const Visit *visit;
    const Node *step;
    bool is_done;   /* else its job was under way, and has not answered */
    bool is_undone; /* so its handler must run */
    bool is_handled;
    Number job; /* of its handler, until that answers */
} Deed;

typedef struct Deeds {
    List all;
    GHashTable *amounts; /* what each step's job has answered, by its visit */
} Deeds;

Deeds *deeds_new(Arena *arena) {
    Deeds *deeds = ARENA_NEW(arena, Deeds);
    deeds->amounts = arena_pointer_map(arena);
    return deeds;
}

static const Visit *visit_numbered(const Walk *walk, Number number) {
    return g_hash_table_lookup(walk->visits, NUMBER_KEY(number));
}

static Deed *deed_of(const Walk *walk, Number visit) {
    LIST_EACH (Deed, deed, walk->deeds->all) {
        if (deed->visit->number == visit) {
            return deed;
        }
    }
    return NULL;
}

static void add_deed(Walk *walk, const Visit *visit, const Node *step, bool is_done) {
    Deed *deed = ARENA_NEW(walk->arena, Deed);
    *deed = (Deed){visit, step, is_done, .is_undone = !is_done};
    list_append(walk->arena, &walk->deeds->all, deed);
}

static bool was_withdrawn(const Walk *walk, const Visit *visit) {
    LIST_EACH (const Wait, job, walk->sandbox->changes.jobs_withdrawn) {
        if (job->execution == visit->execution) {
            return true;
        }
    }
    return false;
}

static void note_visits(Walk *walk) {
    const Json *entry = walk->sandbox->changes.trail;
    JSON_EACH (document, json_get(entry, "visits")) {
        const Visit *visit = visit_numbered(walk, (Number)json_get_integer(document, "number"));
        const Node *step =
            process_find_node(walk_definition(walk, visit->definition_id)->process, visit->node_id);
        bool has_finished = visit->end == VISIT_PASSED || visit->end == VISIT_APPROVED;
        if (step && step->handler &&
            visit->role == (step->multi_instance ? VISIT_ELEMENT : VISIT_STEP) &&
            (has_finished || was_withdrawn(walk, visit))) {
            add_deed(walk, visit, step, has_finished);
        }
    }
    JSON_EACH (number, json_get(entry, "undone")) {
        Deed *deed = deed_of(walk, (Number)json_integer(number));
        if (deed) {
            deed->is_undone = true;
        }
    }
}

/* Which steps an event of the model reaches is for the engine's tests. Here it is believed. */
static void note_thrown(Walk *walk, const Visit *event) {
    LIST_EACH (const Input, input, event ? event->compensated : (List){0}) {
        deed_of(walk, input->visit)->is_undone = true;
    }
}

static void note_causes(Walk *walk) {
    const Instance *instance = walk->sandbox->instance;
    JSON_EACH (document, json_get(walk->sandbox->changes.trail, "visits")) {
        note_thrown(walk, visit_numbered(walk, (Number)json_get_integer(document, "number")));
    }
    LIST_EACH (const Execution, execution, execution_subtree(walk->arena, instance->root)) {
        note_thrown(walk, execution->visit);
    }
    bool ends_all = instance_has_ended(instance) &&
                    instance_status(instance, instance->root) != STATUS_COMPLETED;
    LIST_EACH (Deed, deed, walk->deeds->all) {
        deed->is_undone |= ends_all;
        if (deed->job && deed->job == walk->command->wait) {
            deed->job = 0;
        }
    }
}

static bool lies_in_undone_deed(const Walk *walk, const Deed *deed) {
    for (const Visit *outer = visit_numbered(walk, deed->visit->scope); outer;
         outer = visit_numbered(walk, outer->scope)) {
        const Deed *whole = deed_of(walk, outer->number);
        if (whole && whole->is_undone) {
            return true;
        }
    }
    return false;
}

static bool is_owed(const Walk *walk, const Deed *deed) {
    return deed->job || (deed->is_done && deed->is_undone && !deed->is_handled &&
                         !lies_in_undone_deed(walk, deed));
}

static bool descends_from(const Walk *walk, const Visit *visit, Number earlier, GHashTable *seen) {
    LIST_EACH (const Input, input, visit ? visit->inputs : (List){0}) {
        if (input->visit == earlier ||
            (input->visit > earlier && g_hash_table_add(seen, NUMBER_KEY(input->visit)) &&
             descends_from(walk, visit_numbered(walk, input->visit), earlier, seen))) {
            return true;
        }
    }
    return false;
}

static bool is_part_of(const Walk *walk, const Deed *part, const Deed *whole) {
    const Visit *outer = part->visit;
    while (outer && outer->scope != whole->visit->number) {
        outer = visit_numbered(walk, outer->scope);
    }
    return outer;
}

static void check_handler(Walk *walk, const Wait *job, const Execution *undoing) {
    Deed *deed = deed_of(walk, undoing->effect->visit);
    if (!deed || !deed->is_done || !deed->is_undone || deed->is_handled ||
        !string_equals(job->activity_id, deed->step->handler->id)) {
        trial_fail(walk->trial, "%s runs twice, or for what stands", job->activity_id);
        return;
    }
    deed->is_handled = true;
    deed->job = job->number;
    trial_count(walk->trial, "a handler runs");
    if (deed->visit->process != ROOT_EXECUTION) {
        trial_count(walk->trial, "a handler runs for a call");
    }
    if (deed->step->body) {
        trial_count(walk->trial, "a handler runs for a sub-process");
    }
    LIST_EACH (const Deed, later, walk->deeds->all) {
        if (is_owed(walk, later) && !is_part_of(walk, later, deed) &&
            descends_from(walk, later->visit, deed->visit->number,
                          arena_pointer_map(walk->arena))) {
            trial_fail(walk->trial, "%s is undone before %s", deed->step->id, later->step->id);
        }
    }
    const Json *amount = g_hash_table_lookup(walk->deeds->amounts, NUMBER_KEY(deed->visit->number));
    const Json *input =
        view_job_input(walk->arena, &walk->sandbox->world,
                       sandbox_load(walk->sandbox, &walk->error), job->number, &walk->error);
    if (amount && !json_equals(amount, json_get(input, "amount"))) {
        trial_fail(walk->trial, "%s does not get what its step had", job->activity_id);
    }
}

static void check_step_may_run(Walk *walk, const Wait *job) {
    LIST_EACH (const Deed, deed, walk->deeds->all) {
        /* A group's later elements, and the answer after a lock has run out, do not wait. */
        bool could_wait = !deed->step->multi_instance && deed->visit->end != VISIT_CANCELLED;
        if (could_wait && is_owed(walk, deed) && string_equals(deed->step->id, job->activity_id)) {
            trial_fail(walk->trial, "%s runs again before it is undone", job->activity_id);
        }
    }
}

void walk_note_answer(Walk *walk, const Execution *waiter, const Json *variables) {
    Number visit = waiter->effect ? waiter->effect->visit : waiter->visit->number;
    g_hash_table_insert(walk->deeds->amounts, NUMBER_KEY(visit), json_get(variables, "amount"));
    if (waiter->effect) {
        deed_of(walk, visit)->is_done = true;
        trial_count(walk->trial, "a late answer");
    }
}

static void count_causes(Walk *walk) {
    LIST_EACH (const Event, event, walk->sandbox->changes.events) {
        if (event->type == EVENT_ACTIVITY_COMPENSATE) {
            trial_count(walk->trial, arena_printf(walk->arena, "undone by: %s", event->reason));
        }
    }
}

void check_undoings(Walk *walk) {
    const Instance *instance = walk->sandbox->instance;
    note_visits(walk);
    note_causes(walk);
    count_causes(walk);
    LIST_EACH (const Wait, job, walk->sandbox->changes.waits_added) {
        const Execution *waiter = instance_find_execution(instance, job->execution);
        if (job->kind == WAIT_WORKER && waiter->parent->effect) {
            check_handler(walk, job, waiter->parent);
        } else if (job->kind == WAIT_WORKER && walk->command->kind != COMMAND_MIGRATE) {
            check_step_may_run(walk, job);
        }
    }
    LIST_EACH (const Deed, deed, instance->root->undoings.count ? (List){0} : walk->deeds->all) {
        if (is_owed(walk, deed)) {
            trial_fail(walk->trial, "%s is undone, but never compensated", deed->step->id);
        }
    }
    LIST_EACH (const Execution, token, execution_subtree(walk->arena, instance->root)) {
        if (token->is_held && token->node->handler && !token->effect) {
            trial_count(walk->trial, "a step waits for its handler");
        }
    }
}
