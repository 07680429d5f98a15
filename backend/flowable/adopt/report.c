/* The report goes to standard output, and progress to standard error. */
#include <stdio.h>
#include <unistd.h>

#include "backend/flowable/adopt/adopter.h"

enum {
    /* Between two lines of progress in a log. A terminal shows each step. */
    PROGRESS_STRIDE = 500
};

static const Text SUBJECT_NAMES[ADOPTED_SUBJECT_COUNT] = {
    [ADOPTED_PEOPLE] = {"People", "人员"},
    [ADOPTED_GROUPS] = {"Groups", "用户组"},
    [ADOPTED_MODELS] = {"Model versions", "模型版本"},
    [ADOPTED_REQUESTS] = {"Requests", "申请"},
};

/* Flowable's texts must not break a line of the report, nor steer the terminal. */
static void print_line(const char *line) {
    if (isatty(STDERR_FILENO)) {
        fputs("\r\033[K", stderr);
    }
    for (; *line; line++) {
        putchar(g_ascii_iscntrl(*line) ? ' ' : *line);
    }
    putchar('\n');
}

static const char *fill(const Adopter *adopter, Arena *arena, Text pattern,
                        const char *const *params) {
    return text_in(text_fill(arena, pattern, params_to_json(arena, params)),
                   adopter->report.language);
}

void report_note(Adopter *adopter, Text about, const char *const *params, Text note) {
    Arena *arena = arena_new();
    print_line(fill(adopter, arena, (Text){"{about}: {note}", "{about}：{note}"},
                    PARAMS("about", fill(adopter, arena, about, params), "note",
                           text_in(note, adopter->report.language))));
    arena_free(arena);
}

bool report_failure(Adopter *adopter, AdoptedSubject subject, Text about, const char *const *params,
                    Error *error) {
    ErrorKind kind = error->type->kind;
    if (kind == ERROR_UNAVAILABLE || kind == ERROR_UNAUTHENTICATED) {
        return false;
    }
    Json *cause = json_new_object(error->arena);
    json_put_text(error->arena, cause, "message", error->message);
    json_put_text(error->arena, cause, "hint", error->hint.english ? error->hint : (Text){"", ""});
    const Text pattern = {"left alone. {message} {hint}", "未接管。{message}{hint}"};
    report_note(adopter, about, params, text_fill(error->arena, pattern, cause));
    adopter->report.counts[subject].left_alone++;
    *error = (Error){.arena = error->arena};
    return true;
}

void report_progress(const Adopter *adopter, AdoptedSubject subject, int64_t done, int64_t total) {
    const char *name = text_in(SUBJECT_NAMES[subject], adopter->report.language);
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r\033[K%s %ld/%ld", name, done, total);
    } else if (done == total || done % PROGRESS_STRIDE == 0) {
        fprintf(stderr, "%s %ld/%ld\n", name, done, total);
    }
}

static const char *number(Arena *arena, int64_t value) {
    return arena_printf(arena, "%ld", value);
}

static void print_count(const Adopter *adopter, AdoptedSubject subject) {
    static const Text DONE = {
        "{subject}: {adopted} adopted, {here} already here, {left} left alone",
        "{subject}：已接管 {adopted}，此前已有 {here}，未接管 {left}"};
    static const Text PLANNED = {
        "{subject}: {adopted} to adopt, {here} already here, {left} left alone",
        "{subject}：可接管 {adopted}，此前已有 {here}，未接管 {left}"};
    Arena *arena = adopter->arena;
    const Count *count = &adopter->report.counts[subject];
    print_line(
        fill(adopter, arena, adopter->is_dry_run ? PLANNED : DONE,
             PARAMS("subject", text_in(SUBJECT_NAMES[subject], adopter->report.language), "adopted",
                    number(arena, count->adopted), "here", number(arena, count->already_here),
                    "left", number(arena, count->left_alone))));
}

static void print_remark(const Adopter *adopter, bool applies, Text pattern, const char *value) {
    if (applies) {
        print_line(fill(adopter, adopter->arena, pattern, PARAMS("value", value)));
    }
}

void report_summary(const Adopter *adopter) {
    Arena *arena = adopter->arena;
    const Report *report = &adopter->report;
    for (AdoptedSubject subject = 0; subject < ADOPTED_SUBJECT_COUNT; subject++) {
        print_count(adopter, subject);
    }
    print_remark(
        adopter, report->not_returnable,
        (Text){
            "Requests that cannot go back to an initiator, because they have none, are "
            "past a barrier, or their model is not sound: {value}",
            "因没有发起人、已越过不可撤销的节点或模型未被证明安全，而不能退回发起人的申请：{value}"},
        number(arena, report->not_returnable));
    print_remark(adopter, report->strangers.count,
                 (Text){"People with a task or a request, but no account here: {value}",
                        "有任务或申请、但在本系统没有账号的人员：{value}"},
                 strings_join(arena, report->strangers, ", "));
    print_remark(adopter, report->of_other_tenants,
                 (Text){"Requests of Flowable's other tenants, which need --from-tenant: {value}",
                        "属于 Flowable 其他租户的申请（需使用 --from-tenant）：{value}"},
                 number(arena, report->of_other_tenants));
    print_remark(
        adopter, adopter->is_dry_run,
        (Text){"This was a dry run. Nothing has changed.", "这是一次试运行，没有改变任何数据。"},
        "");
}
