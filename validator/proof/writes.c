/* What each node can change. In doubt, it can. */
#include <string.h>

#include "engine/definition/form/bindings.h"
#include "engine/definition/form/field_rules.h"
#include "engine/definition/form/paths.h"
#include "engine/definition/model/compensation.h"
#include "engine/definition/model/decisions.h"
#include "engine/definition/model/step_names.h"
#include "validator/proof/ground.h"

/* How a field comes by its value. */
typedef struct Origin {
    List sources;
    bool is_restless; /* a formula among them reads the time, or something outside the request */
    bool has_first_value;
    bool can_be_hidden;
} Origin;

bool spot_asks_people(const Spot *spot) {
    const Node *node = spot->node;
    return node->kind == NODE_USER_TASK || (node->kind == NODE_START_EVENT && !node->scope->owner &&
                                            node->trigger.kind == TRIGGER_NONE);
}

static List fields_overlapping(Arena *arena, const Process *process, const char *path) {
    List fields = {0};
    LIST_EACH (const RecordField, field, process->record ? process->record->order : (List){0}) {
        if (path_covers(field->name, path) || path_covers(path, field->name)) {
            list_append(arena, &fields, field);
        }
    }
    return fields;
}

List field_sources(Arena *arena, const Process *process, const char *name) {
    List sources = list_of_one(arena, name);
    for (size_t i = 0; i < sources.count; i++) {
        LIST_EACH (const RecordField, field, fields_overlapping(arena, process, sources.items[i])) {
            LIST_EACH (const char, read, field->reads) {
                strings_add_once(arena, &sources, read);
            }
        }
    }
    return sources;
}

static bool reads_the_outside(const FormRule *rule) {
    const char *source = rule && rule->expression ? expression_source(rule->expression) : "";
    bool is_restless = strstr(source, "now") || strstr(source, "today");
    for (const FeelFunction *function = MODEL_FUNCTIONS; function->name; function++) {
        is_restless |= strstr(source, function->name) != NULL;
    }
    return is_restless;
}

static void note_rules(Origin *origin, const RecordField *field, bool is_itself) {
    LIST_EACH (const FormField, definition, field->definitions) {
        origin->is_restless |=
            definition->kind == HOLDS_RANGE || reads_the_outside(definition->rules[RULE_FORMULA]);
        origin->has_first_value |= definition->is_computed || definition->rules[RULE_DEFAULT];
        for (const FormField *part = definition; part; part = part->parent) {
            origin->is_restless |= reads_the_outside(part->rules[RULE_HIDE]);
            origin->can_be_hidden |= is_itself && part->rules[RULE_HIDE];
        }
    }
}

static Origin origin_of(Arena *arena, const Process *process, const Cut *cut) {
    Origin origin = {.sources = field_sources(arena, process, cut->name)};
    LIST_EACH (const char, source, origin.sources) {
        LIST_EACH (const RecordField, field, fields_overlapping(arena, process, source)) {
            note_rules(&origin, field, source == cut->name);
        }
    }
    LIST_EACH (const InitialVariable, initial, process->scope.initial_variables) {
        origin.has_first_value |= string_equals(initial->name, cut->variable);
    }
    return origin;
}

bool step_may_change(Arena *arena, const Node *step, const char *path) {
    if (!step_may_write(step, path_variable(arena, path))) {
        return false;
    }
    const RecordField *column = record_find(step->scope->process->record, path);
    if (!column || !column->list || column->list->list) {
        return true;
    }
    LIST_EACH (const FormField, part, components_below(arena, step_form(arena, step)->root)) {
        bool changes_lines =
            string_equals(part->name, column->list->name) && !part->has_fixed_lines;
        if (changes_lines || (part->is_editable && string_equals(part->name, path))) {
            return true;
        }
    }
    return false;
}

static bool maps_to(Arena *arena, List mappings, const char *path) {
    LIST_EACH (const Mapping, mapping, mappings) {
        if (string_equals(path_variable(arena, mapping->target), path_variable(arena, path))) {
            return true;
        }
    }
    return false;
}

/* A worker that reports an error may send any variables with it. */
static bool catches_from_job(const Node *event) {
    const Node *guarded = event->host ? event->host : event->scope->owner->scope->owner;
    LIST_EACH (const Node, node, event->scope->process->all_nodes) {
        bool is_guarded =
            !guarded || node == guarded || (guarded->body && scope_contains(guarded->body, node));
        if (is_guarded && node->kind == NODE_SERVICE_TASK) {
            return true;
        }
    }
    return false;
}

static bool writes_directly(Arena *arena, const Spot *spot, const char *path) {
    const Node *node = spot->node;
    TriggerKind trigger = node->trigger.kind;
    if (strings_contain(node_result_names(arena, node), path_variable(arena, path))) {
        return true;
    }
    if (node->keeps_answer) {
        return false;
    }
    if (spot_asks_people(spot)) {
        return step_may_change(arena, node, path);
    }
    switch (node->kind) {
    case NODE_SERVICE_TASK:
        return maps_to(arena, node->outputs, path) || (!node->outputs.count && spot->waits);
    case NODE_CALL_ACTIVITY:
        return node->call.returns_variables || maps_to(arena, node->outputs, path);
    case NODE_MANUAL_TASK:
        return node->decision &&
               strings_contain(node->decision->writes, path_variable(arena, path));
    case NODE_RECEIVE_TASK:
        return true;
    case NODE_START_EVENT:
    case NODE_CATCH_EVENT:
    case NODE_BOUNDARY_EVENT:
        return trigger == TRIGGER_MESSAGE || trigger == TRIGGER_SIGNAL ||
               (trigger == TRIGGER_ERROR && (node->host || node->scope->owner) &&
                catches_from_job(node));
    default:
        return false;
    }
}

/* The one component by which the step's own form edits it, or NULL. */
static const FormField *own_component(const Spot *spot, const Cut *cut) {
    const Form *form = spot_asks_people(spot) ? spot->node->fields.form : NULL;
    const FormField *found = NULL;
    int count = 0;
    LIST_EACH (const FormField, field, form ? form->fields : (List){0}) {
        if (string_equals(field->name, cut->name)) {
            found = field;
            count++;
        }
    }
    return count == 1 && found->is_editable && cut->path.count == 1 ? found : NULL;
}

static void narrow_to_form(Spot *spot, uint64_t field, const Cut *cut, const Origin *origin) {
    const FormField *own = own_component(spot, cut);
    const FormRule *rule = own ? own->rules[RULE_REQUIRED] : NULL;
    const Node *node = spot->node;
    bool is_required = rule && !rule->expression && cJSON_IsTrue(rule->fixed) &&
                       !origin->can_be_hidden && !node->skip_condition && !node->multi_instance;
    for (const FormField *part = own; part; part = part->parent) {
        is_required &= !part->rules[RULE_READONLY] || !part->rules[RULE_READONLY]->expression;
    }
    for (size_t i = 0; own && i < cut->regions.count; i++) {
        const Region *region = cut->regions.items[i];
        if (region->kind != REGION_OTHER && !field_permits(own, region->value)) {
            spot->gives[field] &= ~BIT(i);
        }
        if (is_required && region->kind != REGION_OTHER && field_is_blank(own, region->value)) {
            spot->bars[field] |= BIT(i);
        }
    }
}

static void find_write(Ground *ground, Spot *spot, uint64_t field, const Origin *origin) {
    const Node *node = spot->node;
    const Cut *cut = cut_at(ground, field);
    bool is_start = node->kind == NODE_START_EVENT && !node->scope->owner;
    bool is_made = (is_start && origin->has_first_value) ||
                   (origin->is_restless && (is_start || node->assignment.is_initiator));
    for (size_t i = 1; i < origin->sources.count; i++) {
        is_made |= writes_directly(ground->scratch, spot, origin->sources.items[i]);
    }
    LIST_EACH (const char, name, node_result_names(ground->scratch, node)) {
        bool is_result = paths_overlap(origin->sources, name);
        is_made |= is_result;
        /* Only a job's results come when the search has them come: as it is answered. */
        ground->is_beyond |= is_result && !(node->kind == NODE_SERVICE_TASK && spot->waits &&
                                            !node->multi_instance && !node->skip_condition);
    }
    bool is_written = writes_directly(ground->scratch, spot, cut->name);
    if (!is_made && !is_written) {
        return;
    }
    if (!spot->writes) {
        spot->gives = ARENA_ARRAY(ground->scratch, Regions, ground->cuts.count);
        spot->bars = ARENA_ARRAY(ground->scratch, Regions, ground->cuts.count);
    }
    spot->writes |= BIT(field);
    spot->gives[field] = all_regions(ground, field);
    if (is_written) {
        narrow_to_form(spot, field, cut, origin);
    }
    spot->gives[field] =
        (is_made ? all_regions(ground, field) : spot->gives[field]) & ~spot->bars[field];
    ground->any_gives[field] |= spot->gives[field];
}

/* Such a write comes in the middle of a command, while other tokens are on their way. */
static bool writes_at_once(const Ground *ground, const Spot *spot) {
    const Node *node = spot->node;
    bool is_carried_choice = node->kind == NODE_USER_TASK && ground->process->can_carry &&
                             step_drawn_decision(ground->scratch, node);
    return spot->is_inside || node->kind == NODE_CALL_ACTIVITY || is_carried_choice ||
           node->kind == NODE_MANUAL_TASK || (node->kind == NODE_SERVICE_TASK && !spot->waits);
}

static bool leads_to_wait(const Ground *ground, const Spot *spot) {
    Arena *arena = ground->scratch;
    List ahead = list_copy(arena, spot->next);
    for (size_t i = 0; i < ahead.count; i++) {
        const Spot *later = ahead.items[i];
        if (later->waits) {
            return true;
        }
        LIST_EACH (const Spot, next, later->next) {
            if (!list_contains(ahead, next)) {
                list_append(arena, &ahead, next);
            }
        }
    }
    return false;
}

/* An event that runs handlers stands for all of them. Those that a reject runs write nothing. */
static void lend_writes_of_handlers(Ground *ground) {
    Fields writes = 0;
    LIST_EACH (const Spot, spot, ground->spots) {
        writes |= node_lies_in_handler(spot->node) ? spot->writes : 0;
    }
    LIST_EACH (Spot, spot, ground->spots) {
        spot->handlers_write = node_runs_handlers(spot->node) ? writes : 0;
        spot->writes_ahead |= spot->handlers_write;
    }
}

void writes_find(Ground *ground) {
    Origin origins[FIELDS_MAX] = {0};
    for (size_t field = 0; field < ground->cuts.count; field++) {
        origins[field] = origin_of(ground->scratch, ground->process, cut_at(ground, field));
        /* A condition on a variable that is missing goes on, where the search has it fail. */
        ground->is_beyond |=
            ground->process->has_feel &&
            !record_type_of(ground->process->record, cut_at(ground, field)->variable);
    }
    LIST_EACH (Spot, spot, ground->spots) {
        for (size_t field = 0; field < ground->cuts.count; field++) {
            find_write(ground, spot, field, &origins[field]);
        }
        ground->has_races |= spot->writes && writes_at_once(ground, spot);
        const Node *node = spot->node;
        /* The search plays one pass of a loop, which stands for all only if they change nothing. */
        ground->is_beyond |=
            node->loop && (node->loop->tests_before || spot->writes || node->body ||
                           node->is_barrier || node->boundary_events.count);
        spot->writes_ahead = spot->writes;
        spot->may_be_last = !leads_to_wait(ground, spot);
    }
    lend_writes_of_handlers(ground);
    ground_spread_back(ground, offsetof(Spot, writes_ahead), NULL);
}

static bool passes_unasked(const Node *node) {
    const Assignment *assignment = &node->assignment;
    return node->skip_condition || node->multi_instance || node->passes_first_time ||
           node->on_time_limit == TIME_LIMIT_APPROVE || assignment->on_self == ON_SELF_PASS ||
           assignment->on_repeat == ON_REPEAT_PASS || assignment->on_nobody == ON_NOBODY_PASS;
}

/* Nothing that follows it is undone by a return to a step before it. */
static bool is_sure_barrier(const Spot *spot) {
    const Node *node = spot->node;
    return node->is_barrier && !node->body && node->kind != NODE_CALL_ACTIVITY &&
           !passes_unasked(node) &&
           (node->kind == NODE_SERVICE_TASK || !node->boundary_events.count);
}

/* Approvals can be taken back one after the other, so any step can be returned to from any later
 * one. Only the write with which the request ends, or that a barrier follows, is there to stay. */
void writes_find_undone(Ground *ground) {
    LIST_EACH (Spot, spot, ground->spots) {
        bool is_followed = !spot->may_be_last || spot->has_company;
        bool goes_on = is_followed || spot->node->multi_instance || spot->is_inside;
        spot->can_reopen = is_followed && spot_asks_people(spot) && !is_sure_barrier(spot);
        spot->undone_writes = (goes_on ? spot->writes : 0) | spot->handlers_write;
    }
    ground_spread_back(ground, offsetof(Spot, undone_writes), is_sure_barrier);
    LIST_EACH (Spot, spot, ground->spots) {
        if (!spot_asks_people(spot) || is_sure_barrier(spot)) {
            spot->undone_writes = spot->node->multi_instance ? spot->writes : spot->handlers_write;
        }
    }
    LIST_EACH (const Spot, spot, ground->spots) {
        const Node *outer = spot->is_inside ? spot->node->scope->owner : NULL;
        for (; outer; outer = outer->scope->owner) {
            Spot *step = spot_of(ground, outer);
            step->undone_writes |= step->is_scope ? 0 : spot->writes | spot->undone_writes;
        }
    }
}
