#include "tests/property/control_model.h"

#include <string.h>

#include "engine/definition/form/form.h"
#include "tests/support/model_sketch.h"

static const char FORM[] =
    "<bf:form id='f'>{\"components\": ["
    "{\"type\": \"number\", \"key\": \"amount\", \"decimalDigits\": 0,"
    " \"validate\": {\"required\": true, \"min\": 1, \"max\": 3}},"
    "{\"type\": \"select\", \"key\": \"kind\", \"validate\": {\"required\": true},"
    " \"values\": [{\"value\": \"a\"}, {\"value\": \"b\"}]}]}</bf:form>";

typedef struct Drawing {
    Trial *trial;
    GString *sketch;
    List tasks;
    List steps;
    int count;
    ControlExtra extra;
} Drawing;

#define PICK(drawing, ...) pick(drawing, PARAMS(__VA_ARGS__))
#define WORDS(drawing, ...) arena_printf((drawing)->trial->arena, __VA_ARGS__)

static const char *pick(const Drawing *drawing, const char *const *words) {
    return words[g_rand_int_range(drawing->trial->random, 0, (int)g_strv_length((char **)words))];
}

static bool chance(const Drawing *drawing, int percent) {
    return random_chance(drawing->trial->random, percent);
}

static const char *condition(const Drawing *drawing) {
    return PICK(drawing, "amount > 1", "amount > 1", "amount > 1", "amount >= 3", "amount < 3",
                "kind = \"a\"", "amount > 1 and kind = \"b\"", "amount > 2 or kind = \"a\"");
}

static const char *new_id(Drawing *drawing, const char *prefix) {
    return WORDS(drawing, "%s%d", prefix, ++drawing->count);
}

static const char *policies(const Drawing *drawing, const char *id) {
    GString *text = arena_string_buffer(drawing->trial->arena);
    g_string_append_printf(text, " rejectTo=%s",
                           PICK(drawing, "previous", "initiator", "any", "predecessor", "none"));
    g_string_append_printf(text, " resume=%s",
                           PICK(drawing, "replay", "replay", "carry", "choose"));
    g_string_append(text, PICK(drawing, "", "", "", " recheck=kind", " recheck=amount"));
    g_string_append(text, PICK(drawing, "", "", "", " participants=recompute"));
    if (chance(drawing, 25)) {
        g_string_append(text,
                        PICK(drawing, " timeLimit=PT1H onTimeLimit=approve",
                             " timeLimit=PT1H onTimeLimit=reject", " onSelf=pass", " onSelf=ask",
                             " onRepeat=pass", " barrier", " rejectable=false"));
    } else if (chance(drawing, 10)) {
        g_string_append_printf(
            text, " approvers=people approverValue='%s,pat' times=2 %s", id,
            PICK(drawing, "onReject=group", "onReject=group sequential", "onReject=withdraw",
                 "onReject=vote onFail=initiator passCondition=${nrOfApproved > 0}"));
    } else if (drawing->extra == EXTRA_LOOPS && chance(drawing, 35)) {
        g_string_append(text, PICK(drawing, " atMost=2", " atMost=2",
                                   " while=${amount == 3} atMost=1 testBefore"));
    }
    return text->str;
}

static const char *draw_task(Drawing *drawing, const char *from, bool edits) {
    const char *id = new_id(drawing, "t");
    const char *locked = edits ? PICK(drawing, "kind", "kind", "amount") : "amount,kind";
    g_string_append_printf(drawing->sketch, "%s %s(form=f readonly=%s%s)\n", from, id, locked,
                           policies(drawing, id));
    list_append(drawing->trial->arena, &drawing->tasks, id);
    list_append(drawing->trial->arena, &drawing->steps, id);
    return id;
}

static const char *draw_undoable_step(Drawing *drawing, const char *from) {
    const char *id = new_id(drawing, "s");
    g_string_append_printf(drawing->sketch,
                           "%s service:%s(topic=job out=note:note)\n"
                           "service:%su(topic=job undoes=%s %s)\n",
                           from, id, id, id,
                           PICK(drawing, "out=amount:amount", "out=kind:kind", "out=note:note"));
    list_append(drawing->trial->arena, &drawing->steps, id);
    return id;
}

/* The witness takes the data after an approval as approved, so the output has a step of its own. */
static const char *draw_output(Drawing *drawing, const char *from) {
    const char *id = new_id(drawing, "o");
    g_string_append_printf(drawing->sketch, "%s manual:%s(output=amount:${%s})\n", from, id,
                           PICK(drawing, "1", "4"));
    return id;
}

static const char *draw_step(Drawing *drawing, const char *from) {
    if (drawing->extra == EXTRA_LOOPS && chance(drawing, 10)) {
        return draw_output(drawing, from);
    }
    if (drawing->extra == EXTRA_HANDLERS && chance(drawing, 25)) {
        return draw_undoable_step(drawing, from);
    }
    if (!chance(drawing, 12)) {
        return draw_task(drawing, from, chance(drawing, 22));
    }
    const char *id = new_id(drawing, "s");
    g_string_append_printf(drawing->sketch, "%s service:%s(topic=job %s%s)\n", from, id,
                           PICK(drawing, "out=amount:amount", "out=kind:kind", "out=note:note"),
                           PICK(drawing, "", " barrier"));
    list_append(drawing->trial->arena, &drawing->steps, id);
    return id;
}

static const char *then(const Drawing *drawing, const char *id) {
    return WORDS(drawing, "%s >", id);
}

static const char *if_so(const Drawing *drawing, const char *id) {
    return WORDS(drawing, "%s -[when=`=%s`]>", id, condition(drawing));
}

/* A choice, or branches side by side. */
static const char *draw_branches(Drawing *drawing, const char *from, const char *kind) {
    const char *split = new_id(drawing, "x");
    const char *merge = new_id(drawing, "m");
    bool is_parallel = string_equals(kind, "parallel");
    bool is_choice = string_equals(kind, "exclusive");
    g_string_append_printf(
        drawing->sketch, "%s > %s:%s(%s); %s:%s\n", from, kind, split,
        is_choice ? ""
                  : PICK(drawing, "rejectScope=both", "rejectScope=branch", "rejectScope=whole"),
        kind, merge);
    const char *first =
        draw_step(drawing, is_parallel ? then(drawing, split) : if_so(drawing, split));
    const char *other = is_parallel || (!is_choice && chance(drawing, 70))
                            ? then(drawing, split)
                            : WORDS(drawing, "%s -[default]>", split);
    other = is_choice && chance(drawing, 70) ? other : then(drawing, draw_step(drawing, other));
    g_string_append_printf(drawing->sketch, "%s > %s; %s %s\n", first, merge, other, merge);
    return merge;
}

static const char *draw_compensation(Drawing *drawing, const char *from) {
    const char *id = new_id(drawing, "c");
    GString *sketch = drawing->sketch;
    if (chance(drawing, 50)) {
        const char *last =
            draw_step(drawing, then(drawing, draw_undoable_step(drawing, then(drawing, from))));
        g_string_append_printf(sketch, "%s > throw:%s(compensate)\n", last, id);
        return id;
    }
    g_string_append_printf(sketch, "%s > transaction:%st(rejectScope=open) {\n", from, id);
    const char *last = draw_undoable_step(drawing, WORDS(drawing, "start:%ss >", id));
    g_string_append_printf(sketch,
                           "%s > exclusive:%sx; %s end:%sc(cancel); %sx -[default]> end:%se }\n",
                           last, id, if_so(drawing, WORDS(drawing, "%sx", id)), id, id, id);
    last = draw_task(drawing, WORDS(drawing, "%st >", id), false);
    g_string_append_printf(sketch, "%s, boundary:%sb(on=%st cancel) > exclusive:%s\n", last, id, id,
                           id);
    return id;
}

/* A sub-process that may escalate, before or after its step. It ends at the merge `id`. */
static void draw_escalation(Drawing *drawing, const char *from, const char *id) {
    GString *sketch = drawing->sketch;
    g_string_append_printf(sketch, "%s > sub:%sw(rejectScope=open) {\n", from, id);
    const char *last = WORDS(drawing, "start:%ss", id);
    last = chance(drawing, 50) ? draw_step(drawing, then(drawing, last)) : last;
    g_string_append_printf(sketch, "%s > exclusive:%sx; %s %s:%su(escalation=E)\n", last, id,
                           if_so(drawing, WORDS(drawing, "%sx", id)), PICK(drawing, "end", "throw"),
                           id);
    last = draw_step(drawing, WORDS(drawing, "%sx -[default]>", id));
    bool interrupts = chance(drawing, 60);
    g_string_append_printf(sketch,
                           "%s > end:%se }\n%sw > exclusive:%s\n"
                           "boundary:%sb(on=%sw escalation=E interrupting=%s)\n",
                           last, id, id, id, id, id, interrupts ? "true" : "false");
    last = WORDS(drawing, "%sb", id);
    last = chance(drawing, 50) ? draw_step(drawing, then(drawing, last)) : last;
    g_string_append_printf(sketch, interrupts ? "%s > %s\n" : "%s > end:%sz\n", last, id);
}

static const char *draw_event(Drawing *drawing, const char *from) {
    const char *id = new_id(drawing, "e");
    if (chance(drawing, 50)) {
        draw_escalation(drawing, from, id);
        return id;
    }
    const char *task = draw_task(drawing, then(drawing, from), chance(drawing, 22));
    g_string_append_printf(drawing->sketch,
                           "%s, boundary:%sb(on=%s condition=`=%s`) > exclusive:%s\n", task, id,
                           task, condition(drawing), id);
    return id;
}

static const char *draw_block(Drawing *drawing, const char *from) {
    if (drawing->extra == EXTRA_EVENTS && chance(drawing, 50)) {
        return draw_event(drawing, from);
    }
    if (drawing->extra == EXTRA_HANDLERS && chance(drawing, 50)) {
        return draw_compensation(drawing, from);
    }
    const char *kind =
        PICK(drawing, "step", "step", "step", "step", "exclusive", "exclusive", "exclusive",
             "parallel", "inclusive", "loop", "timer", "sub", "refusal");
    GString *sketch = drawing->sketch;
    const char *id = new_id(drawing, "b");
    if (string_equals(kind, "step")) {
        return draw_step(drawing, then(drawing, from));
    }
    if (string_equals(kind, "loop")) {
        g_string_append_printf(sketch, "%s > exclusive:%s\n", from, id);
        const char *task = draw_task(drawing, then(drawing, id), true);
        g_string_append_printf(sketch, "%s > exclusive:%sx; %s %s; %sx -[default]> manual:%sm\n",
                               task, id, if_so(drawing, WORDS(drawing, "%sx", id)), id, id, id);
        return WORDS(drawing, "%sm", id);
    }
    if (string_equals(kind, "timer")) {
        const char *task = draw_task(drawing, then(drawing, from), chance(drawing, 22));
        g_string_append_printf(sketch, "%s, boundary:%sb(on=%s timer=PT2H) > exclusive:%s\n", task,
                               id, task, id);
    } else if (string_equals(kind, "sub")) {
        g_string_append_printf(sketch, "%s > sub:%s(rejectScope=%s) {\n", from, id,
                               PICK(drawing, "open", "closed"));
        const char *last = draw_step(drawing, WORDS(drawing, "start:%ss >", id));
        g_string_append_printf(sketch, "%s > end:%se }\n", last, id);
    } else if (string_equals(kind, "refusal")) {
        g_string_append_printf(
            sketch, "%s > exclusive:%sx; %s end:%se(outcome=refused); %sx -[default]> manual:%s\n",
            from, id, if_so(drawing, WORDS(drawing, "%sx", id)), id, id, id);
    } else {
        return draw_branches(drawing, from, kind);
    }
    return id;
}

static const char *draw_control(const Drawing *drawing) {
    GRand *random = drawing->trial->random;
    GString *text =
        g_string_append(arena_string_buffer(drawing->trial->arena), "<bf:control id='c'");
    if (chance(drawing, 80)) {
        g_autofree char *when = g_markup_escape_text(condition(drawing), -1);
        g_string_append_printf(text, " when='=%s'", when);
    }
    const char *one = random_item(random, drawing->tasks);
    const char *other = random_item(random, drawing->tasks);
    if (one != other && chance(drawing, 20)) {
        g_string_append_printf(text, " different='%s %s'", one, other);
    } else {
        g_string_append_printf(text, " approvedBy='%s %s'%s", one, chance(drawing, 25) ? other : "",
                               PICK(drawing, "", "", " covers='amount'", " covers='amount kind'"));
    }
    if (chance(drawing, 40)) {
        g_string_append_printf(text, " before='%s'",
                               (char *)(chance(drawing, 75) ? list_last(drawing->steps)
                                                            : random_item(random, drawing->steps)));
    }
    return g_string_append(text, "/>")->str;
}

static bool has_other_error(const Validation *validation) {
    LIST_EACH (const Finding, finding, validation->findings) {
        if (finding->severity == SEVERITY_ERROR &&
            !string_equals(finding->code, "control-violated")) {
            return true;
        }
    }
    return false;
}

const Validation *control_model_draw(Trial *trial, ControlExtra extra) {
    for (;;) {
        Drawing drawing = {trial, arena_string_buffer(trial->arena), {0}, {0}, 0, extra};
        g_string_append(drawing.sketch, "start(form=f)\n");
        const char *last = "start";
        for (size_t size = (size_t)g_rand_int_range(trial->random, 2, 5);
             drawing.steps.count < size || !drawing.tasks.count;) {
            last = draw_block(&drawing, last);
        }
        const char *sketch = arena_printf(trial->arena, "process p(extension=`%s%s`)\n%s%s > end\n",
                                          draw_control(&drawing), FORM, drawing.sketch->str, last);
        const char *xml = sketch_to_xml(trial->arena, sketch);
        const Validation *validation =
            validator_check(trial->arena, (Source){xml, strlen(xml)}, (ValidationOptions){0});
        if (!has_other_error(validation)) {
            g_autoptr(GString) brief = g_string_new(sketch);
            g_string_replace(brief, FORM, "…", 1);
            g_string_append(trial->story, brief->str);
            return validation;
        }
    }
}

const Process *control_model_process(const Validation *validation) {
    return list_first(validation->model->processes);
}

static bool may_send(const Node *step, const char *field) {
    const Mapping *output = list_first(step->outputs);
    return output ? string_equals(output->target, field) : step_may_write(step, field);
}

List control_model_edits(Arena *arena, const Node *step) {
    List edits = {0};
    for (int amount = 1; amount <= (may_send(step, "amount") ? 3 : 1); amount++) {
        for (int kind = 0; kind < (may_send(step, "kind") ? 2 : 1); kind++) {
            Json *edit = json_new_object(arena);
            if (may_send(step, "amount")) {
                json_put_integer(arena, edit, "amount", amount);
            }
            if (may_send(step, "kind")) {
                json_put_string(arena, edit, "kind", kind ? "b" : "a");
            }
            list_append(arena, &edits, edit);
        }
    }
    /* No form makes a service fill in a required field. */
    LIST_EACH (const Mapping, output, step->outputs) {
        Json *emptying = json_new_object(arena);
        json_put(arena, emptying, output->target, json_new_null(arena));
        list_append(arena, &edits, emptying);
    }
    return edits;
}
