#include "validator/output/text.h"

#include "validator/findings.h"

enum {
    TRACE_HEAD_STEPS = 8, /* a longer run is shown by its beginning and its end */
    TRACE_TAIL_STEPS = 24,
};

static const struct {
    Text word;
    const char *style;
} SEVERITIES[] = {
    [SEVERITY_INFO] = {{"info", "提示"}, STYLE_CYAN},
    [SEVERITY_WARNING] = {{"warning", "警告"}, STYLE_YELLOW},
    [SEVERITY_ERROR] = {{"error", "错误"}, STYLE_RED},
};

static const Text REPORT_HEADINGS[] = {
    [IMPORT_NOT_LISTED] = {"Other findings", "其他发现"},
    [IMPORT_TRANSLATED] = {"Translated", "已转换"},
    [IMPORT_ASSUMED] = {"Assumed", "已按默认处理"},
    [IMPORT_NEEDS_PERSON] = {"Needs a person", "需要人工处理"},
};

static const Text VERDICTS[] = {
    [VERDICT_SOUND] = {"is sound", "结构健全"},
    [VERDICT_JOIN_DEADLOCK] = {"can get stuck at a join", "可能卡在汇聚处"},
    [VERDICT_TOKEN_DUPLICATE] = {"can do a step twice", "可能重复执行节点"},
    [VERDICT_NO_EXIT] = {"can run for ever", "可能永远无法结束"},
    [VERDICT_UNDECIDED] = {"could not be proved sound", "无法证明结构健全"},
};

void text_write(TextOutput *output, const char *style, const char *text) {
    bool is_styled = style && output->has_colour;
    if (is_styled) {
        g_string_append_printf(output->text, "\033[%sm", style);
    }
    for (const char *at = text; at && *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(output->text, g_unichar_iscntrl(character) ? ' ' : character);
    }
    if (is_styled) {
        g_string_append(output->text, "\033[0m");
    }
}

void text_write_words(TextOutput *output, const char *style, Text words) {
    text_write(output, style, text_in(words, output->language));
}

void text_end_line(TextOutput *output) {
    g_string_append_c(output->text, '\n');
}

static void write_note(TextOutput *output, Text label, const char *text) {
    if (!string_is_empty(text)) {
        text_write(output, NULL, "    ");
        text_write_words(output, STYLE_CYAN, label);
        text_write(output, NULL, text);
        text_end_line(output);
    }
}

static bool follows(const Node *node, const Node *previous) {
    LIST_EACH (const Flow, flow, node->incoming) {
        if (flow->source == previous) {
            return true;
        }
    }
    return node->host == previous;
}

/* The nodes by name, and the flows that have one, which are the decisions taken. A bar stands
 * where the run turns to another branch. */
static const char *describe_trace(Arena *arena, const Finding *finding) {
    List steps = {0};
    const Node *previous = NULL;
    LIST_EACH (const char, id, finding->trace) {
        const Node *node = process_find_node(finding->process, id);
        const Flow *flow = process_find_flow(finding->process, id);
        if (!node && !(flow && flow->name)) {
            continue;
        }
        bool goes_on = node ? follows(node, previous) : flow->source == previous;
        const char *link = steps.count == 0 ? "" : goes_on ? " → " : " | ";
        const char *label = text_in_brief(arena, node ? node_label(node) : flow->name);
        list_append(arena, &steps, arena_printf(arena, node ? "%s%s" : "%s[%s]", link, label));
        previous = node ? node : flow->source;
    }
    List shown = {0};
    for (size_t i = 0; i < steps.count; i++) {
        if (i < TRACE_HEAD_STEPS || i + TRACE_TAIL_STEPS >= steps.count) {
            list_append(arena, &shown, steps.items[i]);
        } else if (i == TRACE_HEAD_STEPS) {
            list_append(arena, &shown, " …");
        }
    }
    return strings_join(arena, shown, "");
}

static void write_place(TextOutput *output, const char *file_name, int line) {
    text_write(output, STYLE_BOLD, arena_printf(output->arena, "%s:%d: ", file_name, MAX(line, 1)));
}

/* Ten warnings of one kind need their advice once. An error always has it. */
static void write_hint(TextOutput *output, const Finding *finding) {
    const char *hint = text_in(finding->hint, output->language);
    if (!output->hints_shown) {
        output->hints_shown = arena_string_map(output->arena);
    }
    if (hint && (g_hash_table_add(output->hints_shown, (char *)hint) ||
                 finding->severity == SEVERITY_ERROR)) {
        write_note(output, (Text){"hint: ", "建议："}, hint);
    }
}

/* The line with its verdict says that a process is a drawing. */
static bool is_worth_a_line(const Finding *finding) {
    return finding->severity != SEVERITY_INFO ||
           !string_equals(finding->code, "process-not-executable");
}

static const char *describe_fix(Arena *arena, const Fix *fix) {
    if (fix->attribute) {
        return arena_printf(arena, "bf:%s=\"%s\"", fix->attribute, fix->value);
    }
    const char *value = text_in_brief(arena, fix->value);
    return fix->form ? arena_printf(arena, "%s%s: %s", text_in_brief(arena, fix->form),
                                    fix->pointer, value)
                     : value;
}

static void write_finding(TextOutput *output, const char *file_name, const Finding *finding) {
    write_place(output, file_name, finding->line);
    text_write_words(output, SEVERITIES[finding->severity].style,
                     SEVERITIES[finding->severity].word);
    text_write(output, NULL, ": ");
    text_write_words(output, NULL, finding->message);
    text_write(output, STYLE_FAINT, arena_printf(output->arena, " [%s]", finding->code));
    text_end_line(output);

    write_note(output, (Text){"run:  ", "经过："}, describe_trace(output->arena, finding));
    write_hint(output, finding);
    if (finding->fix) {
        write_note(output, (Text){"--fix writes ", "--fix 会写入 "},
                   describe_fix(output->arena, finding->fix));
    }
}

static void write_report_part(TextOutput *output, const char *file_name,
                              const Validation *validation, ImportOutcome outcome) {
    bool needs_heading = validation->profile == PROFILE_IMPORT;
    LIST_EACH (const Finding, finding, validation->findings) {
        if (finding->import_outcome != outcome || !is_worth_a_line(finding)) {
            continue;
        }
        if (needs_heading) {
            text_write(output, STYLE_BOLD,
                       arena_printf(output->arena, "── %s ──",
                                    text_in(REPORT_HEADINGS[outcome], output->language)));
            text_end_line(output);
            needs_heading = false;
        }
        write_finding(output, file_name, finding);
    }
}

static void write_verdict(TextOutput *output, const char *file_name,
                          const ProcessVerdict *verdict) {
    const Process *process = verdict->process;
    const char *name = text_in_brief(output->arena, process->name ? process->name : process->key);
    write_place(output, file_name, process->line);
    text_write_words(output, NULL,
                     (Text){arena_printf(output->arena, "the control flow of “%s” ", name),
                            arena_printf(output->arena, "流程“%s”", name)});
    text_write_words(output, verdict->is_sound ? STYLE_GREEN : STYLE_RED,
                     VERDICTS[verdict->verdict]);
    if (!process->is_executable) {
        text_write_words(output, STYLE_FAINT,
                         (Text){" (it is not executable, so nothing else was checked)",
                                "（该流程不可执行，因此未检查其他内容）"});
    }
    text_end_line(output);
}

void text_write_validation(TextOutput *output, const char *file_name,
                           const Validation *validation) {
    static const ImportOutcome PARTS[] = {IMPORT_NEEDS_PERSON, IMPORT_ASSUMED, IMPORT_TRANSLATED,
                                          IMPORT_NOT_LISTED};
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        write_report_part(output, file_name, validation, PARTS[i]);
    }
    LIST_EACH (const ProcessVerdict, verdict, validation->verdicts) {
        if (verdict->process->all_nodes.count > 0) {
            write_verdict(output, file_name, verdict);
        }
    }
}

void text_write_fixes(TextOutput *output, const char *file_name, List applied) {
    LIST_EACH (const Finding, finding, applied) {
        write_place(output, file_name, finding->line);
        text_write_words(output, STYLE_GREEN, (Text){"fixed", "已修复"});
        text_write(output, NULL,
                   arena_printf(output->arena, ": “%s” %s",
                                finding->element_name ? finding->element_name : finding->element_id,
                                describe_fix(output->arena, finding->fix)));
        text_end_line(output);
    }
}

void finding_counts_add(FindingCounts *counts, const Validation *validation) {
    counts->files++;
    counts->invalid_files += !validation->is_valid;
    LIST_EACH (const Finding, finding, validation->findings) {
        counts->errors += finding->severity == SEVERITY_ERROR;
        counts->warnings += finding->severity == SEVERITY_WARNING;
    }
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

void text_write_summary(TextOutput *output, FindingCounts counts) {
    size_t valid = counts.files - counts.invalid_files;
    Text summary = {
        arena_printf(output->arena, "%zu of %zu file%s valid: %zu error%s, %zu warning%s.", valid,
                     counts.files, plural(counts.files), counts.errors, plural(counts.errors),
                     counts.warnings, plural(counts.warnings)),
        arena_printf(output->arena, "共 %zu 个文件，%zu 个通过：%zu 个错误，%zu 个警告。",
                     counts.files, valid, counts.errors, counts.warnings)};
    text_write_words(output, counts.invalid_files > 0 ? STYLE_RED : STYLE_GREEN, summary);
    text_end_line(output);
}
