/* The short form that docs/rules.md describes at its top. */
#include "tests/support/table_sketch.h"
#include "tests/validator/checking.h"

typedef struct Example {
    const char *text;
    GString *xml;
    GHashTable *implied; /* the nodes that have been written for a bare name */
} Example;

static const char *replaced(const char *text, const char *old, const char *new) {
    GString *result = g_string_append(arena_string_buffer(arena), text);
    g_string_replace(result, old, new, 0);
    return result->str;
}

static const char *with_repeats(const char *text) {
    GString *all = arena_string_buffer(arena);
    LIST_EACH (const char, line, strings_split(arena, text, "\n")) {
        const char *remark = g_str_has_suffix(line, " times)") ? strrchr(line, '(') : NULL;
        if (!remark) {
            g_string_append_printf(all, "%s\n", line);
            continue;
        }
        const char *pattern = arena_copy_bytes(arena, line, remark - line);
        for (guint64 number = 1; number <= g_ascii_strtoull(remark + 1, NULL, 10); number++) {
            g_string_append_printf(all, "%s\n", replaced(pattern, "#", TEXT("%d", (int)number)));
        }
    }
    return all->str;
}

static void imply_node(Example *example, const char *id) {
    if (strstr(example->text, TEXT(" id=\"%s\"", id)) ||
        !g_hash_table_add(example->implied, (char *)id)) {
        return;
    }
    if (g_str_has_prefix(id, "start") || g_str_has_prefix(id, "end")) {
        g_string_append_printf(example->xml, "<%sEvent id=\"%s\"/>", *id == 's' ? "start" : "end",
                               id);
    } else {
        g_string_append_printf(example->xml, "<userTask id=\"%s\" flowable:assignee=\"%s\"/>", id,
                               id);
    }
}

static void add_flows(Example *example, const char *line) {
    const char *keyword = strstr(line, " if ");
    const char *chain = keyword ? arena_copy_bytes(arena, line, keyword - line) : line;
    const char *condition = keyword
                                ? TEXT("<conditionExpression><![CDATA[%s]]></conditionExpression>",
                                       keyword + strlen(" if "))
                                : "";
    List sources = {0};
    LIST_EACH (const char, link, strings_split(arena, replaced(chain, "→", ">"), ">")) {
        List targets = strings_split(arena, link, ",");
        LIST_EACH (const char, to, targets) {
            imply_node(example, to);
            LIST_EACH (const char, from, sources) {
                g_string_append_printf(
                    example->xml,
                    "<sequenceFlow id=\"%s_%s\" sourceRef=\"%s\" targetRef=\"%s\">%s</sequenceFlow>",
                    from, to, from, to, condition);
            }
        }
        sources = targets;
    }
}

static bool is_of_table(const char *line) {
    return g_str_has_prefix(line, "table ") || g_str_has_prefix(line, "rule ");
}

static void add_table(Example *example) {
    List head = {0};
    List lines = {0};
    LIST_EACH (const char, line, strings_split(arena, example->text, "\n")) {
        if (is_of_table(line)) {
            const char *start = strchr(line, lines.count ? ' ' : ':');
            head = lines.count
                       ? head
                       : strings_split(arena, arena_copy_bytes(arena, line, start - line), " ");
            list_append(arena, &lines, start + 1);
        }
    }
    if (lines.count) {
        const char *policy =
            TEXT("hitPolicy='%s'", head.count > 2 ? (char *)head.items[2] : "UNIQUE");
        g_string_append_printf(
            example->xml, "<extensionElements>%s</extensionElements>",
            table_to_extension(arena, head.items[1], policy, strings_join(arena, lines, ";")));
    }
}

const char *example_to_xml(const char *text) {
    Example example = {with_repeats(text), arena_string_buffer(arena), arena_string_map(arena)};
    add_table(&example);
    LIST_EACH (const char, line, strings_split(arena, example.text, "\n")) {
        if (strstr(line, "→")) {
            add_flows(&example, line);
        } else if (!is_of_table(line)) {
            g_string_append(example.xml, line);
        }
        g_string_append_c(example.xml, '\n');
    }
    const char *body = example.xml->str;
    return TEXT("<definitions xmlns=\"http://www.omg.org/spec/BPMN/20100524/MODEL\" "
                "xmlns:flowable=\"http://flowable.org/bpmn\" xmlns:bf=\"" BACKFLOW_NAMESPACE
                "\">%s</definitions>",
                strstr(body, "<process") ? body
                                         : TEXT("<process id=\"example\">%s</process>", body));
}
