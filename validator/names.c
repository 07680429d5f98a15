#include "validator/names.h"

#include <string.h>

#include "validator/analysis/data_mentions.h"
#include "validator/check.h"

enum {
    /* For each severity. One list in a file can hold a million names. */
    FINDINGS_MAX = 1000
};

static const FindingType UNKNOWN = {
    "name-unknown",
    GRAVITY_SUSPECT,
    {"“{element}” names the {kind} “{name}”, which does not exist on this server.",
     "“{element}”指定的{kind}“{name}”在本服务器上不存在。"},
    {"Choose another, or ask an admin to add it. Letter case counts.",
     "请另行选择，或请管理员添加。注意区分大小写。"}};

static const FindingType PASSES_UNKNOWN = {
    "name-unknown",
    GRAVITY_FATAL,
    {"“{element}” is set to pass by itself, and names the {kind} “{name}”, which does not exist on this server.",
     "“{element}”设置了自动通过，而它指定的{kind}“{name}”在本服务器上不存在。"},
    {"Choose another, or ask an admin to add it before you publish. Letter case counts.",
     "请另行选择，或请管理员添加后再发布。注意区分大小写。"}};

static const FindingType LEFT = {
    "name-unknown",
    GRAVITY_SUSPECT,
    {"“{element}” names the user “{name}”, who has left.", "“{element}”指定的用户“{name}”已离职。"},
    {"Choose somebody else.", "请改选其他人。"}};

static const FindingType PASSES_LEFT = {
    "name-unknown",
    GRAVITY_FATAL,
    {"“{element}” is set to pass by itself, and names the user “{name}”, who has left with nobody to stand in.",
     "“{element}”设置了自动通过，而它指定的用户“{name}”已离职，且无人代理。"},
    {"Choose somebody else, or ask an admin to name a substitute.",
     "请改选其他人，或请管理员为其设置代理人。"}};

typedef struct Naming {
    Findings findings;
    GHashTable *by_id[NAME_KIND_COUNT]; /* of Name */
    List names[NAME_KIND_COUNT];
    GHashTable *reported;
    int error_count;
    int warning_count;
} Naming;

static void gather(Naming *naming, const Mention *mention) {
    Arena *arena = naming->findings.arena;
    if (!g_hash_table_contains(naming->by_id[mention->kind], mention->id)) {
        Name *name = ARENA_NEW(arena, Name);
        *name = (Name){.kind = mention->kind, .id = mention->id};
        g_hash_table_insert(naming->by_id[mention->kind], (char *)name->id, name);
        list_append(arena, &naming->names[mention->kind], name);
    }
}

static const FindingType *type_for(const Mention *mention, NameStatus status) {
    if (status == NAME_UNKNOWN) {
        return mention->is_relied_upon ? &PASSES_UNKNOWN : &UNKNOWN;
    }
    return mention->is_relied_upon && status == NAME_LEFT ? &PASSES_LEFT : &LEFT;
}

static void report(Naming *naming, const Process *process, const Mention *mention) {
    Arena *arena = naming->findings.arena;
    const Name *name = g_hash_table_lookup(naming->by_id[mention->kind], mention->id);
    const FindingType *type = type_for(mention, name->status);
    int *count = type->gravity == GRAVITY_FATAL ? &naming->error_count : &naming->warning_count;
    const void *holder = mention->node ? (const void *)mention->node : process;
    if (name->status == NAME_KNOWN || *count == FINDINGS_MAX ||
        !g_hash_table_add(naming->reported, arena_printf(arena, "%p %p", holder, (void *)name))) {
        return;
    }
    ++*count;
    Json *params = params_to_json(arena, PARAMS("name", name->id));
    json_put_text(arena, params, "kind", name_kind_text(name->kind));
    Place place = mention->node ? place_of_node(mention->node)
                                : (Place){process->key, process->name, process->line};
    Finding *finding = findings_add(&naming->findings, type, place, params);
    finding->process = process;
    finding->name = name;
}

/* A process of the same file comes with it. A list that is missing is reported without its columns.
 */
static void excuse(const Naming *naming, const Model *model) {
    LIST_EACH (Name, name, naming->names[NAME_PROCESS]) {
        name->status = model_find_process(model, name->id) ? NAME_KNOWN : name->status;
    }
    LIST_EACH (Name, name, naming->names[NAME_COLUMN]) {
        g_autofree char *id = g_strndup(name->id, (size_t)(strrchr(name->id, '.') - name->id));
        const Name *list = g_hash_table_lookup(naming->by_id[NAME_LIST], id);
        name->status = list && list->status == NAME_UNKNOWN ? NAME_KNOWN : name->status;
    }
}

const Validation *validation_with_names(Arena *arena, const Validation *validation,
                                        Registry registry, Error *error) {
    Naming naming = {
        .findings = {arena, validation->profile, list_copy(arena, validation->findings)},
        .reported = arena_string_map(arena)};
    for (NameKind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        naming.by_id[kind] = arena_string_map(arena);
    }
    List processes = validation->model ? validation->model->processes : (List){0};
    List *mentions = ARENA_ARRAY(arena, List, processes.count);
    for (size_t i = 0; i < processes.count; i++) {
        const Process *process = processes.items[i];
        mentions[i] = process->is_executable ? process_mentions(arena, process) : (List){0};
        if (process->is_executable) {
            list_append_all(arena, &mentions[i], process_data_mentions(arena, process));
        }
        LIST_EACH (const Mention, mention, mentions[i]) {
            gather(&naming, mention);
        }
    }
    for (NameKind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        if (!registry.look_up(registry.context, kind, naming.names[kind], error)) {
            return NULL;
        }
    }
    excuse(&naming, validation->model);
    for (size_t i = 0; i < processes.count; i++) {
        LIST_EACH (const Mention, mention, mentions[i]) {
            report(&naming, processes.items[i], mention);
        }
    }
    Validation *result = ARENA_NEW(arena, Validation);
    *result = *validation;
    result->findings = naming.findings.items;
    findings_sort(&result->findings);
    result->is_valid &= naming.error_count == 0;
    return result;
}
