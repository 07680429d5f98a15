/* Steps that finished in the other engine, and that a handler may yet have to undo. Their data is
 * that of the adoption, which is also what the other engine would have given the handler. */
#include "engine/runtime/adopt/adopt.h"
#include "engine/runtime/compensation/compensation.h"

static Visit *add_visit(Run *run, const Execution *scope, VisitRole role, const FinishedStep *step,
                        Visit *last) {
    Visit *visit = visit_open(run, scope, role, step->node,
                              list_of_one(run->arena, input_new(run, last->number, NULL)));
    last->branches = last->role != VISIT_PROCESS && last->number != visit->scope;
    visit_close(run, visit, VISIT_PASSED);
    visit->started_at_ms = visit->ended_at_ms = step->at_ms;
    return visit;
}

static Execution execution_at(Execution *scope, const Node *node, Visit *visit) {
    return (Execution){.kind = EXECUTION_TOKEN,
                       .node = node,
                       .visit = visit,
                       .parent = scope,
                       .definition = scope->definition};
}

void adopt_effect(Run *run, Execution *scope, const Node *node, Visit *visit) {
    Execution step = execution_at(scope, node, visit);
    if (node->handler) {
        effect_note(run, &step);
    }
}

Visit *adopt_finished_steps(Run *run, Execution *scope, List steps, Visit *last) {
    LIST_EACH (const FinishedStep, step, steps) {
        Visit *entry = last = add_visit(run, scope, VISIT_STEP, step, last);
        entry->execution = run_next_number(run);
        if (step->inner.count) {
            Execution inside = execution_at(scope, step->node, entry);
            last = add_visit(run, scope, VISIT_EXIT, step,
                             adopt_finished_steps(run, &inside, step->inner, entry));
            last->entry = entry->number;
        }
        adopt_effect(run, scope, step->node, entry);
    }
    return last;
}

void adopt_inner_tokens(Run *run, Execution *scope, List finished, List sources) {
    Visit *entry = scope->visit ? scope->visit : scope->parent->visit;
    Visit *last = adopt_finished_steps(run, scope, finished, entry);
    adopt_tokens(run, scope, sources, last->number);
    if (last != entry) {
        last->branches = adopt_count_tokens(scope);
    }
}
