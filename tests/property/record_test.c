/* What a page is shown as somebody types is what their submission stores, to the last digit, and
 * both are what whole numbers of cents give. */
#include <criterion/criterion.h>

#include "engine/api/sandbox.h"
#include "engine/api/view/form_view.h"
#include "engine/api/view/view.h"
#include "tests/property/property.h"
#include "tests/support/model_sketch.h"

static const char MODEL[] =
    "process p(extension=`<bf:form id='f'>{\"components\": ["
    "{\"type\": \"dynamiclist\", \"path\": \"lines\", \"components\": ["
    "{\"type\": \"number\", \"key\": \"price\"}, {\"type\": \"number\", \"key\": \"count\"},"
    "{\"type\": \"expression\", \"key\": \"net\", \"decimalDigits\": 2,"
    " \"expression\": \"=price * count / 1.13\"}]},"
    "{\"type\": \"expression\", \"key\": \"total\", \"expression\": \"=sum(lines.net)\"},"
    "{\"type\": \"expression\", \"key\": \"third\", \"expression\": \"=total / 3\"}"
    "]}</bf:form>`)\n start(form=f) > boss > end";

static const char *money(Arena *arena, int64_t cents) {
    return arena_printf(arena, "%" G_GINT64_FORMAT ".%02d", cents / 100, (int)(cents % 100));
}

static void shown_is_stored(Trial *trial) {
    Arena *arena = trial->arena;
    Json *variables = json_new_object(arena);
    Json *lines = json_put(arena, variables, "lines", json_new_array(arena));
    int64_t total = 0;
    for (int left = g_rand_int_range(trial->random, 1, 12); left > 0; left--) {
        int64_t cents = (int64_t)g_rand_int(trial->random)
                        << g_rand_int_range(trial->random, 0, 16);
        int count = g_rand_int_range(trial->random, 1, 100);
        Json *line = json_append(arena, lines, json_new_object(arena));
        json_put(arena, line, "price", json_new_number(arena, money(arena, cents)));
        json_put_integer(arena, line, "count", count);
        total += (cents * count * 200 + 113) / 226;
    }
    g_string_append(trial->story, json_print(arena, variables));
    if (total > (INT64_C(1) << 53)) {
        trial_count(trial, "beyond a double");
    }

    Sandbox *sandbox = sandbox_new(arena, 1);
    const Process *process = sketch_to_process(arena, MODEL);
    Error error = {.arena = arena};
    Filling filling = {process, process->scope.start, .variables = variables, .user = "li"};
    const Json *shown =
        json_get(view_filled_form(arena, &sandbox->world, &filling, &error), "values");
    Command start = {.kind = COMMAND_START,
                     .actor.user = "li",
                     .start.definition = sandbox_publish(sandbox, process, true),
                     .variables = variables};
    if (!shown || !sandbox_run(sandbox, &start, &error)) {
        trial_fail(trial, "%s", error.message.english);
        return;
    }
    Json *stored =
        view_variables(arena, &sandbox->world, sandbox_load(sandbox, &error)->root, &error);
    json_remove(stored, "initiator");
    if (!string_equals(json_print(arena, shown), json_print(arena, stored))) {
        trial_fail(trial, "shown %s, but stored %s", json_print(arena, shown),
                   json_print(arena, stored));
    }
    if (!string_equals(json_number_text(json_get(stored, "total")), money(arena, total))) {
        trial_fail(trial, "the total is %s in %s", money(arena, total), json_print(arena, stored));
    }
}

Test(record, what_a_page_is_shown_is_stored_to_the_last_digit) {
    property_check(shown_is_stored, 300, PARAMS("beyond a double"));
}
