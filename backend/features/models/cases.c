/* Who approves what in a file, and how that differs between two, with the tenant's names. */
#include "designer-api/cases.h"

#include "backend/features/models/models.h"
#include "designer-api/compare.h"
#include "engine/definition/model/reader.h"

/* Of one file whose cases are compared, since each has its own budget. */
static const size_t PROCESSES_MAX = 10;

typedef struct Names {
    Work *work;
    GHashTable *known; /* by kind and id; NULL for one that has no name */
    Error *error;
} Names;

static const char *find_name(void *context, NameKind kind, const char *id) {
    Names *names = context;
    Arena *arena = names->work->arena;
    char *key = arena_printf(arena, "%d %s", (int)kind, id);
    if (!g_hash_table_contains(names->known, key) && !names->error->type) {
        Sql *sql = sql_of(arena, "SELECT name FROM ");
        sql_add_name(sql, kind == NAME_USER    ? "id_user"
                          : kind == NAME_GROUP ? "id_group"
                                               : "id_department");
        sql_add(sql, " WHERE tenant = %s AND id = %s", names->work->caller.tenant, id);
        const Result *result = work_read(names->work, sql, names->error);
        const Row *row = result ? result_row(result) : NULL;
        g_hash_table_insert(names->known, key, row ? (char *)row_text(row, "name") : NULL);
    }
    return g_hash_table_lookup(names->known, key);
}

static Wording wording_for(Work *work, Error *error) {
    Names *names = ARENA_NEW(work->arena, Names);
    *names = (Names){work, arena_string_map(work->arena), error};
    return (Wording){work->arena, work->language, {find_name, names}};
}

Json *models_list_cases(Work *work, const Json *input, Error *error) {
    ModelFile file = model_file_of(input);
    const Model *model = model_read(work->arena, file.bytes, file.length, error);
    if (!model) {
        return NULL;
    }
    const char *key = json_get_string(input, "key");
    const Process *process = key ? model_find_process(model, key) : list_first(model->processes);
    if (!process) {
        error_raise(error, &TRIAL_PROCESS_UNKNOWN, PARAMS("key", key));
        return NULL;
    }
    Wording wording = wording_for(work, error);
    Json *answer = cases_of_process(&wording, process);
    return error->type ? NULL : answer;
}

Json *models_compare(Work *work, ModelFile before, ModelFile after, Error *error) {
    Arena *arena = work->arena;
    Json *answer = designer_compare(arena, before, after, error);
    const Model *earlier = answer ? model_read(arena, before.bytes, before.length, error) : NULL;
    const Model *later = earlier ? model_read(arena, after.bytes, after.length, error) : NULL;
    if (!later) {
        return NULL;
    }
    Wording wording = wording_for(work, error);
    Json *cases = json_put(arena, answer, "cases", json_new_array(arena));
    bool has_changed = json_first(json_get(answer, "changes"));
    for (size_t i = 0; has_changed && i < MIN(later->processes.count, PROCESSES_MAX); i++) {
        const Process *process = later->processes.items[i];
        const Process *was = process->key ? model_find_process(earlier, process->key) : NULL;
        const char *name = process->name ? process->name : process->key;
        const char *prefix = later->processes.count > 1 ? arena_printf(arena, "%s: ", name) : "";
        LIST_EACH (const char, sentence, was ? cases_compare(&wording, was, process) : (List){0}) {
            json_append(arena, cases,
                        json_new_string(arena, arena_printf(arena, "%s%s", prefix, sentence)));
        }
    }
    return error->type ? NULL : answer;
}
