/* What the tests of the reader and of forms share. */
#pragma once

#include <criterion/criterion.h>

#include "engine/definition/model/reader.h"
#include "engine/definition/model/xml.h"
#include "tests/support/model_sketch.h"

static Arena *arena;

static inline void begin(void) {
    arena = arena_new();
}

static inline void end(void) {
    arena_free(arena);
}

/* A file whose root is on line 1, with `content` from line 2 on. */
static inline char *definitions(const char *content) {
    return arena_printf(arena,
                        "<definitions xmlns='" BPMN_NAMESPACE "' xmlns:bf='" BACKFLOW_NAMESPACE
                        "' xmlns:flowable='http://flowable.org/bpmn'>\n%s</definitions>",
                        content);
}

static inline const Model *read_xml(const char *xml) {
    Error error = {.arena = arena};
    const Model *model = model_read(arena, xml, strlen(xml), &error);
    cr_assert(model, "%s", error.message.english);
    return model;
}

static inline const Node *node_in(const Model *model, const char *id) {
    const Node *node = process_find_node(list_first(model->processes), id);
    cr_assert(node, "no node %s", id);
    return node;
}

static inline const Node *sketched_node(const char *sketch, const char *id) {
    const Model *model = sketch_to_model(arena, sketch);
    const ModelFault *fault = list_first(model->faults);
    cr_assert_null(fault, "%s", fault ? fault->message.english : "");
    return node_in(model, id);
}

#define expect_source(expression, text) cr_expect_str_eq(expression_source(expression), text)
#define expect_names(list, text) cr_expect_str_eq(strings_join(arena, list, " "), text)
#define expect_contains(text, part) cr_expect(strstr(text, part), "“%s” lacks “%s”", text, part)
