#include "backend/platform/support/log.h"

#include <stdio.h>

#include "backend/platform/support/clock.h"
#include "engine/base/time.h"

static const char *const LEVEL_NAMES[] = {"debug", "info", "warning", "error"};

static LogLevel lowest_level = LOG_INFO;
static bool writes_json;
static _Thread_local const char *request_id;

void log_configure(LogLevel lowest, bool as_json) {
    lowest_level = lowest;
    writes_json = as_json;
}

bool log_wants(LogLevel level) {
    return level >= lowest_level;
}

void log_set_request_id(const char *id) {
    request_id = id;
}

static void put_fields(Arena *arena, Json *record, const char *const *fields) {
    for (; fields && fields[0]; fields += 2) {
        if (fields[1]) {
            const char *valid = arena_own(arena, g_utf8_make_valid(fields[1], -1), g_free);
            json_put_string(arena, record, fields[0], valid);
        }
    }
}

/* The time, the level and the event stand bare. The rest is quoted as in JSON. */
static const char *as_text(Arena *arena, const Json *record) {
    GString *line = arena_string_buffer(arena);
    int index = 0;
    JSON_EACH (field, record) {
        if (index++ < 3) {
            g_string_append_printf(line, "%s ", json_string(field));
        } else {
            g_string_append_printf(line, "%s=%s ", field->string, json_print(arena, field));
        }
    }
    return g_strchomp(line->str);
}

void log_failure(LogLevel level, const char *event, const Error *error, const char *const *fields) {
    if (!log_wants(level)) {
        return;
    }
    Arena *arena = arena_new();
    Json *record = json_new_object(arena);
    put_fields(arena, record,
               PARAMS("time", time_format(arena, clock_now_ms()), "level", LEVEL_NAMES[level],
                      "event", event, "requestId", request_id));
    put_fields(arena, record, fields);
    if (error && error->type) {
        put_fields(arena, record,
                   PARAMS("code", error->type->code, "message", error->message.english));
    }
    fputs(arena_printf(arena, "%s\n",
                       writes_json ? json_print(arena, record) : as_text(arena, record)),
          stderr);
    arena_free(arena);
}

void log_event(LogLevel level, const char *event, const char *const *fields) {
    log_failure(level, event, NULL, fields);
}

LogLevel log_level_from_name(const char *name) {
    LogLevel level = LOG_DEBUG;
    while (level < LOG_ERROR && !string_equals(name, LEVEL_NAMES[level])) {
        level++;
    }
    return level;
}
