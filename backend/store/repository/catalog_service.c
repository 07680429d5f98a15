#include <string.h>

#include "backend/people/directory/directory.h"
#include "backend/platform/server/cache.h"
#include "backend/platform/support/ids.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/starters.h"
#include "backend/store/repository/stored_model.h"
#include "engine/base/memory.h"
#include "engine/definition/model/reader.h"

const ErrorType DEFINITION_NOT_FOUND = {
    DEFINITION_NOT_FOUND_CODE,
    {"No process “{key}” has been published.", "流程“{key}”尚未发布。"},
    {"Check the key, or publish the model first.", "请检查流程标识，或先发布该模型。"}};

const ErrorType DEFINITION_SUSPENDED = {
    "definition_suspended",
    ERROR_CONFLICT,
    {"“{name}” is suspended, and takes no new requests.", "“{name}”已暂停，不能发起新的申请。"},
    {"Ask an admin to resume it.", "请联系管理员恢复该流程。"}};

static const ErrorType START_NOT_ALLOWED = {
    "start_not_allowed",
    ERROR_FORBIDDEN,
    {"You are not among those who may start “{name}”.", "您无权发起“{name}”。"},
    {"Ask an admin or the process's designer.", "请联系管理员或该流程的设计者。"}};

static const ErrorType FILING_NOT_ALLOWED = {
    "filing_not_allowed",
    ERROR_FORBIDDEN,
    {"You may not file requests for this person.", "您无权代此人发起申请。"},
    {"An admin can allow it on the page Users, unless the person has left.",
     "如果此人仍在职，可以请管理员在“用户”页面中授权。"}};

static const ErrorType DEPARTMENT_NOT_THEIRS = {
    "department_not_theirs",
    ERROR_REFUSED,
    {"The applicant is not in this department.", "申请人不属于该部门。"},
    {"Pick one of their departments.", "请选择申请人所在的部门。"}};

static const ErrorType KEY_RESERVED = {
    "process_key_reserved",
    ERROR_REFUSED,
    {"The process key “{key}” is reserved for stand-alone tasks.",
     "流程标识“{key}”专用于独立任务。"},
    {"Use another key. To make such a task, call POST /process-api/runtime/tasks.",
     "请使用其他标识。如需创建独立任务，请调用 POST /process-api/runtime/tasks。"}};

enum {
    ENTRY_BYTES = 1024,
    CACHE_SHARES = 8, /* one of that many shares of the memory budget */
};

extern const ServerService catalog_service;

typedef struct View {
    Server *server;
    Arena *arena;
    const char *tenant;
    const Definition *last_found; /* the rows of a list mostly ask for the same */
} View;

typedef struct Search {
    const View *view;
    const char *key; /* what the caller asked for */
    int64_t deployment;
} Search;

typedef struct Latest {
    const char *id;
    bool is_suspended;
} Latest;

static bool refuse(const char *key, Error *error) {
    return error_raise(error, &DEFINITION_NOT_FOUND, PARAMS("key", key));
}

static const Model *read_model(const View *view, const Row *row, Arena *arena, Error *error) {
    Arena *scratch = arena_new();
    Bytes file = {0};
    /* Translating an earlier import again may take it past the limit that it once met. */
    const xmlDoc *document =
        stored_model_load(view->server, scratch, view->tenant, row, &file, error)
            ? model_parse_xml_within(scratch, file.data, file.length, SIZE_MAX, error)
            : NULL;
    const Model *model = document ? model_from_xml(arena, document, error) : NULL;
    arena_free(scratch);
    return model;
}

/* The value maps ids to the definitions of one file. They never change, so it names no subject. */
static bool load_deployment(const void *context, Cached *cached, Error *error) {
    const Search *search = context;
    Sql *sql = sql_of(cached->arena,
                      "SELECT " STORED_MODEL_COLUMNS ", d.id, d.version, d.process_key, d.is_sound"
                      " FROM re_deployment f JOIN re_definition d ON d.deployment_id = f.id"
                      " WHERE f.id = %ld AND f.tenant = %s",
                      search->deployment, search->view->tenant);
    const Result *result = database_run(search->view->server->cache_database, sql, error);
    if (!result || !result_row(result)) {
        return result && refuse(search->key, error);
    }
    const Model *model = read_model(search->view, result_row(result), cached->arena, error);
    if (!model) {
        return false;
    }
    GHashTable *definitions = arena_string_map(cached->arena);
    LIST_EACH (const Row, row, result->rows) {
        Definition *definition = ARENA_NEW(cached->arena, Definition);
        *definition =
            (Definition){.id = row_text(row, "id"),
                         .version = (int)row_integer(row, "version"),
                         .process = model_find_process(model, row_text(row, "process_key")),
                         .is_sound = row_bool(row, "is_sound")};
        g_hash_table_insert(definitions, (char *)definition->id, definition);
    }
    cached->value = definitions;
    cached->weight = ENTRY_BYTES + arena_size(cached->arena);
    return true;
}

static bool load_latest(const void *context, Cached *cached, Error *error) {
    const Search *search = context;
    Sql *sql =
        sql_of(cached->arena,
               "SELECT d.id, p.is_suspended OR d.is_suspended AS is_suspended"
               " FROM re_process p JOIN re_definition d"
               " ON d.tenant = p.tenant AND d.process_key = p.process_key"
               " AND d.version = p.latest_version WHERE p.tenant = %s AND p.process_key = %s",
               search->view->tenant, search->key);
    const Result *result = database_run(search->view->server->cache_database, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (!row) {
        return result && refuse(search->key, error);
    }
    Latest *latest = ARENA_NEW(cached->arena, Latest);
    *latest = (Latest){row_text(row, "id"), row_bool(row, "is_suspended")};
    cached->value = latest;
    cached->tenant = arena_copy_string(cached->arena, search->view->tenant);
    cached->subjects[0] = SUBJECT_DEFINITIONS;
    cached->weight = ENTRY_BYTES + arena_size(cached->arena);
    return true;
}

static const Definition *by_id(void *context, const char *id, Error *error) {
    View *view = context;
    if (view->last_found && string_equals(view->last_found->id, id)) {
        return view->last_found;
    }
    const char *tail = strrchr(id, ':');
    const Search search = {view, id, id_parse(tail ? tail + 1 : NULL)};
    const char *key = arena_printf(view->arena, "%ld\n%s", search.deployment, view->tenant);
    GHashTable *definitions =
        (GHashTable *)cache_get(server_state(view->server, &catalog_service), view->arena, key,
                                load_deployment, &search, error);
    const Definition *definition = definitions ? g_hash_table_lookup(definitions, id) : NULL;
    if (definitions && !definition) {
        refuse(id, error);
    }
    return view->last_found = definition;
}

static const Latest *find_latest(const View *view, const char *key, Error *error) {
    return cache_get(server_state(view->server, &catalog_service), view->arena,
                     arena_printf(view->arena, "latest\n%s\n%s", view->tenant, key), load_latest,
                     &(Search){.view = view, .key = key}, error);
}

static const Definition *by_key(void *view, const char *key, Error *error) {
    const Latest *latest = find_latest(view, key, error);
    return latest ? by_id(view, latest->id, error) : NULL;
}

Catalog catalog_open(Server *server, Arena *arena, const char *tenant) {
    View *view = ARENA_NEW(arena, View);
    *view = (View){server, arena, .tenant = tenant};
    return (Catalog){.by_id = by_id, .latest = by_key, .context = view};
}

bool catalog_check_key(const char *key, Error *error) {
    return !g_strv_contains(PARAMS(STAND_ALONE_KEY, VOIDING_KEY, CHINESE_VOIDING_KEY), key) ||
           error_raise(error, &KEY_RESERVED, PARAMS("key", key));
}

static bool refuse_start(const ErrorType *type, const Process *process, Error *error) {
    return error_raise(
        error, type,
        PARAMS("key", process->key, "name", process->name ? process->name : process->key));
}

bool catalog_list_filings(Server *server, Arena *arena, const Caller *caller,
                          const Definition *definition, List *filings, Error *error) {
    const Process *process = definition->process;
    Directory directory;
    if (!catalog_check_key(process->key, error) ||
        !directory_open(server, arena, caller->tenant, &directory, error)) {
        return false;
    }
    *filings = starters_filings(arena, &directory, caller, process_starters(process));
    if (!filings->count) {
        return refuse_start(&START_NOT_ALLOWED, process, error);
    }
    const Latest *latest =
        find_latest(&(View){server, arena, .tenant = caller->tenant}, process->key, error);
    return latest && (!latest->is_suspended || refuse_start(&DEFINITION_SUSPENDED, process, error));
}

static const Filing *find_filing(List filings, Filing wanted) {
    LIST_EACH (const Filing, filing, filings) {
        if (string_equals(filing->applicant, wanted.applicant) &&
            (!wanted.department || string_equals(filing->department, wanted.department))) {
            return filing;
        }
    }
    return NULL;
}

bool catalog_check_filing(Server *server, Arena *arena, const Caller *caller,
                          const Definition *definition, Filing *filing, Error *error) {
    Filing wanted = {filing->applicant ? filing->applicant : caller->user, filing->department};
    List allowed = {0};
    Directory directory;
    if (!catalog_list_filings(server, arena, caller, definition, &allowed, error) ||
        !directory_open(server, arena, caller->tenant, &directory, error)) {
        return false;
    }
    const Filing *found = find_filing(allowed, wanted);
    if (found) {
        const Person *person =
            found->applicant ? directory.person(directory.context, found->applicant) : NULL;
        /* For somebody in one department nothing is picked, so a move takes the request along. */
        bool has_choice = person && person->other_departments.count;
        *filing = (Filing){found->applicant, has_choice ? found->department : NULL};
        return true;
    }
    List possible = starters_filings(arena, &directory, caller, (Starters){0});
    if (!find_filing(possible, (Filing){wanted.applicant, NULL})) {
        return error_raise(error, &FILING_NOT_ALLOWED, NULL);
    }
    return find_filing(possible, wanted)
               ? refuse_start(&START_NOT_ALLOWED, definition->process, error)
               : error_raise(error, &DEPARTMENT_NOT_THEIRS, NULL);
}

bool catalog_check_start(Server *server, Arena *arena, const Caller *caller,
                         const Definition *definition, Error *error) {
    return catalog_check_filing(server, arena, caller, definition, &(Filing){0}, error);
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = cache_new(server->revisions, (size_t)server->options.memory * MEBIBYTE / CACHE_SHARES);
    return true;
}

const ServerService catalog_service = {.start = start, .stop = cache_free};
