/* The DMN Technology Compatibility Kit, which is not part of the project. Inputs and results go
 * through JSON, as they do for a caller. */
#include <criterion/criterion.h>
#include <glob.h>
#include <libxml/parser.h>
#include <math.h>
#include <string.h>

#include "engine/definition/decision/dmn.h"
#include "engine/definition/model/xml.h"
#include "engine/expression/temporal.h"

#define TCK_FOLDER "../shared/corpus/dmn-tck"

typedef struct Tally {
    int count;
    int passed;
} Tally;

static bool is_named(const xmlNode *element, const char *name) {
    return xmlStrEqual(element->name, BAD_CAST name);
}

/* In any namespace; "" when it is absent. */
static const char *attribute_of(Arena *arena, const xmlNode *element, const char *name) {
    const char *text = arena_own(arena, xmlGetProp(element, BAD_CAST name), xmlFree);
    return text ? text : "";
}

/* A date, time or duration that is expected is {"#iso": text}, since it has several spellings. */
static Json *read_value(Arena *arena, const xmlNode *value, bool is_expected) {
    const char *type = attribute_of(arena, value, "type");
    const char *text = arena_own(arena, xmlNodeGetContent(value), xmlFree);
    Numeric number;
    if (string_equals(attribute_of(arena, value, "nil"), "true")) {
        return json_new_null(arena);
    }
    if (!*type || strstr(type, "string")) {
        return json_new_string(arena, text);
    }
    text = xml_text(arena, value);
    if (strstr(type, "boolean")) {
        return json_new_bool(arena, string_equals(text, "true"));
    }
    if (text && numeric_parse(text, &number)) {
        return json_new_number(arena, numeric_print(arena, number));
    }
    return is_expected ? params_to_json(arena, PARAMS("#iso", text)) : json_new_string(arena, text);
}

static Json *read_content(Arena *arena, const xmlNode *parent, bool is_expected) {
    Json *object = NULL;
    XML_EACH (child, parent) {
        if (is_named(child, "value")) {
            return read_value(arena, child, is_expected);
        }
        if (is_named(child, "expected")) {
            return read_content(arena, child, is_expected);
        }
        if (is_named(child, "list") && !string_equals(attribute_of(arena, child, "nil"), "true")) {
            Json *list = json_new_array(arena);
            XML_EACH (item, child) {
                json_append(arena, list, read_content(arena, item, is_expected));
            }
            return list;
        }
        if (is_named(child, "component")) {
            object = object ? object : json_new_object(arena);
            json_put(arena, object, attribute_of(arena, child, "name"),
                     read_content(arena, child, is_expected));
        }
    }
    return object ? object : json_new_null(arena);
}

static bool agrees(Arena *arena, const Json *expected, const Json *actual) {
    const char *iso = json_get_string(expected, "#iso");
    if (iso) {
        Value value = temporal_parse(iso);
        return value.kind != VALUE_NULL &&
               string_equals(temporal_print(arena, value, false), json_string(actual));
    }
    if (json_is_number(expected)) {
        return json_is_number(actual) && fabs(json_double(expected) - json_double(actual)) < 1e-8;
    }
    if (!actual || !json_first(expected)) {
        return json_equals(expected, actual);
    }
    const Json *next = json_first(actual);
    bool is_same = expected->type == actual->type && json_count(expected) == json_count(actual);
    JSON_EACH (item, is_same ? expected : NULL) {
        is_same =
            is_same && agrees(arena, item, item->string ? json_get(actual, item->string) : next);
        next = next->next;
    }
    return is_same;
}

static List evaluate_case(Arena *arena, const DmnFile *file, const xmlNode *test_case,
                          List without_inputs) {
    Json *inputs = json_new_object(arena);
    XML_EACH (node, test_case) {
        if (is_named(node, "inputNode")) {
            json_put(arena, inputs, attribute_of(arena, node, "name"),
                     read_content(arena, node, false));
        }
    }
    return json_first(inputs) ? dmn_evaluate(arena, file, inputs, 0, NULL) : without_inputs;
}

static bool case_passes(Arena *arena, const char *path, const xmlNode *test_case, List results) {
    XML_EACH (node, test_case) {
        if (!is_named(node, "resultNode")) {
            continue;
        }
        const char *name = attribute_of(arena, node, "name");
        const DmnResult *found = NULL;
        LIST_EACH (const DmnResult, result, results) {
            found = string_equals(result->element->name, name) ? result : found;
        }
        const Json *expected = read_content(arena, node, true);
        const Json *actual = found ? value_to_json(arena, found->value) : NULL;
        if (!agrees(arena, expected, actual)) {
            const Expression *literal = found ? found->element->literal : NULL;
            g_printerr("%s %s: %s gave %s, not %s. %s\n", strrchr(path, '/') + 1,
                       attribute_of(arena, test_case, "id"),
                       literal ? expression_source(literal) : name, json_print(arena, actual),
                       json_print(arena, expected),
                       found && found->problem ? found->problem->message.english : "");
            return false;
        }
    }
    return true;
}

static void run_cases(Arena *arena, const char *path, Tally *tally) {
    xmlDoc *cases =
        arena_own(arena, xmlReadFile(path, NULL, XML_PARSE_NONET), (GDestroyNotify)xmlFreeDoc);
    const xmlNode *root = xmlDocGetRootElement(cases);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *bytes = NULL;
    size_t length = 0;
    XML_EACH (child, root) {
        if (is_named(child, "modelName") && !bytes) {
            g_file_get_contents(arena_printf(arena, "%s/%s", folder, xml_text(arena, child)),
                                &bytes, &length, NULL);
        }
    }
    cr_assert_not_null(bytes, "%s", path);
    Error error = {.arena = arena};
    const DmnFile *file = dmn_read(arena, bytes, length, &error);
    cr_assert_not_null(file, "%s: %s", path, error.message.english);
    List without_inputs = dmn_evaluate(arena, file, NULL, 0, NULL);
    XML_EACH (child, root) {
        if (is_named(child, "testCase")) {
            tally->count++;
            tally->passed +=
                case_passes(arena, path, child, evaluate_case(arena, file, child, without_inputs));
        }
    }
}

Test(tck, at_least_99_in_100_cases_pass) {
    glob_t found;
    if (glob(TCK_FOLDER "/*/*/*-test-*.xml", 0, NULL, &found) != 0) {
        cr_skip_test("there is no " TCK_FOLDER);
    }
    Tally tally = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Arena *arena = arena_new();
        run_cases(arena, found.gl_pathv[i], &tally);
        arena_free(arena);
    }
    globfree(&found);
    g_printerr("%d of %d cases pass\n", tally.passed, tally.count);
    cr_expect(tally.count > 0 && tally.passed * 100 >= tally.count * 99);
}
