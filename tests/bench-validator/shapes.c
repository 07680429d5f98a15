#include "tests/bench-validator/shapes.h"

#include <string.h>

#include "engine/definition/model/reader.h"
#include "engine/definition/model/xml.h"
#include "tests/support/model_sketch.h"

char *sketch_branches(Arena *arena, int branch_count, int tasks_in_each) {
    GString *sketch = arena_string_buffer(arena);
    g_string_append(sketch, "start > parallel:fork(rejectScope=both); parallel:join > end\n");
    for (int branch = 0; branch < branch_count; branch++) {
        g_string_append(sketch, "fork");
        for (int task = 0; task < tasks_in_each; task++) {
            g_string_append_printf(sketch, " > t%d_%d", branch, task);
        }
        g_string_append(sketch, " > join\n");
    }
    return sketch->str;
}

static char *more_branches(Arena *arena, int size) {
    return sketch_branches(arena, size, 10);
}

static char *longer_branches(Arena *arena, int size) {
    return sketch_branches(arena, 30, size);
}

/* `block` leads from the task `from#` to `to#`, and each `#` is its number. */
static char *row_of(Arena *arena, const char *block, int size) {
    GString *sketch = g_string_append(arena_string_buffer(arena), "start > from0\n");
    for (int number = 0; number < size; number++) {
        g_autoptr(GString) numbered = g_string_new(block);
        g_string_replace(numbered, "#", arena_printf(arena, "%d", number), 0);
        g_string_append_printf(sketch, "%s\nto%d > %s\n", numbered->str, number,
                               number + 1 < size ? arena_printf(arena, "from%d", number + 1)
                                                 : "end");
    }
    return sketch->str;
}

char *sketch_with_controls(Arena *arena, int control_count) {
    GString *sketch = g_string_append(
        arena_string_buffer(arena),
        "process p(extension=`<bf:form id='f'>{\"components\": [{\"type\": \"number\", \"key\": \"amount\", \"validate\": {\"required\": true}},"
        "{\"type\": \"textfield\", \"key\": \"payee\"}]}</bf:form>");
    for (int i = 0; i < control_count; i++) {
        g_string_append_printf(
            sketch,
            "<bf:control id='c%d' when='=amount > 1%d000' approvedBy='boss%d' covers='amount payee'/>",
            i, 2 * i + 2, 2 * i + 2);
    }
    g_string_append(sketch, "`)\nstart(form=f)\n");
    return g_string_append(
               sketch,
               row_of(
                   arena,
                   "from#(writes=note) > exclusive:x# -[${amount > 1#000}]> boss#(writes=none rejectTo=any resume=carry) > m#;"
                   "x# -[default]> exclusive:m# > parallel:fork#(rejectScope=both) > a#(writes=note), b#(writes=none) > parallel:join# > to#(writes=none)",
                   22))
        ->str;
}

static char *parallel_blocks(Arena *arena, int size) {
    return row_of(arena,
                  "from# > parallel:fork#(rejectScope=both) > a#, service:b#(topic=mail) > "
                  "parallel:join# > to#(rejectTo=any)",
                  size);
}

static char *choices_and_loops(Arena *arena, int size) {
    return row_of(arena,
                  "from# > exclusive:x#; x# -[${amount# > 1000}]> a# > to#; x# -[default]> to#;"
                  "x# -[${amount# < 0}]> from#",
                  size);
}

static char *scopes_and_countersigns(Arena *arena, int size) {
    return row_of(arena,
                  "from# > sub:s#(rejectScope=open) { start:in# > "
                  "sign#(each=people onReject=group) > end:out# } > to#;"
                  "boundary:late#(on=s# timer=P1D) > to#",
                  size);
}

const Shape SHAPES[] = {
    {"more branches", more_branches, 90},
    {"longer branches", longer_branches, 30},
    {"parallel blocks in a row", parallel_blocks, 150},
    {"choices and drawn loops", choices_and_loops, 190},
    {"sub-processes, countersigns", scopes_and_countersigns, 150},
    {0},
};

static void add_references(xmlNode *element, const char *name, List flows) {
    xmlNode *first = xmlFirstElementChild(element);
    LIST_EACH (const Flow, flow, flows) {
        xmlNode *added = xmlNewTextChild(element, element->ns, BAD_CAST name, BAD_CAST flow->id);
        if (first) {
            xmlAddPrevSibling(first, added);
        }
    }
}

static void refer_to_flows(Arena *arena, const Process *process, const xmlNode *parent) {
    XML_EACH (child, parent) {
        refer_to_flows(arena, process, child);
        const Node *node = process_find_node(
            process, xml_value(arena, xml_attribute(child, VOCABULARY_BPMN, "id")));
        if (node) {
            add_references((xmlNode *)child, "outgoing", node->outgoing);
            add_references((xmlNode *)child, "incoming", node->incoming);
        }
    }
}

char *shape_to_xml(Arena *arena, const char *sketch) {
    const char *plain = sketch_to_xml(arena, sketch);
    Error error = {.arena = arena};
    xmlDoc *document = model_parse_xml(arena, plain, strlen(plain), &error);
    refer_to_flows(arena, sketch_to_process(arena, sketch), xmlDocGetRootElement(document));
    xmlChar *bytes = NULL;
    int length = 0;
    xmlDocDumpMemoryEnc(document, &bytes, &length, "UTF-8");
    return arena_own(arena, bytes, xmlFree);
}
