/* Who is told what. Nobody is told of what they did themselves, and a notice holds no variables,
 * since a step may hide them from its people. */
#include "backend/identity/directory.h"
#include "backend/mail/wording.h"
#include "backend/outbox/events.h"

typedef struct Notifier {
    const Posting *posting;
    Transaction *transaction;
    const Operation *operation;
    const Directory *directory;
    List notices;
    GHashTable *told; /* each notice's type, task and user, so that none is sent twice */
    List users;
} Notifier;

typedef struct Notice {
    const char *type;
    const char *user;
    const Task *task; /* may be NULL */
} Notice;

static void tell(Notifier *notifier, const char *type, const char *user, const Task *task) {
    Arena *arena = notifier->posting->arena;
    if (!user || string_equals(user, notifier->operation->caller.user) ||
        !posting_wants(notifier->posting, type) ||
        !g_hash_table_add(notifier->told,
                          arena_printf(arena, "%s %d %s", type, task ? task->number : 0, user))) {
        return;
    }
    Notice *notice = ARENA_NEW(arena, Notice);
    *notice = (Notice){type, user, task};
    list_append(arena, &notifier->notices, notice);
    list_append(arena, &notifier->users, user);
}

static void tell_those_asked(Notifier *notifier, const char *type, const Task *task) {
    const Directory *directory = notifier->directory;
    if (task->decision != DECISION_OPEN || task->paused_for > 0) {
        return;
    }
    if (task->assignee) {
        tell(notifier, type, task->assignee, task);
        return;
    }
    LIST_EACH (const char, user, task->candidate_users) {
        tell(notifier, type, user, task);
    }
    LIST_EACH (const char, group, task->candidate_groups) {
        LIST_EACH (const char, member, directory->group_members(directory->context, group)) {
            tell(notifier, type, member, task);
        }
    }
}

static bool consider(Notifier *notifier, GHashTable *changed, const Event *event, Error *error) {
    const Operation *operation = notifier->operation;
    if (event->type == EVENT_COPIED) {
        tell(notifier, "notice.copy", event->user, NULL);
    } else if (event->type == EVENT_PROCESS_ENDED && event->process == ROOT_EXECUTION) {
        tell(notifier, "notice.ended", operation->stored->instance->initiator, NULL);
    } else if (event->type == EVENT_TASK_CREATED || event->type == EVENT_TASK_ASSIGNED ||
               event->type == EVENT_TASK_REMINDED) {
        const Task *task = event_task(operation, changed, event, error);
        if (!task) {
            return false;
        }
        const char *asking = operation_has_rejected(operation) ? "notice.returned" : "notice.task";
        tell_those_asked(notifier, event->type == EVENT_TASK_REMINDED ? "notice.reminder" : asking,
                         task);
    }
    return true;
}

/* `user` has the columns id, name, email and language. */
static void post(const Notifier *notifier, const Notice *notice, const Row *user) {
    Arena *arena = notifier->posting->arena;
    const Operation *operation = notifier->operation;
    const Instance *instance = operation->stored->instance;
    Server *server = notifier->transaction->server;
    const char *task_id =
        notice->task ? instance_id_of(arena, instance, notice->task->number) : NULL;
    const char *link = task_id
                           ? arena_printf(arena, "%s/app/tasks/%s", server->url, task_id)
                           : arena_printf(arena, "%s/app/requests/%s", server->url, instance->id);
    const char *email = string_is_empty(row_text(user, 2)) ? NULL : row_text(user, 2);
    Language language =
        row_text(user, 3) ? language_from_tag(row_text(user, 3)) : mail_default_language(server);

    Json *content = event_content(arena, operation, ROOT_EXECUTION);
    json_put(arena, content, "recipient",
             params_to_json(arena, PARAMS("id", row_text(user, 0), "name", row_text(user, 1),
                                          "email", email, "language",
                                          language == LANGUAGE_CHINESE ? "zh-CN" : "en")));
    json_put_string(arena, content, "taskId", task_id);
    json_put_string(arena, content, "link", link);
    NoticeFacts facts = {.type = notice->type,
                         .instance = json_get(content, "instance"),
                         .initiator = directory_name(notifier->directory, instance->initiator),
                         .actor = directory_name(notifier->directory, operation->caller.user),
                         .comment = operation->command.comment,
                         .task = notice->task,
                         .link = link};
    json_put_string(arena, content, "subject", notice_subject(arena, &facts, language));
    json_put_string(arena, content, "text", notice_text(arena, &facts, language));
    posting_add(notifier->posting, notice->type, content);
}

static bool post_all(const Notifier *notifier, Error *error) {
    Arena *arena = notifier->posting->arena;
    Sql *sql = sql_of(arena,
                      "SELECT id, name, email, language FROM id_user WHERE tenant = %s"
                      " AND NOT has_left AND NOT is_service_account AND id IN ",
                      notifier->posting->tenant);
    sql_add_strings(sql, notifier->users);
    const Result *result = connection_run(notifier->transaction->connection, sql, error);
    if (!result) {
        return false;
    }
    GHashTable *users = arena_string_map(arena);
    LIST_EACH (Row, row, result->rows) {
        g_hash_table_insert(users, (char *)row_text(row, 0), row);
    }
    LIST_EACH (const Notice, notice, notifier->notices) {
        const Row *user = g_hash_table_lookup(users, notice->user);
        if (user) {
            post(notifier, notice, user);
        }
    }
    return true;
}

bool post_notices(const Posting *posting, Transaction *transaction, const Operation *operation,
                  Error *error) {
    Arena *arena = posting->arena;
    Notifier notifier = {posting, transaction, operation, &operation->stored->world.directory,
                         .told = arena_string_map(arena)};
    GHashTable *changed = changed_tasks(arena, operation);
    LIST_EACH (const Event, event, operation->changes.events) {
        if (!consider(&notifier, changed, event, error)) {
            return false;
        }
    }
    return !notifier.notices.count || post_all(&notifier, error);
}
