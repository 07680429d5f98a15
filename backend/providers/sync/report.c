#include "backend/providers/sync/report.h"

#include "backend/platform/support/clock.h"
#include "engine/base/time.h"

enum {
    SHOWN_MAX = 200
};

void report_change(Report *report, const char *action, const char *id, const char *name,
                   const Json *details) {
    if (!details) {
        report->unchanged++;
        return;
    }
    bool leaves = json_get_bool(json_get(details, "hasLeft"), "to");
    bool is_new = g_str_has_suffix(action, ".created");
    *(leaves ? &report->left : is_new ? &report->created : &report->changed) += 1;
    List *shown = leaves ? &report->leavers : &report->changes;
    if (shown->count < SHOWN_MAX) {
        Json *item =
            params_to_json(report->arena, PARAMS("action", action, "id", id, "name", name));
        json_put_copy(report->arena, item, "details", details);
        list_append(report->arena, shown, item);
    }
}

static Json *describe(Arena *arena, const Error *error) {
    Json *json = params_to_json(arena, PARAMS("code", error->type->code));
    json_put_text(arena, json, "message", error->message);
    json_put_text(arena, json, "hint", error->hint);
    return json;
}

void report_problem(Report *report, const char *name, const Error *problem) {
    if (report->problem_count++ < SHOWN_MAX) {
        Json *item = describe(report->arena, problem);
        json_put_string(report->arena, item, "name", name);
        list_append(report->arena, &report->problems, item);
    }
}

Json *report_totals(const Report *report) {
    Json *json = json_new_object(report->arena);
    json_put_integer(report->arena, json, "created", report->created);
    json_put_integer(report->arena, json, "changed", report->changed);
    json_put_integer(report->arena, json, "left", report->left);
    return json;
}

static void append_all(Arena *arena, Json *array, List items) {
    LIST_EACH (Json, item, items) {
        json_append(arena, array, item);
    }
}

Json *report_to_json(const Report *report) {
    Arena *arena = report->arena;
    Json *json = report_totals(report);
    json_put_time(arena, json, "at", clock_now_ms());
    json_put_bool(arena, json, "dryRun", report->is_dry_run);
    json_put_bool(arena, json, "stopped", report->is_stopped);
    json_put(arena, json, "error", report->failure ? describe(arena, report->failure) : NULL);
    json_put_integer(arena, json, "unchanged", report->unchanged);
    json_put_integer(arena, json, "unseen", report->unseen);
    json_put_integer(arena, json, "problemCount", report->problem_count);
    Json *changes = json_put(arena, json, "changes", json_new_array(arena));
    append_all(arena, changes, report->leavers);
    append_all(arena, changes, report->changes);
    append_all(arena, json_put(arena, json, "problems", json_new_array(arena)), report->problems);
    return json;
}

Json *report_in(Arena *arena, Json *stored, Language language) {
    if (!stored) {
        return NULL;
    }
    Json *problems = json_new_array(arena);
    JSON_EACH (problem, json_get(stored, "problems")) {
        json_append(arena, problems, params_in(arena, problem, language));
    }
    json_set(arena, stored, "problems", problems);
    if (!json_is_null(json_get(stored, "error"))) {
        json_set(arena, stored, "error", params_in(arena, json_get(stored, "error"), language));
    }
    return stored;
}
