#include "engine/state/document.h"

static const Field VARIABLE_FIELDS[] = {
    {"name", FIELD_STRING, offsetof(Variable, name)},
    {"digest", FIELD_STRING, offsetof(Variable, digest)},
    {"type", FIELD_STRING, offsetof(Variable, type)},
    {0},
};

static const Field VISIT_FIELDS[] = {
    {"number", FIELD_INT, offsetof(Visit, number)},
    {"role", FIELD_INT, offsetof(Visit, role)},
    {"node", FIELD_STRING, offsetof(Visit, node_id)},
    {"scope", FIELD_INT, offsetof(Visit, scope)},
    {"process", FIELD_INT, offsetof(Visit, process)},
    {"execution", FIELD_INT, offsetof(Visit, execution)},
    {"inputs", FIELD_INPUTS, offsetof(Visit, inputs)},
    {"entry", FIELD_INT, offsetof(Visit, entry)},
    {"raisedBy", FIELD_INT, offsetof(Visit, raised_by)},
    {"branches", FIELD_INT, offsetof(Visit, branches)},
    {"end", FIELD_INT, offsetof(Visit, end)},
    {"barrier", FIELD_BOOL, offsetof(Visit, is_barrier)},
    {"initiators", FIELD_BOOL, offsetof(Visit, is_initiators)},
    {"round", FIELD_INT, offsetof(Visit, round)},
    {"place", FIELD_STRING, offsetof(Visit, place)},
    {"by", FIELD_STRING, offsetof(Visit, finished_by)},
    {"started", FIELD_TIME, offsetof(Visit, started_at_ms)},
    {"ended", FIELD_TIME, offsetof(Visit, ended_at_ms)},
    {"locals", FIELD_VARIABLES, offsetof(Visit, locals)},
    {"inHandler", FIELD_BOOL, offsetof(Visit, is_in_handler)},
    {"compensated", FIELD_INPUTS, offsetof(Visit, compensated)},
    {0},
};

Json *variables_to_document(Arena *arena, List variables) {
    Json *array = json_new_array(arena);
    LIST_EACH (const Variable, variable, variables) {
        Json *item = json_append(arena, array, document_write(arena, VARIABLE_FIELDS, variable));
        if (!variable->digest) {
            json_put_copy(arena, item, "value", variable->value);
        }
    }
    return array;
}

List variables_from_document(Arena *arena, const Json *array) {
    List variables = {0};
    JSON_EACH (item, array) {
        Variable *variable = ARENA_NEW(arena, Variable);
        document_read(arena, VARIABLE_FIELDS, item, variable);
        variable->value = json_get(item, "value");
        list_append(arena, &variables, variable);
    }
    return variables;
}

/* [[visit, flow id], …] */
static Json *write_inputs(Arena *arena, List inputs) {
    Json *array = json_new_array(arena);
    LIST_EACH (const Input, input, inputs) {
        Json *pair = json_append(arena, array, json_new_array(arena));
        json_append(arena, pair, json_new_integer(arena, input->visit));
        json_append(arena, pair, json_new_string(arena, input->flow_id));
    }
    return array;
}

static List read_inputs(Arena *arena, const Json *array) {
    List inputs = {0};
    JSON_EACH (pair, array) {
        Input *input = ARENA_NEW(arena, Input);
        input->visit = (Number)json_integer(cJSON_GetArrayItem(pair, 0));
        input->flow_id = json_string(cJSON_GetArrayItem(pair, 1));
        list_append(arena, &inputs, input);
    }
    return inputs;
}

/* NULL for a value that is left out. */
static Json *write_field(Arena *arena, FieldType type, const void *at) {
    const List *list = at;
    switch (type) {
    case FIELD_INT:
        return *(const int *)at ? json_new_integer(arena, *(const int *)at) : NULL;
    case FIELD_TIME:
        return *(const int64_t *)at ? json_new_integer(arena, *(const int64_t *)at) : NULL;
    case FIELD_BOOL:
        return *(const bool *)at ? json_new_bool(arena, true) : NULL;
    case FIELD_STRING:
        return *(char *const *)at ? json_new_string(arena, *(char *const *)at) : NULL;
    case FIELD_JSON:
        return json_copy(arena, *(Json *const *)at);
    case FIELD_STRINGS:
        return list->count ? json_new_strings(arena, *list) : NULL;
    case FIELD_VARIABLES:
        return list->count ? variables_to_document(arena, *list) : NULL;
    case FIELD_INPUTS:
        return list->count ? write_inputs(arena, *list) : NULL;
    }
    return NULL;
}

static void read_field(Arena *arena, FieldType type, const Json *value, void *at) {
    switch (type) {
    case FIELD_INT:
        *(int *)at = (int)json_integer(value);
        break;
    case FIELD_TIME:
        *(int64_t *)at = json_integer(value);
        break;
    case FIELD_BOOL:
        *(bool *)at = cJSON_IsTrue(value);
        break;
    case FIELD_STRING:
        *(const char **)at = json_string(value);
        break;
    case FIELD_JSON:
        *(Json **)at = json_copy(arena, value);
        break;
    case FIELD_STRINGS:
        *(List *)at = json_strings(arena, value);
        break;
    case FIELD_VARIABLES:
        *(List *)at = variables_from_document(arena, value);
        break;
    case FIELD_INPUTS:
        *(List *)at = read_inputs(arena, value);
        break;
    }
}

Json *document_write(Arena *arena, const Field *fields, const void *record) {
    Json *document = json_new_object(arena);
    for (const Field *field = fields; field->key; field++) {
        Json *value = write_field(arena, field->type, (const char *)record + field->offset);
        if (value) {
            json_append(arena, document, value)->string = (char *)field->key;
        }
    }
    return document;
}

/* Most differ in their first letter, and a document has dozens to pass over. */
static bool is_member_for(const Field *field, const Json *member) {
    return member->string && *member->string == *field->key &&
           string_equals(field->key, member->string);
}

void document_read(Arena *arena, const Field *fields, const Json *document, void *record) {
    /* Members come in the table's order, so each search goes on from the last hit. */
    const Field *next = fields;
    JSON_EACH (member, document) {
        const Field *field = next;
        while (field->key && !is_member_for(field, member)) {
            field++;
        }
        if (field->key) {
            read_field(arena, field->type, member, (char *)record + field->offset);
            next = field + 1;
        }
    }
}

Json *visit_to_document(Arena *arena, const Visit *visit, const char *usual_definition) {
    Json *document = document_write(arena, VISIT_FIELDS, visit);
    if (!string_equals(visit->definition_id, usual_definition)) {
        json_put_string(arena, document, "definition", visit->definition_id);
    }
    return document;
}

Visit *visit_from_document(Arena *arena, const Json *document, const char *usual_definition) {
    Visit *visit = ARENA_NEW(arena, Visit);
    document_read(arena, VISIT_FIELDS, document, visit);
    const char *definition_id = json_get_string(document, "definition");
    visit->definition_id = definition_id ? definition_id : usual_definition;
    return visit;
}
