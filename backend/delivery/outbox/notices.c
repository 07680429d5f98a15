/* Who is told what. Nobody is told of what they did themselves, and a notice holds no variables,
 * since a step may hide them from its people. */
#include "backend/delivery/outbox/broadcast.h"
#include "backend/delivery/outbox/events.h"
#include "backend/delivery/outbox/wording.h"
#include "backend/people/directory/directory.h"

enum {
    /* Of one command. The candidates of a task who would pass this get a broadcast. */
    NOTICES_AT_ONCE_MAX = 200
};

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
    const char *user;  /* NULL for all the candidates of the task, but for the initiator */
    const Task *task;  /* may be NULL */
    const Event *copy; /* may be NULL */
} Notice;

static void tell(Notifier *notifier, Notice wanted) {
    Arena *arena = notifier->posting->arena;
    const char *type = wanted.type;
    const char *user = wanted.user;
    const Task *task = wanted.task;
    if (!user || string_equals(user, notifier->operation->caller.user) ||
        !posting_wants(notifier->posting, type) ||
        !g_hash_table_add(notifier->told,
                          arena_printf(arena, "%s %d %s", type, task ? task->number : 0, user))) {
        return;
    }
    Notice *notice = ARENA_NEW(arena, Notice);
    *notice = wanted;
    list_append(arena, &notifier->notices, notice);
    list_append(arena, &notifier->users, user);
}

static size_t count_candidates(const Directory *directory, const Task *task) {
    size_t count = task->candidate_users.count;
    LIST_EACH (const char, group, task->candidate_groups) {
        count += directory->group_members(directory->context, group).count;
    }
    return count;
}

static bool is_candidate(const Directory *directory, const Task *task, const char *user) {
    const Person *person = directory->person(directory->context, user);
    LIST_EACH (const char, group, person ? person->groups : (List){0}) {
        if (strings_contain(task->candidate_groups, group) && !string_equals(user, task->barred)) {
            return true;
        }
    }
    return person && strings_contain(task->candidate_users, user);
}

/* The initiator's notice differs from the others', so it goes by itself. */
static void tell_by_broadcast(Notifier *notifier, const char *type, const Task *task) {
    Arena *arena = notifier->posting->arena;
    const char *initiator = notifier->operation->stored->instance->initiator;
    if (is_candidate(notifier->directory, task, initiator)) {
        tell(notifier, (Notice){type, initiator, task, NULL});
    }
    Notice *notice = ARENA_NEW(arena, Notice);
    *notice = (Notice){.type = type, .task = task};
    list_append(arena, &notifier->notices, notice);
}

static void tell_those_asked(Notifier *notifier, const char *type, const Task *task) {
    const Directory *directory = notifier->directory;
    if (task->decision != DECISION_OPEN || task->paused_for > 0 ||
        !posting_wants(notifier->posting, type)) {
        return;
    }
    if (task->assignee) {
        tell(notifier, (Notice){type, task->assignee, task, NULL});
        return;
    }
    /* A task with two events is told of in the way that its first one chose. */
    if (!g_hash_table_add(notifier->told,
                          arena_printf(notifier->posting->arena, "%s %d", type, task->number))) {
        return;
    }
    if (notifier->users.count + count_candidates(directory, task) > NOTICES_AT_ONCE_MAX) {
        tell_by_broadcast(notifier, type, task);
        return;
    }
    LIST_EACH (const char, user, task->candidate_users) {
        tell(notifier, (Notice){type, user, task, NULL});
    }
    LIST_EACH (const char, group, task->candidate_groups) {
        LIST_EACH (const char, member, directory->group_members(directory->context, group)) {
            if (!string_equals(member, task->barred)) {
                tell(notifier, (Notice){type, member, task, NULL});
            }
        }
    }
}

static bool consider(Notifier *notifier, GHashTable *changed, const Event *event, Error *error) {
    const Operation *operation = notifier->operation;
    if (event->type == EVENT_COPIED) {
        tell(notifier, (Notice){"notice.copy", event->user, NULL, event});
    } else if (event->type == EVENT_PROCESS_ENDED && event->process == ROOT_EXECUTION) {
        tell(notifier,
             (Notice){"notice.ended", operation->stored->instance->initiator, NULL, NULL});
        if (operation->stored->instance->filed_by) {
            tell(notifier,
                 (Notice){"notice.ended", operation->stored->instance->filed_by, NULL, NULL});
        }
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

/* A notice tells no more than the step or the copy that it is about shows. */
static bool find_sight(const Notifier *notifier, const Notice *notice, Sight **sight,
                       Error *error) {
    const Operation *operation = notifier->operation;
    const Event *copy = notice->copy;
    *sight = copy ? operation->sight : NULL;
    if (notice->task) {
        *sight = stored_sight_of_task(operation->stored, notice->task, error);
    } else if (copy && operation->command.kind != COMMAND_COPY) {
        *sight = stored_sight_of_step(operation->stored, copy->process,
                                      operation_process_of(operation, copy->process)->definition,
                                      copy->activity_id, operation->changes.processes, error);
    } else if (!copy && operation->stored->instance->root->process_state->has_made_name &&
               operation->command.kind != COMMAND_MIGRATE) {
        const Caller initiator = {.tenant = operation->caller.tenant, .user = notice->user};
        return stored_sight(operation->stored, &initiator, sight, error);
    } else {
        return true;
    }
    sight_add_processes(*sight, operation->changes.processes);
    return *sight;
}

/* A called process's own key may be made from what the steps of a copy's reader hide, and `sight`
 * is the sender's. */
static bool tells_business_key(const Notice *notice, const Instance *instance, Sight *sight,
                               Number process, const char *key) {
    return business_key_as_seen(sight, process, key) &&
           (!notice->copy || string_equals(key, instance->root->process_state->business_key));
}

static Json *write_letter(const Notifier *notifier, const Notice *notice, Sight *sight) {
    Arena *arena = notifier->posting->arena;
    const Operation *operation = notifier->operation;
    const Instance *instance = operation->stored->instance;
    Server *server = notifier->transaction->server;
    const char *task_id =
        notice->task ? instance_id_of(arena, instance, notice->task->number) : NULL;
    Number process = notice->user && string_equals(notice->user, instance->initiator)
                         ? ROOT_EXECUTION
                         : sight_entry(sight);
    const char *link = task_id ? arena_printf(arena, "%s/app/tasks/%s", server->url, task_id)
                               : arena_printf(arena, "%s/app/requests/%s", server->url,
                                              instance_id_of(arena, instance, process));

    Json *content = event_content(arena, operation, process);
    Json *described = json_get(content, "instance");
    if (process != ROOT_EXECUTION &&
        !tells_business_key(notice, instance, sight, process,
                            json_get_string(described, "businessKey"))) {
        json_set(arena, described, "businessKey", json_new_null(arena));
    }
    /* Only the reader's own sight can vouch for a title that is made from fields. */
    if (operation_process_of(operation, process)->process_state->has_made_name &&
        (!sight || notice->copy || !title_as_seen(sight, process, ""))) {
        json_set(arena, described, "name", json_new_null(arena));
    }
    /* Who acted in the calling process, and what they said there, is part of its trail. */
    bool shows_cause = process == ROOT_EXECUTION || operation_has_rejected(operation) ||
                       operation->command.kind == COMMAND_COPY ||
                       sight_shows(sight, operation_process(arena, operation->record));
    for (const char *const *key = PARAMS("actor", "comment"); *key && !shows_cause; key++) {
        json_set(arena, content, *key, json_new_null(arena));
    }
    json_put_string(arena, content, "taskId", task_id);
    json_put_string(arena, content, "link", link);
    NoticeFacts facts = {
        .type = notice->type,
        .instance = described,
        .initiator = directory_name(notifier->directory, instance->initiator),
        .actor = directory_name(notifier->directory, json_get_string(content, "actor")),
        .comment = shows_cause ? operation->command.comment : NULL,
        .task = notice->task ? task_as_seen(arena, sight, notice->task) : NULL,
        .failed_vote = shows_cause ? json_get(operation->changes.details, "failedVote") : NULL,
        .directory = notifier->directory,
        .link = link};
    json_put_text(arena, content, "subject",
                  (Text){notice_subject(arena, &facts, LANGUAGE_ENGLISH),
                         notice_subject(arena, &facts, LANGUAGE_CHINESE)});
    json_put_text(arena, content, "text",
                  (Text){notice_text(arena, &facts, LANGUAGE_ENGLISH),
                         notice_text(arena, &facts, LANGUAGE_CHINESE)});
    return content;
}

static void broadcast(const Notifier *notifier, const Notice *notice, const Json *letter) {
    const Operation *operation = notifier->operation;
    const Task *task = notice->task;
    Broadcast wanted = {notice->type, task->candidate_users, task->candidate_groups,
                        .letter = letter};
    const char *left_out[] = {operation->caller.user, operation->stored->instance->initiator,
                              task->barred};
    for (size_t i = 0; i < G_N_ELEMENTS(left_out); i++) {
        if (left_out[i]) {
            list_append(notifier->posting->arena, &wanted.left_out, left_out[i]);
        }
    }
    broadcast_add(notifier->transaction->writes, notifier->posting->tenant, &wanted);
}

static bool is_of_same_step(const Notice *notice, const Notice *other) {
    return other && notice->task && other->task &&
           notice->task->execution == other->task->execution;
}

static bool post_all(const Notifier *notifier, Error *error) {
    Arena *arena = notifier->posting->arena;
    Sql *sql = letter_readers(arena, notifier->posting->tenant, notifier->users);
    const Result *result = connection_run(notifier->transaction->connection, sql, error);
    if (!result) {
        return false;
    }
    GHashTable *users = arena_string_map(arena);
    LIST_EACH (Row, row, result->rows) {
        g_hash_table_insert(users, (char *)row_text(row, "id"), row);
    }
    Sight *sight = NULL;
    const Notice *before = NULL;
    LIST_EACH (const Notice, notice, notifier->notices) {
        const Row *user = notice->user ? g_hash_table_lookup(users, notice->user) : NULL;
        if (notice->user && !user) {
            continue;
        }
        /* Those who are told of one step follow each other. */
        if (!is_of_same_step(notice, before) && !find_sight(notifier, notice, &sight, error)) {
            return false;
        }
        before = notice;
        const Json *letter = write_letter(notifier, notice, sight);
        if (user) {
            letter_post(notifier->transaction->server, notifier->posting, notice->type, letter,
                        user);
        } else {
            broadcast(notifier, notice, letter);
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
