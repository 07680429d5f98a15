/* What a story can see, mostly as short texts. */
#include <string.h>

#include "engine/runtime/run/run.h"
#include "tests/engine/story/story.h"

static int alphabetically(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

const char *joined(List strings) {
    return strings_join(story.arena, strings, " ");
}

static const char *sorted(List strings) {
    list_sort(&strings, alphabetically);
    return joined(strings);
}

const Task *task_of(const char *task) {
    List parts = strings_split(story.arena, task, ":");
    const Task *found = NULL;
    LIST_EACH (const Json, document, number_tree_values(story.arena, story.sandbox->tasks)) {
        const Task *candidate = task_from_document(story.arena, document);
        if (string_equals(candidate->activity_id, list_first(parts)) &&
            (parts.count == 1 || string_equals(candidate->assignee, list_last(parts))) &&
            (!found || found->decision != DECISION_OPEN)) {
            found = candidate;
        }
    }
    cr_assert(found, "there is no task %s; open are: %s", task, open_tasks());
    return found;
}

const Wait *wait_of(const char *activity) {
    const Wait *found = NULL;
    LIST_EACH (const Wait, wait, sandbox_waits(story.sandbox)) {
        found = !found && string_equals(wait->activity_id, activity) ? wait : found;
    }
    cr_assert(found, "%s waits for nothing; these do: %s", activity, waits());
    return found;
}

const Round *round_of(const char *activity, int round_no) {
    const Round *found = NULL;
    LIST_EACH (const Round, round, sandbox_rounds(story.sandbox)) {
        bool matches = string_equals(round->activity_id, activity) && round->round_no == round_no;
        found = matches ? round : found;
    }
    cr_assert(found, "%s has no round %d", activity, round_no);
    return found;
}

const char *open_tasks(void) {
    List texts = {0};
    LIST_EACH (const Task, task, sandbox_open_tasks(story.sandbox)) {
        GString *text = g_string_append(arena_string_buffer(story.arena), task->activity_id);
        if (!string_equals(task->assignee, task->activity_id) &&
            !string_equals(task->assignee, "alice")) {
            g_string_append_printf(text, ":%s", task->assignee ? task->assignee : "");
        }
        if (task->round_no > 1) {
            g_string_append_printf(text, "#%d", task->round_no);
        }
        g_string_append(text, task->paused_for ? "(paused)" : "");
        list_append(story.arena, &texts, text->str);
    }
    return sorted(texts);
}

const char *waits(void) {
    List ids = {0};
    LIST_EACH (const Wait, wait, sandbox_waits(story.sandbox)) {
        list_append(story.arena, &ids, wait->activity_id);
    }
    return sorted(ids);
}

const char *at_joins(void) {
    List ids = {0};
    LIST_EACH (const Execution, token,
               execution_subtree(story.arena, story.sandbox->instance->root)) {
        if (token->kind == EXECUTION_AT_JOIN) {
            list_append(story.arena, &ids, token->arrival.flow_id);
        }
    }
    return sorted(ids);
}

const char *status(void) {
    return status_name(instance_status(story.sandbox->instance, story.sandbox->instance->root));
}

const char *variable(const char *name) {
    Error error = {.arena = story.arena};
    const Instance *stored = sandbox_load(story.sandbox, &error);
    Json *all = view_variables(story.arena, &story.sandbox->world, stored->root, &error);
    return json_print(story.arena, json_get(all, name));
}

const Json *reject_targets(const char *task) {
    Error error = {.arena = story.arena};
    Actor actor = {.user = "admin", .powers = POWERS_OF_ADMIN};
    const Json *answer =
        view_reject_targets(story.arena, &story.sandbox->world, sandbox_load(story.sandbox, &error),
                            task_of(task)->number, &actor, LANGUAGE_ENGLISH, &error);
    cr_assert(answer, "%s", error.message.english);
    return answer;
}

const char *targets(const char *task) {
    const Json *answer = reject_targets(task);
    List ids = {0};
    JSON_EACH (target, json_get(answer, "items")) {
        list_append(story.arena, &ids, json_get_string(target, "activityId"));
    }
    return ids.count ? joined(ids)
                     : arena_printf(story.arena, "(%s)", json_get_string(answer, "reasonCode"));
}

const char *events(const char *types) {
    List texts = {0};
    LIST_EACH (const Event, event, story.sandbox->changes.events) {
        if (strings_contain(words(types), event_type_name(event->type))) {
            list_append(
                story.arena, &texts,
                arena_printf(story.arena, "%s:%s", event_type_name(event->type),
                             event->type == EVENT_COPIED ? event->user : event->activity_id));
        }
    }
    return joined(texts);
}
