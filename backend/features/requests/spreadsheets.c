#include "backend/features/requests/spreadsheets.h"

#include "backend/delivery/outbox/wording.h"
#include "backend/features/requests/changes.h"
#include "backend/features/requests/history.h"
#include "backend/features/requests/search.h"
#include "backend/features/requests/trail_names.h"
#include "backend/people/calendar/calendar.h"
#include "backend/people/directory/directory.h"
#include "backend/platform/shape/fields.h"
#include "backend/platform/support/csv_writer.h"
#include "backend/platform/support/spool.h"
#include "engine/base/calendar.h"

typedef struct Export {
    GTimeZone *zone;
    Directory directory;
    GString *csv;
} Export;

static const Text INSTANCE_HEADINGS[] = {
    {"Request", "申请编号"},
    {"Process", "流程"},
    {"Version", "版本"},
    {"Title", "标题"},
    {"Business key", "业务编号"},
    {"Initiator", "发起人"},
    {"Initiator id", "发起人账号"},
    {"Status", "状态"},
    {"Waiting at", "当前节点"},
    {"Started", "发起时间"},
    {"Ended", "结束时间"},
    {0},
};

static const Text OPERATION_HEADINGS[] = {
    {"No.", "序号"},
    {"Time", "时间"},
    {"Person", "操作人"},
    {"Person id", "操作人账号"},
    {"Through", "代办服务"},
    {"Action", "操作"},
    {"Step", "节点"},
    {"Task", "任务编号"},
    {"Comment", "意见"},
    {"Changes", "数据变更"},
    {"Cancelled tasks", "被取消的任务"},
    {"Changed after this approval", "同意之后的变更"},
    {"Failed vote", "未通过的表决"},
    {"Went to", "去向节点"},
    {"People named", "涉及人员"},
    {"Asked next", "新的处理人"},
    {"Action code", "操作代码"},
    {0},
};

static const Text STATUS_WORDS[] = {
    [STATUS_IN_REVIEW] = {"In review", "审批中"}, [STATUS_RETURNED] = {"Returned", "已驳回"},
    [STATUS_SUSPENDED] = {"Suspended", "已挂起"}, [STATUS_COMPLETED] = {"Completed", "已完成"},
    [STATUS_REFUSED] = {"Refused", "已拒绝"},     [STATUS_CANCELLED] = {"Cancelled", "已撤销"},
    [STATUS_VOIDED] = {"Voided", "已作废"},
};

const char *status_in_words(const Json *request, Language language) {
    if (json_get_bool(request, "isRecalled")) {
        return text_in((Text){"Recalled", "已撤回"}, language);
    }
    const char *name = json_get_string(request, "status");
    Status status = STATUS_IN_REVIEW;
    while (status < STATUS_VOIDED && !string_equals(status_name(status), name)) {
        status++;
    }
    return text_in(STATUS_WORDS[status], language);
}

static void free_zone(void *zone) {
    g_time_zone_unref(zone);
}

static bool export_begin(const Work *work, const Json *input, const Text *headings, Export *export,
                         Error *error) {
    Arena *arena = work->arena;
    export->csv = g_string_append(arena_string_buffer(arena), CSV_BYTE_ORDER_MARK);
    const char *zone = json_get_string(input, "timeZone");
    if (zone && !time_zone_exists(zone)) {
        return field_refuse("timeZone",
                            (Text){"a time zone such as Asia/Shanghai", "时区，如 Asia/Shanghai"},
                            error);
    }
    const TenantTime *time = tenant_time_open(work->server, arena, work->caller.tenant, error);
    if (!time) {
        return false;
    }
    zone = zone ? zone : time->zone;
    export->zone = arena_own(arena, calendar_zone(zone), free_zone);
    List cells = {0};
    for (; headings->english; headings++) {
        list_append(arena, &cells, text_in(*headings, work->language));
    }
    csv_add_row(export->csv, (const char *const *)cells.items, cells.count);
    return directory_open(work->server, arena, work->caller.tenant, &export->directory, error);
}

static void add_instance(const Work *work, const Export *export, const Json *instance) {
    Arena *arena = work->arena;
    const char *process = json_get_string(instance, "processName");
    const char *initiator = json_get_string(instance, "initiator");
    const char *cells[] = {
        json_get_string(instance, "id"),
        process ? process : json_get_string(instance, "key"),
        json_number_text(json_get(instance, "version")),
        json_get_string(instance, "name"),
        json_get_string(instance, "businessKey"),
        directory_name(&export->directory, initiator),
        initiator,
        status_in_words(instance, work->language),
        strings_join(arena, json_strings(arena, json_get(instance, "current")), "; "),
        csv_time(arena, json_get_string(instance, "startedAt"), export->zone),
        csv_time(arena, json_get_string(instance, "endedAt"), export->zone),
    };
    csv_add_row(export->csv, cells, G_N_ELEMENTS(cells));
}

/* Each page has an arena of its own, so memory does not grow with the export. */
static bool add_page(const Work *work, const Export *export, Json *filter, Error *error) {
    Work part = *work;
    part.arena = arena_new();
    const Json *page = requests_search(&part, filter, error);
    JSON_EACH (instance, json_get(page, "items")) {
        add_instance(&part, export, instance);
    }
    json_set(work->arena, filter, "after",
             json_new_string(work->arena, json_get_string(page, "next")));
    arena_free(part.arena);
    return page != NULL;
}

bool spreadsheet_of_requests(Work *work, const Json *filter, Sink *sink, void *context,
                             Error *error) {
    Export export = {0};
    if (!export_begin(work, filter, INSTANCE_HEADINGS, &export, error)) {
        return false;
    }
    Json *paged = json_copy(work->arena, filter);
    json_set(work->arena, paged, "limit", json_new_integer(work->arena, PAGE_ROWS_MAX));
    while (add_page(work, &export, paged, error)) {
        if (!sink(context, export.csv) || !json_get_string(paged, "after")) {
            return true;
        }
        g_string_truncate(export.csv, 0);
    }
    return false;
}

static const char *describe_changes(Arena *arena, const TrailNames *names, const Json *operation) {
    List lines = {0};
    if (string_equals(json_get_string(operation, "action"), command_action(COMMAND_ATTACH))) {
        list_append(arena, &lines, json_get_string(json_get(operation, "details"), "name"));
    }
    JSON_EACH (change, json_get(operation, "variableChanges")) {
        const Json *from = json_get(change, "from");
        const char *process = json_get_string(change, "instanceId");
        const char *name = json_get_string(change, "name");
        list_append(
            arena, &lines,
            arena_printf(arena, "%s: %s%s%s", trail_field_name(names, process, name),
                         from ? trail_value_text(arena, names, process, name, from) : "",
                         from ? " → " : "",
                         trail_value_text(arena, names, process, name, json_get(change, "to"))));
    }
    return strings_join(arena, lines, "\n");
}

static const Text WAS_APPROVED_AS = {"{name}: approved as {value}", "{name}：同意时为 {value}"};
static const Text FILES_CAME_LATER = {"Files attached later: {count}",
                                      "之后添加的附件：{count} 个"};

static const char *describe_marks(const Reading *reading, const TrailNames *names,
                                  const Json *marks) {
    Arena *arena = reading->arena;
    Language language = reading->work->language;
    List lines = {0};
    JSON_EACH (name, json_get(marks, "changedSince")) {
        const Json *value = json_get(json_get(marks, "approvedValues"), json_string(name));
        const char *label = trail_field_name(names, NULL, json_string(name));
        const Json *params = params_to_json(
            arena, PARAMS("name", label, "value",
                          trail_value_text(arena, names, NULL, json_string(name), value)));
        list_append(arena, &lines,
                    value ? text_in(text_fill(arena, WAS_APPROVED_AS, params), language) : label);
    }
    if (json_get_integer(marks, "attachedSince")) {
        const char *count = json_number_text(json_get(marks, "attachedSince"));
        const Json *params = params_to_json(arena, PARAMS("count", count));
        list_append(arena, &lines, text_in(text_fill(arena, FILES_CAME_LATER, params), language));
    }
    return strings_join(arena, lines, "\n");
}

/* What changed after each approval, by the `seq` of the operation that gave it. A carried approval
 * has no operation of its own, and is marked where it was first given. */
static GHashTable *mark_approvals(const Reading *reading, const TrailNames *names, Error *error) {
    Arena *arena = reading->arena;
    const Sql *by_people = sql_of(arena, "decision = 'approved' AND decided_by IS NOT NULL");
    List approvals = {0};
    ChangeLog *log = history_tasks(reading, by_people, &approvals, error)
                         ? change_log_read(reading, 1, error)
                         : NULL;
    if (!log) {
        return NULL;
    }
    GHashTable *marked = arena_pointer_map(arena);
    LIST_EACH (const Task, task, approvals) {
        Json *marks = json_new_object(arena);
        if (!changes_mark(log, task, marks, error)) {
            return NULL;
        }
        g_hash_table_insert(marked, NUMBER_KEY(task->ended_in),
                            (char *)describe_marks(reading, names, marks));
    }
    return marked;
}

typedef struct Trail {
    const Reading *reading;
    Export export;
    Spool *file;
    const TrailNames *names;
    GHashTable *marked;
    GHashTable *steps; /* by task, since adding a signer has no event about one's own task */
} Trail;

static const char *step_label(const Trail *trail, const Json *event) {
    return trail_step_name(trail->names, json_get_string(event, "instanceId"),
                           json_get_string(event, "activityId"));
}

/* A line for each of the operation's events of these types: its step, and whose task it is. */
static const char *describe_tasks(Arena *arena, const Trail *trail, const Json *operation,
                                  EventType type, EventType other_type) {
    List lines = {0};
    JSON_EACH (event, json_get(operation, "events")) {
        const char *given = json_get_string(event, "type");
        if (string_equals(given, event_type_name(type)) ||
            string_equals(given, event_type_name(other_type))) {
            const char *holder = trail_holder_name(trail->names, event);
            const char *step = step_label(trail, event);
            list_append(arena, &lines,
                        *holder ? arena_printf(arena, "%s (%s)", step, holder) : step);
        }
    }
    return strings_join(arena, lines, "\n");
}

/* Where a reject, a recall or a move put the request. */
static const char *describe_targets(Arena *arena, const Trail *trail, const Json *operation) {
    const Json *details = json_get(operation, "details");
    const Json *targets = json_get(details, "targets");
    List steps = {0};
    JSON_EACH (id, targets ? targets : json_get(details, "to")) {
        list_append(arena, &steps,
                    trail_step_name(trail->names, json_get_string(operation, "instanceId"),
                                    json_string(id)));
    }
    return strings_join(arena, steps, "\n");
}

static const char *describe_people(Arena *arena, const Trail *trail, const Json *operation) {
    List people = {0};
    JSON_EACH (id, json_get(json_get(operation, "details"), "people")) {
        list_append(arena, &people, directory_name(&trail->export.directory, json_string(id)));
    }
    return strings_join(arena, people, "\n");
}

static void note_step(const Trail *trail, const char *task, const Json *event) {
    Arena *arena = trail->reading->arena;
    const char *label = step_label(trail, event);
    if (task && !string_equals(g_hash_table_lookup(trail->steps, task), label)) {
        g_hash_table_insert(trail->steps, arena_copy_string(arena, task),
                            arena_copy_string(arena, label));
    }
}

static void add_operation(Arena *arena, const Trail *trail, const Json *operation) {
    const Reading *reading = trail->reading;
    const Export *export = &trail->export;
    const char *actor = json_get_string(operation, "actor");
    const char *task = json_get_string(operation, "taskId");
    JSON_EACH (event, json_get(operation, "events")) {
        note_step(trail, json_get_string(event, "taskId"), event);
    }
    const Json *vote = json_get(json_get(operation, "details"), "failedVote");
    const char *cells[] = {
        json_number_text(json_get(operation, "seq")),
        csv_time(arena, json_get_string(operation, "at"), export->zone),
        directory_name(&export->directory, actor),
        actor,
        directory_name(&export->directory, json_get_string(operation, "via")),
        action_in_words(trail->names, operation, reading->work->language),
        task ? g_hash_table_lookup(trail->steps, task) : NULL,
        task,
        json_get_string(operation, "comment"),
        describe_changes(arena, trail->names, operation),
        describe_tasks(arena, trail, operation, EVENT_TASK_CANCELLED, EVENT_TASK_CANCELLED),
        string_equals(json_get_string(operation, "action"), command_action(COMMAND_APPROVE))
            ? g_hash_table_lookup(trail->marked, NUMBER_KEY(json_get_integer(operation, "seq")))
            : NULL,
        vote ? failed_vote_text(arena, vote, &export->directory, reading->work->language) : NULL,
        describe_targets(arena, trail, operation),
        describe_people(arena, trail, operation),
        describe_tasks(arena, trail, operation, EVENT_TASK_CREATED, EVENT_TASK_ASSIGNED),
        json_get_string(operation, "action"),
    };
    csv_add_row(export->csv, cells, G_N_ELEMENTS(cells));
}

static void flush(const Trail *trail) {
    GString *csv = trail->export.csv;
    spool_write(trail->file, csv->str, csv->len);
    g_string_truncate(csv, 0);
}

static bool write_operation(void *trail, Json *operation, Error *error G_GNUC_UNUSED) {
    Arena *scratch = arena_new();
    add_operation(scratch, trail, operation);
    flush(trail);
    arena_free(scratch);
    return true;
}

static Json *read_trail(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    Trail trail = {reading, .file = reading->context, .steps = arena_string_map(arena)};
    if (!export_begin(reading->work, reading->input, OPERATION_HEADINGS, &trail.export, error)) {
        return NULL;
    }
    flush(&trail);
    trail.names = trail_names_read(reading, &trail.export.directory, error);
    trail.marked = trail.names ? mark_approvals(reading, trail.names, error) : NULL;
    if (!trail.marked || !history_walk(reading, sql_of(arena, "TRUE ORDER BY seq"), NULL,
                                       write_operation, &trail, error)) {
        return NULL;
    }
    return json_new_string(arena,
                           arena_printf(arena, "audit-%s.csv", reading->stored->instance->id));
}

const char *spreadsheet_of_trail(Work *work, const Json *input, Stream *file, Error *error) {
    Spool *spool = spool_new(work->arena);
    const Json *name = read_instance_with(work, input, read_trail, spool, error);
    return name && spool_stream(spool, file, error) ? json_string(name) : NULL;
}
