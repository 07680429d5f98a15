#include "tests/engine/definition/reading.h"

TestSuite(model_file, .init = begin, .fini = end);

static void expect_refused(const char *xml, const char *code, int line, const char *words) {
    Error error = {.arena = arena};
    cr_assert_null(model_read(arena, xml, strlen(xml), &error));
    cr_expect_str_eq(error.type->code, code);
    cr_expect_eq(json_get_integer(error.params, "line"), line, "%s", error.message.english);
    expect_contains(error.message.english, words);
}

/* Each `#` becomes the number of the repetition. */
static char *repeat(const char *text, int count) {
    GString *all = arena_string_buffer(arena);
    for (int number = 0; number < count; number++) {
        for (const char *at = text; *at; at++) {
            g_string_append_printf(all, *at == '#' ? "%d" : "%c", *at == '#' ? number : *at);
        }
    }
    return all->str;
}

static char *process_of(const char *content) {
    return definitions(arena_printf(arena, "<process id='p'>%s</process>", content));
}

Test(model_file, every_encoding_gives_the_same_name) {
    static const char *const ROWS[][3] = {
        {"UTF-8", "UTF-8", "\uFEFF"},     {"GBK", "GBK", ""},
        {"GB18030", "GB18030", ""},       {"UTF-16", "UTF-16LE", "\uFEFF"},
        {"UTF-16", "UTF-16BE", "\uFEFF"},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(ROWS); row++) {
        char *text = arena_printf(
            arena, "%s<?xml version='1.0' encoding='%s'?>\r\n%s", ROWS[row][2], ROWS[row][0],
            process_of(repeat("\r\n<userTask id='a#' name='经理审批'\r\n/>", 500)));
        gsize length = 0;
        g_autofree char *bytes = g_convert(text, -1, ROWS[row][1], "UTF-8", NULL, &length, NULL);
        Error error = {.arena = arena};
        const Model *model = model_read(arena, bytes, length, &error);
        cr_assert(model, "%s: %s", ROWS[row][1], error.message.english);
        cr_expect_str_eq(node_in(model, "a499")->name, "经理审批");
        cr_expect_eq(node_in(model, "a499")->line, 4 + 2 * 499);
    }
}

Test(model_file, a_line_is_where_the_tag_opens_also_past_65535) {
    const Model *model = read_xml(
        process_of(arena_printf(arena, "%s<task\nid='a'\n/><task id='b'/>", repeat("\n", 70000))));
    cr_expect_eq(node_in(model, "a")->line, 70002);
    cr_expect_eq(node_in(model, "b")->line, 70004);
}

Test(model_file, what_is_not_bpmn_is_refused_with_its_line) {
    expect_refused("", "xml_invalid", 1, "empty");
    expect_refused("key: 1", "xml_invalid", 1, "not well-formed");
    expect_refused(process_of("\n<task id='a'>\n"), "xml_invalid", 4, "mismatch");
    expect_refused("\n<beans/>", "xml_invalid", 2, "<beans>");
    expect_refused("<definitions/>", "xml_invalid", 1, "not BPMN");
    expect_refused(process_of("<task id='a' b:barrier='true'/>"), "xml_invalid", 2, "prefix b");
    expect_refused(process_of("<task id='a' name='\xbe\xad\xc0\xed'/>"), "xml_invalid", 2, "UTF-8");
}

Test(model_file, a_file_of_another_kind_is_told_what_it_is) {
    const char *const rows[][2] = {
        {"PK\3\4....", "a ZIP archive"},
        {"%PDF-1.7", "a PDF document"},
        {"\x89PNG\r\n", "a PNG picture"},
        {"<!doctype html><title>Sign in</title>", "a web page"},
        {"<svg xmlns='http://www.w3.org/2000/svg'/>", "an SVG picture"},
        {"<mxfile/>", "draw.io"},
        {"<definitions xmlns='https://www.omg.org/spec/DMN/20191111/MODEL/'/>", "a DMN file"},
        {"<definitions xmlns='http://www.omg.org/spec/CMMN/20151109/MODEL'/>", "a CMMN case"},
        {"\xef\xbb\xbf {\"type\": 10, \"childNode\": {}}", "a model of yudao"},
        {"{\"code\": 0, \"data\": {\"conf\": \"{}\", \"fields\": []}}", "a form of form-create"},
        {"[{\"type\": \"input\"}]", "a form of form-create"},
        {"{\"key\": \"k\", \"fields\": [{\"id\": \"a\"}]}", "a form of Flowable"},
        {"{\"key\": \"k\", \"editorJson\": {\"fields\": []}}", "a form of Flowable"},
        {"{\"key\": \"k\", \"editorJson\": {\"childShapes\": []}}", "modeler"},
        {"{\"components\": []}", "a form of Camunda"},
        {"{\"format\": \"backflow-process-1\"}", "an export of Backflow"},
        {"{\"key\": 1}", "JSON of an unknown kind"},
        {"{\"key\": ", "begins like JSON"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        expect_refused(rows[i][0], "xml_invalid", 1, rows[i][1]);
    }
}

Test(model_file, a_doctype_is_refused) {
    expect_refused(
        arena_printf(arena, "\n<!DOCTYPE definitions [<!ENTITY a 'b'>]>%s", process_of("&a;")),
        "xml_invalid", 2, "DOCTYPE");
}

Test(model_file, each_limit_is_exact_and_named) {
    read_xml(process_of(repeat("<task id='t#'/>", MODEL_ELEMENTS_MAX)));
    expect_refused(process_of(repeat("<task id='t#'/>", MODEL_ELEMENTS_MAX + 1)), "model_too_large",
                   2, "20,000");

    const char *nested[2];
    for (int extra = 0; extra < 2; extra++) {
        nested[extra] = process_of(
            arena_printf(arena, "%s%s", repeat("<subProcess id='s#'>", MODEL_NESTING_MAX + extra),
                         repeat("</subProcess>", MODEL_NESTING_MAX + extra)));
    }
    read_xml(nested[0]);
    expect_refused(nested[1], "model_too_large", 2, "32");

    g_autofree char *padding = g_strnfill(MODEL_BYTES_MAX, ' ');
    expect_refused(process_of(padding), "model_too_large", 1, "10 MiB");
    expect_refused(process_of(repeat("<a>", 5000)), "xml_invalid", 2, "nested");
    expect_refused(process_of(arena_printf(arena, "<task %s/>", repeat("a#='' ", 100000))),
                   "model_too_large", 2, "500");
}

Test(model_file, a_tree_without_the_shapes_has_all_else) {
    const char *shapes = repeat("<BPMNShape id='s#'><Bounds/><BPMNShape/></BPMNShape>\n", 3);
    const char *diagram = arena_printf(
        arena, "<BPMNDiagram><BPMNPlane><BPMNEdge/>%s</BPMNPlane></BPMNDiagram>", shapes);
    const char *xml = definitions(
        arena_printf(arena, "%s<process id='p'><task id='a'/></process>%s", diagram, diagram));
    Error error = {.arena = arena};
    xmlNode *root = xmlDocGetRootElement(model_parse_undrawn_xml(arena, xml, strlen(xml), &error));
    cr_assert_eq(xmlChildElementCount(root), 3);
    cr_expect_eq(xmlChildElementCount(xmlNextElementSibling(xmlFirstElementChild(root))), 1);
    cr_expect_eq(xmlChildElementCount(xmlFirstElementChild(xmlFirstElementChild(root))), 2);
    cr_expect_eq(xmlChildElementCount(xmlFirstElementChild(xmlLastElementChild(root))), 2);
}
