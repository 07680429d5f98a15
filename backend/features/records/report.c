#include "backend/features/records/report.h"

#include "backend/access/stewards.h"
#include "backend/features/requests/search.h"
#include "backend/features/requests/word_index.h"
#include "backend/people/calendar/calendar.h"
#include "backend/people/directory/directory.h"
#include "backend/store/repository/catalog.h"
#include "engine/definition/form/paths.h"
#include "engine/sight/derivation.h"

static const ErrorType NOT_A_READER = {
    "not_a_reader",
    ERROR_FORBIDDEN,
    {"You are neither an owner nor a reader of “{key}”.", "您不是“{key}”的负责人或查看者。"},
    {"Ask an admin to name you.", "请联系管理员为您授权。"}};

static const ErrorType NOT_COMPARABLE = {
    "field_not_comparable",
    ERROR_MALFORMED,
    {"“{name}” is no field with a single value that you may see.",
     "“{name}”不是您可查看的单值字段。"},
    {"Use the key of such a field. Line items, files and multiple choices can only be searched.",
     "请使用此类字段的标识。明细、附件和多选字段只能搜索。"}};

static const Filter FILTERS[] = {
    {"status", by_text, "p.status = ?"},
    {"isRecalled", by_bool, IS_RECALLED " = ?"},
    {"from", by_time, "p.started_at_ms >= ?"},
    {"to", by_time, "p.started_at_ms < ?"},
    {"department", by_text,
     "p.department IN (WITH RECURSIVE below AS (SELECT id FROM id_department"
     " WHERE tenant = @ AND id = ? UNION SELECT c.id FROM below JOIN id_department c"
     " ON c.tenant = @ AND c.parent = below.id) SELECT id FROM below)"},
    {0},
};

/* Newest first. */
static bool read_models(Work *work, const char *key, List *models, Error *error) {
    Catalog catalog = catalog_open(work->server, work->arena, work->caller.tenant);
    const Definition *latest = catalog.latest(catalog.context, key, error);
    Sql *sql = sql_of(work->arena,
                      "SELECT id FROM re_definition WHERE tenant = %s AND process_key = %s"
                      " AND id <> %s ORDER BY version DESC",
                      work->caller.tenant, key, latest ? latest->id : NULL);
    const Result *others = latest ? work_read(work, sql, error) : NULL;
    if (!others) {
        return false;
    }
    list_append(work->arena, models, latest->process);
    LIST_EACH (const Row, row, others->rows) {
        const Definition *definition = catalog.by_id(catalog.context, row_text(row, "id"), error);
        if (!definition) {
            return false;
        }
        list_append(work->arena, models, definition->process);
    }
    return true;
}

/* A call that is given something hidden may have made any of its results from it. */
static void follow_call(Arena *arena, const Node *call, List *hidden) {
    List inside = {0};
    if (!call->call.inherits_variables &&
        !derivations_follow(arena, call_input_derivations(arena, call), hidden, &inside)) {
        return;
    }
    LIST_EACH (const Derivation, output, call_output_derivations(arena, call)) {
        strings_add_once(arena, hidden, output->target);
    }
    if (call->call.returns_variables) {
        strings_add_once(arena, hidden, ANY_NAME);
        const Process *process = call->scope->process;
        LIST_EACH (const RecordField, field,
                   process->record ? process->record->fields : (List){0}) {
            if (!field->list && !field->definition->is_editable &&
                !field->definition->is_computed) {
                strings_add_once(arena, hidden, field->name);
            }
        }
        LIST_EACH (const char, name, inside) {
            strings_add_once(arena, hidden, name);
        }
    }
}

/* With what any version makes from it. It has ANY_NAME if variables that are no fields may be. */
static List hidden_from(Work *work, const char *key, List models) {
    Arena *arena = work->arena;
    const Stewardship *owned = access_stewardship(&work->caller, key, STANDING_OWNER);
    List hidden = {0};
    if (access_sees_all(&work->caller) || (owned && !owned->is_limited)) {
        return hidden;
    }
    LIST_EACH (const Stewardship, held, work->caller.stewardships) {
        list_append_all(arena, &hidden, string_equals(held->key, key) ? held->hidden : (List){0});
    }
    for (size_t before = 0; before < hidden.count;) {
        before = hidden.count;
        LIST_EACH (const Process, model, models) {
            derivations_follow(arena, process_derivations(arena, model), &hidden, &hidden);
            LIST_EACH (const Node, node, model->all_nodes) {
                if (node->kind == NODE_CALL_ACTIVITY) {
                    follow_call(arena, node, &hidden);
                }
            }
        }
    }
    return hidden;
}

static List shown_fields(Arena *arena, List models, List hidden) {
    GHashTable *known = arena_string_map(arena);
    List fields = {0};
    LIST_EACH (const Process, model, models) {
        LIST_EACH (const RecordField, field, model->record ? model->record->fields : (List){0}) {
            FieldKind kind = field->definition->kind;
            bool is_hidden = kind == HOLDS_LINES ? paths_cover(hidden, field->name)
                                                 : paths_overlap(hidden, field->name);
            if (kind != HOLDS_NOTHING && !is_hidden &&
                g_hash_table_add(known, (char *)field->name)) {
                list_append(arena, &fields, field);
            }
        }
    }
    return fields;
}

static bool read_conditions(Work *work, Report *report, Error *error) {
    const Json *input = report->input;
    const char *words = json_get_string(input, "q");
    Sql *conditions =
        sql_of(work->arena, " AND p.tenant = %s AND p.process_key = %s AND p.number = %d",
               report->tenant, report->key, ROOT_EXECUTION);
    report->conditions = conditions;
    if (!access_sees_all(&work->caller)) {
        stewardship_add_departments(conditions, &work->caller, report->key);
    }
    if (words) {
        words_add_condition(conditions, words,
                            strings_contain(report->hidden, TITLE_NAME)
                                ? SQL_TEXT("p.business_key")
                                : SQL_TEXT("p.name, p.business_key"),
                            report->hidden);
    }
    return report_read_where(work->arena, report, json_get_string(input, "where"), error) &&
           filters_add(work, conditions, FILTERS, input, error) &&
           requests_id_range(work, input, &report->lowest_id, &report->highest_id, error) &&
           word_candidates(work, words, &report->candidates, error);
}

const Report *report_open(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const Caller *caller = &work->caller;
    const char *key = json_get_string(input, "key");
    if (!access_sees_all(caller) && !access_stewardship(caller, key, STANDING_READER)) {
        error_raise(error, &NOT_A_READER, PARAMS("key", key));
        return NULL;
    }
    List models = {0};
    const TenantTime *time = read_models(work, key, &models, error)
                                 ? tenant_time_open(work->server, arena, caller->tenant, error)
                                 : NULL;
    if (!time) {
        return NULL;
    }
    const Process *latest = list_first(models);
    Report *report = ARENA_NEW(arena, Report);
    *report = (Report){input,
                       caller->tenant,
                       key,
                       latest->name ? latest->name : key,
                       .hidden = hidden_from(work, key, models),
                       .zone = time->zone};
    report->fields = shown_fields(arena, models, report->hidden);
    return directory_open(work->server, arena, caller->tenant, &report->directory, error) &&
                   read_conditions(work, report, error) && report_plan(work, report, error)
               ? report
               : NULL;
}

const RecordField *report_field(const Report *report, const char *name, Error *error) {
    LIST_EACH (const RecordField, field, report->fields) {
        if (string_equals(field->name, name) && field_is_comparable(field)) {
            return field;
        }
    }
    error_raise(error, &NOT_COMPARABLE, PARAMS("name", name));
    return NULL;
}

int64_t report_field_id(const Report *report, const RecordField *field) {
    return field_id(report->tenant, report->key, ROOT_EXECUTION, field->name);
}

const char *record_field_label(const RecordField *field) {
    return string_is_empty(field->definition->label) ? field->name : field->definition->label;
}
