/* From a way through the regions to a run with real values. It goes backwards, and has each value
 * written as early as it can be, so that the story has few changes. */
#include <string.h>

#include "engine/definition/form/bindings.h"
#include "engine/definition/form/field_rules.h"
#include "engine/definition/form/paths.h"
#include "validator/proof/search.h"

enum {
    DAY_MS = 24 * 60 * 60 * 1000,
    RANGE_DAYS_MAX = 800,
};

/* What a field must hold, at the point to which the walk has come. */
typedef struct Need {
    const Json *value; /* NULL: anything */
    Regions region;
} Need;

/* An empty field makes the worst example. */
static Need need_among(const Cut *cut, Regions regions) {
    Regions filled = regions & ~BIT(REGION_EMPTY);
    int index = __builtin_ctzll(filled ? filled : regions);
    return (Need){((const Region *)cut->regions.items[index])->value, BIT(index)};
}

/* Sets `now` and returns what was approved, so that the two differ. */
static Need choose_differing(const Cut *cut, Regions approved, Regions present, Need *now) {
    EACH_BIT(index, approved & present) {
        const Region *region = cut->regions.items[index];
        if (region->other) {
            *now = (Need){region->other, BIT(index)};
            return (Need){region->value, BIT(index)};
        }
    }
    Need then = need_among(cut, (approved & ~present) ? approved & ~present : approved);
    *now = need_among(cut, (present & ~then.region) ? present & ~then.region : present);
    return then;
}

static void add_entry(Arena *arena, Deed *deed, const Cut *cut, const Json *value, bool voids) {
    Entry *entry = ARENA_NEW(arena, Entry);
    *entry = (Entry){cut, value, voids, NULL};
    list_append(arena, &deed->entries, entry);
}

static bool is_told(const Spot *spot) {
    const Node *node = spot->node;
    bool is_event = node->kind == NODE_BOUNDARY_EVENT || node->kind == NODE_START_EVENT;
    return spot->waits || (is_event && node->trigger.kind != TRIGGER_NONE);
}

typedef struct Walk {
    const Ground *ground;
    Need needs[FIELDS_MAX];
    uint64_t changed; /* the field that is to differ, until the walk has passed its change */
    Need approved;
} Walk;

static Deed *walk_back_over(Walk *walk, const State *state) {
    const Ground *ground = walk->ground;
    Arena *arena = ground->arena;
    const Move *move = &state->move;
    Deed *deed = ARENA_NEW(arena, Deed);
    *deed = move->deed;
    EACH_BIT(field, move->narrowed) {
        if (!walk->needs[field].value && state->values[field]) {
            walk->needs[field] = need_among(cut_at(ground, field), state->values[field]);
        }
    }
    bool is_start = deed->node && deed->node->kind == NODE_START_EVENT && !state->parent->parent;
    EACH_BIT(field, move->written) {
        Need *need = &walk->needs[field];
        bool voids = move->voids && field == state->changed && field == walk->changed;
        bool is_there = (state->parent->values[field] & need->region &
                         ~spot_of(ground, deed->node)->bars[field]) != 0;
        if (need->value && (voids || !is_there)) {
            add_entry(arena, deed, cut_at(ground, field), need->value, voids);
            *need = (Need){0};
        }
        if (voids) {
            *need = walk->approved;
            walk->changed = NO_FIELD;
        }
    }
    deed->kind = is_start ? DEED_START : deed->kind;
    return deed;
}

static List reversed(Arena *arena, List list) {
    List result = {0};
    for (size_t i = list.count; i-- > 0;) {
        list_append(arena, &result, list.items[i]);
    }
    return result;
}

List deeds_of(const Search *search, const State *violation, List *trace) {
    const Ground *ground = search->ground;
    Arena *arena = ground->arena;
    Walk walk = {.ground = ground, .changed = violation->changed};
    EACH_BIT(field, search->when.reads) {
        walk.needs[field] = need_among(cut_at(ground, field), violation->values[field]);
    }
    if (walk.changed != NO_FIELD) {
        walk.approved =
            choose_differing(cut_at(ground, walk.changed), violation->approved_in,
                             violation->values[walk.changed], &walk.needs[walk.changed]);
    }
    List deeds = {0};
    List ids =
        search->control->before ? list_of_one(arena, search->control->before->id) : (List){0};
    for (const State *state = violation; state->parent; state = state->parent) {
        Deed *deed = walk_back_over(&walk, state);
        if (deed->node && deed->node->id != list_last(ids)) {
            list_append(arena, &ids, deed->node->id);
        }
        if (deed->kind != DEED_NONE &&
            (deed->kind != DEED_FINISH || is_told(spot_of(ground, deed->node)))) {
            list_append(arena, &deeds, deed);
        }
    }
    *trace = reversed(arena, ids);
    return reversed(arena, deeds);
}

/* The variables that are being put together, over those that are stored. */
typedef struct Draft {
    Arena *arena;
    const Process *process;
    const Json *stored;
    Json *variables;
} Draft;

/* A column is set in the first line. */
static void put_value(const Draft *draft, const char *name, const Json *value) {
    Arena *arena = draft->arena;
    const RecordField *field = record_find(draft->process->record, name);
    const char *variable = path_variable(arena, name);
    const Json *stored = json_get(draft->stored, variable);
    if (!json_get(draft->variables, variable) && stored) {
        json_put_copy(arena, draft->variables, variable, stored);
    }
    if (!field || !field->list) {
        member_set(arena, draft->variables, strings_split(arena, name, "."),
                   json_copy(arena, value));
        return;
    }
    const FormField *list = field->list->definition;
    if (!json_first(member_at(draft->variables, list->path))) {
        member_set(arena, draft->variables, list->path, field_example(arena, list, 0));
    }
    Json *line = json_first(member_at(draft->variables, list->path));
    member_set(arena, line, field->definition->path, json_copy(arena, value));
}

static const WorkingCalendar *usual_calendar(void *context G_GNUC_UNUSED) {
    return &USUAL_CALENDAR;
}

static void put_days(const Draft *draft, const RecordField *range, const Json *days) {
    Arena *arena = draft->arena;
    Json *value = field_example(arena, range->definition, 0);
    int64_t start_ms = 0;
    time_parse(json_get_string(value, "start"), NULL, &start_ms, &(Error){.arena = arena});
    for (int64_t later = 0; later < RANGE_DAYS_MAX; later++) {
        const char *end = time_format(arena, start_ms + later * DAY_MS);
        json_set(arena, value, "end",
                 json_new_string(arena, arena_copy_bytes(arena, end, strcspn(end, "T"))));
        const Json *count = date_range_days(arena, &(Outside){.calendar = usual_calendar},
                                            range->definition, value);
        if (json_double(count) >= json_double(days)) {
            break;
        }
    }
    put_value(draft, range->name, value);
}

/* A guess that fits sums and products: one input takes the value, and the others leave it as it is.
 */
static void put_inputs(const Draft *draft, const Node *node, const Cut *cut, const Json *value) {
    Arena *arena = draft->arena;
    const Record *record = draft->process->record;
    bool multiplies = false;
    List inputs = {0};
    LIST_EACH (const char, source, field_sources(arena, draft->process, cut->name)) {
        const RecordField *field = record_find(record, source);
        const FormRule *formula = field ? field->definition->rules[RULE_FORMULA] : NULL;
        multiplies |=
            formula && formula->expression && strpbrk(expression_source(formula->expression), "*/");
        bool may_write =
            node->kind == NODE_SERVICE_TASK || (field && step_may_write(node, field->variable));
        if (field && may_write && !formula && field->definition->kind == HOLDS_NUMBER) {
            list_append(arena, &inputs, field);
        }
    }
    bool is_placed = false;
    LIST_EACH (const RecordField, input, inputs) {
        bool takes_it = !is_placed && field_permits(input->definition, value);
        put_value(draft, input->name, takes_it ? value : json_new_integer(arena, multiplies));
        is_placed |= takes_it;
    }
}

static void put_entry(const Draft *draft, const Node *node, const Entry *entry) {
    const Cut *cut = entry->cut;
    const RecordField *whole = record_find(draft->process->record, cut->variable);
    if (record_computes(draft->process->record, cut->name)) {
        put_inputs(draft, node, cut, entry->value);
    } else if (whole && whole->definition->kind == HOLDS_RANGE && json_is_number(entry->value)) {
        put_days(draft, whole, entry->value);
    } else {
        put_value(draft, cut->name, entry->value);
    }
}

static void fill_required(const Draft *draft, const Node *step) {
    const Form *form = step_form(draft->arena, step);
    LIST_EACH (const FormField, field, form ? form->fields : (List){0}) {
        const Json *sent = json_get(draft->variables, field->variable);
        const Json *value =
            field_value(field, sent ? sent : json_get(draft->stored, field->variable));
        const FormRule *required = field->rules[RULE_REQUIRED];
        bool is_needed = (required && (required->expression || cJSON_IsTrue(required->fixed))) ||
                         field->rules[RULE_MIN_ITEMS];
        if (field->is_editable && is_needed && field_is_blank(field, value)) {
            put_value(draft, field->name, field_example(draft->arena, field, 0));
        }
    }
}

Json *deed_variables(Arena *arena, const Deed *deed, const Json *stored) {
    const Node *node = deed->node;
    Draft draft = {arena, node->scope->process, stored, json_new_object(arena)};
    LIST_EACH (const Entry, entry, deed->entries) {
        put_entry(&draft, node, entry);
    }
    if (node->kind == NODE_USER_TASK || node->kind == NODE_START_EVENT) {
        fill_required(&draft, node);
    }
    /* A job's answer has the names from which its outputs are mapped. */
    LIST_EACH (const Mapping, output, node->kind == NODE_SERVICE_TASK ? node->outputs : (List){0}) {
        const Json *value = json_get(draft.variables, output->target);
        value = value ? value : json_get(stored, output->target);
        if (output->source && value) {
            json_set(arena, draft.variables, output->source, json_copy(arena, value));
        }
    }
    return draft.variables;
}
