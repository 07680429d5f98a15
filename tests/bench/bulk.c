#include "tests/bench/bulk.h"

#include <string.h>

const char *numbered(Arena *arena, const char *format, int count, const char *separator) {
    GString *text = arena_string_buffer(arena);
    const char *mark = strstr(format, "#");
    for (int number = 1; number <= count; number++) {
        g_string_append(text, number > 1 ? separator : "");
        if (mark) {
            g_string_append_printf(text, "%.*s%d", (int)(mark - format), format, number);
        }
        g_string_append(text, mark ? mark + 1 : format);
    }
    return text->str;
}

const char *line_items(Arena *arena, int count, int first_cost) {
    const char *line = "{\"sku\":\"item-#\",\"cost\":12.5,\"note\":\"As agreed\"}";
    return arena_printf(arena, "[{\"cost\":%d},%s]", first_cost,
                        numbered(arena, line, count - 1, ","));
}

const char *people_sheet(Arena *arena, int count) {
    return arena_printf(arena, "Id,Name\n%s", numbered(arena, "p#,Person", count, "\n"));
}

void import_people(Worker *worker, int count) {
    worker_call(worker, worker->bench->admin, "POST", "/users/import",
                people_sheet(worker->arena, count), 200);
}

const char *acting_for(const Worker *worker, const char *user) {
    return arena_printf(worker->arena, "%sBackflow-User: %s\r\n", worker->bench->admin, user);
}

const char *paused_endpoint(const Worker *worker) {
    return arena_printf(worker->arena, "{\"url\":\"http://127.0.0.1:%d/healthz\",\"paused\":true}",
                        worker->server->port);
}
