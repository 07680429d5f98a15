#include <criterion/criterion.h>

#include "engine/sight/redact.h"
#include "tests/support/model_sketch.h"

static Arena *arena;

static void begin(void) {
    arena = arena_new();
}

static void end(void) {
    arena_free(arena);
}

TestSuite(sight, .init = begin, .fini = end);

/* The sketch's processes are numbered from 1, and each is called by the one before. */
static Sight *sight_of(const char *sketch) {
    Sight *sight = sight_new(arena, "wang");
    Number number = 0;
    LIST_EACH (const Process, process, sketch_to_model(arena, sketch)->processes) {
        Definition *definition = ARENA_NEW(arena, Definition);
        *definition = (Definition){.id = process->key, .version = 1, .process = process};
        sight_add_process(sight, number + 1, number, definition);
        number++;
    }
    return sight;
}

static Sight *at(Sight *sight, Number process, const char *step) {
    sight_add_involvement(sight, (Involvement){process, .activity_id = step});
    return sight;
}

#define expect_hidden(sight, process, names)                                                       \
    cr_assert_str_eq(strings_join(arena, sight_hidden(sight, process), " "), names)

Test(sight, what_inputs_outputs_and_lists_make_from_a_hidden_value_is_hidden) {
    Sight *sight =
        sight_of("start > a(hidden=salary) > b(input=own:${salary} output=sum.all:${own + 1}"
                 " output=stage:done) > c(each=people collect=rows:sum,stage) > end");
    expect_hidden(at(sight, 1, "a"), 1, "salary own sum rows");
}

Test(sight, what_a_service_maps_from_a_hidden_value_is_hidden) {
    Sight *sight = sight_of("start > a(hidden=salary) > service:s(topic=t in=salary:pay"
                            " out=pay:copy out=${salary*12}:year out=verdict:verdict) > end");
    expect_hidden(at(sight, 1, "a"), 1, "salary copy year");
}

Test(sight, a_copy_step_hides_all_that_any_step_hides) {
    Sight *sight = sight_of("start > a(hidden=salary) > manual:tell(copyTo=wang)"
                            " > b(hidden=bonus,salary) > end");
    expect_hidden(at(sight, 1, "tell"), 1, "salary bonus");
}

Test(sight, a_formula_is_hidden_with_what_it_reads) {
    Sight *sight = sight_of(
        "process sketch(extension=`<bf:form id=\"f\">{\"components\": ["
        "{\"type\": \"expression\", \"key\": \"year\", \"expression\": \"=salary*12\"},"
        "{\"type\": \"expression\", \"key\": \"hours\", \"expression\": \"=days*8\"}]}</bf:form>`)\n"
        "start(form=f) > a(hidden=salary) > end");
    expect_hidden(at(sight, 1, "a"), 1, "salary year");
}

#define ROUND_TRIP                                                                                 \
    "start > a(hidden=salary) > b(hidden=bonus) > edit(hidden=salary writes=total)"                \
    " > call:c(calls=inner in=salary:amount in=base:offer out=amount:total out=offer:salary)"      \
    " > end\nprocess inner\nstart > clerk(hidden=note) > end"

Test(sight, a_source_is_hidden_only_on_the_far_side_of_a_call) {
    Sight *sight = at(sight_of(ROUND_TRIP), 1, "a");
    expect_hidden(sight, 1, "salary total");
    expect_hidden(sight, 2, "amount offer");
}

Test(sight, a_step_sees_what_it_is_to_fill_in) {
    expect_hidden(at(sight_of(ROUND_TRIP), 1, "edit"), 1, "salary");
}

Test(sight, the_nearest_steps_count_and_one_that_shows_is_enough) {
    Sight *sight = at(sight_of(ROUND_TRIP), 2, "clerk");
    cr_assert(sight_shows(sight, 2) && !sight_shows(sight, 1));
    expect_hidden(at(sight, 1, "a"), 1, "salary total");
    expect_hidden(sight, 2, "note");
    expect_hidden(at(sight, 1, "b"), 1, "");
}

Test(sight, a_name_that_may_read_any_variable_is_hidden) {
    Sight *sight =
        sight_of("start > a(hidden=salary name='See ${execution.getVariable(which)}') > end");
    cr_assert_str_eq(task_name_as_seen(at(sight, 1, "a"), 1, "a", "See 7"), "See …");
}

Test(sight, a_due_time_is_hidden_with_its_source) {
    Sight *sight = at(sight_of("start > a(hidden=leaving dueDate=${leaving}) > end"), 1, "a");
    Task task = {.process = 1, .activity_id = "a", .due_at_ms = 5};
    cr_assert_eq(task_as_seen(arena, sight, &task)->due_at_ms, 0);
    cr_assert_eq(task_as_seen(arena, NULL, &task)->due_at_ms, 5);
}

Test(sight, hiding_crosses_a_call_through_its_own_inputs_and_outputs) {
    const char *sketch = "start > a(hidden=salary) > manual:tell(copyTo=wang) > call:c(calls=inner"
                         " keepsAnswer input=own:${base} in=own:amount out=offer:kept"
                         " output=salary:${kept}) > end\n"
                         "process inner\nstart > clerk(hidden=amount) > end";
    cr_assert_not(sight_shows_variable(at(sight_of(sketch), 1, "a"), 2, "offer"));
    Sight *inside = at(sight_of(sketch), 2, "clerk");
    sight_add_involvement(inside, (Involvement){1, .is_copy = true});
    cr_assert_not(sight_shows_variable(inside, 1, "base"));
}

Test(sight, the_trail_shows_no_steps_own_value_that_a_hidden_one_is_made_from) {
    Sight *sight = sight_of("start > service:s(topic=t keepsAnswer output=salary:${pay + base})"
                            " > vote(each=people collect=reviews:score)"
                            " > a(hidden=salary,reviews) > end");
    Json *operation = json_parse_stored(
        arena, "{\"variableChanges\": [{\"name\": \"base\", \"to\": 1},"
               "{\"name\": \"pay\", \"to\": 2, \"local\": true, \"instanceId\": \"7\"},"
               "{\"name\": \"score\", \"to\": 3, \"local\": true, \"instanceId\": \"7\"}]}");
    redact_operation(at(sight, 1, "a"), operation);
    cr_assert_str_eq(json_print(arena, json_get(operation, "variableChanges")),
                     "[{\"name\":\"base\",\"to\":1}]");
}
