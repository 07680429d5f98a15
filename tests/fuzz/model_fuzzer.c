/* Any bytes are refused, or give a graph that keeps the promises of model.h. The validator
 * has its say on them in both profiles, and its fixes leave a file that can still be read. */
#include "engine/definition/form/write.h"
#include "engine/definition/model/reader.h"
#include "tests/fuzz/fuzzer.h"
#include "validator/output/text.h"

static const Json *no_applicant(void *context G_GNUC_UNUSED) {
    return NULL;
}

static const WorkingCalendar *usual_calendar(void *context G_GNUC_UNUSED) {
    return &USUAL_CALENDAR;
}

static bool has_any_department(void *context G_GNUC_UNUSED, const char *id G_GNUC_UNUSED) {
    return true;
}

static void check_node(Arena *arena, const Process *process, const Node *node) {
    g_assert(process_find_node(process, node->id) == node);
    g_assert(node->scope->nodes.items[node->index] == node);
    g_assert((node->kind == NODE_BOUNDARY_EVENT) == (node->host != NULL));
    g_assert(!node->host || (node_is_activity(node->host) && node->host->scope == node->scope));
    LIST_EACH (const Flow, flow, node->outgoing) {
        g_assert(flow->source == node && flow->target->scope == node->scope);
    }
    if (node->kind == NODE_USER_TASK || node->kind == NODE_START_EVENT) {
        const Json *input = json_parse_stored(arena, "{\"amount\":1.5}");
        Error error = {.arena = arena};
        Bindings stored = bindings_of_object(input);
        Write write = {process->record,
                       {.find = stored.find,
                        .applicant = no_applicant,
                        .calendar = usual_calendar,
                        .has_department = has_any_department,
                        .context = stored.context},
                       input,
                       .step = node,
                       .is_persons = true,
                       .is_complete = true,
                       .computes_all = true,
                       .checks_stored = true};
        if (!write_settle(arena, &write, &(Written){0}, &error)) {
            require_explained(&error);
        }
        step_drawn_decision(arena, node);
    }
}

static void check_model(Arena *arena, const Model *model) {
    LIST_EACH (const ModelFault, fault, model->faults) {
        g_assert(g_utf8_validate(fault->message.english, -1, NULL) && fault->line > 0);
    }
    LIST_EACH (const Process, process, model->processes) {
        LIST_EACH (const Node, node, process->all_nodes) {
            check_node(arena, process, node);
        }
    }
}

static void check_output(Arena *arena, const Validation *validation) {
    Error error = {.arena = arena};
    const char *json = json_print(arena, validation_to_json(arena, validation, LANGUAGE_CHINESE));
    g_assert(json_parse(arena, json, strlen(json), &error));
    TextOutput output = {.arena = arena, .text = arena_string_buffer(arena)};
    text_write_validation(&output, "fuzzed.bpmn", validation);
    LIST_EACH (const ProcessVerdict, verdict, validation->verdicts) {
        text_write_targets(&output, verdict->process);
    }
    g_assert(g_utf8_validate(output.text->str, -1, NULL));
}

static void validate(Arena *arena, Source source, Profile profile) {
    Error error = {.arena = arena};
    ValidationOptions options = {.profile = profile, .is_for_publishing = source.length % 2};
    const Validation *validation = validator_check(arena, source, options);
    g_assert(validation->model || !validation->is_valid);
    check_output(arena, validation);
    if (validation->is_valid && options.is_for_publishing) {
        g_assert(
            model_read(arena, validation->translated.bytes, validation->translated.length, &error));
    }
    List applied = {0};
    Source fixed = validator_fix(arena, source, validation->findings, &applied);
    g_assert(!applied.count || model_read(arena, fixed.bytes, fixed.length, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Error error = {.arena = arena};
    const Model *model = model_read(arena, (const char *)data, size, &error);
    if (model) {
        check_model(arena, model);
        validate(arena, (Source){(const char *)data, size}, PROFILE_STRICT);
        validate(arena, (Source){(const char *)data, size}, PROFILE_IMPORT);
    } else {
        require_explained(&error);
    }
    arena_free(arena);
    return 0;
}
