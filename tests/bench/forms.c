/* A form of 100 lines with formulas against a plain approval, and against one of 1,000 lines. */
#include <string.h>

#include "tests/bench/report.h"

enum {
    CALLS_IN_A_ROUND = 200
};

static const char EXPENSE[] =
    "process expense(extension=`<bf:form id='f'>{\"components\": ["
    "{\"type\": \"dynamiclist\", \"path\": \"lines\", \"components\": ["
    "{\"type\": \"textfield\", \"key\": \"item\", \"validate\": {\"required\": true}},"
    "{\"type\": \"number\", \"key\": \"price\", \"decimalDigits\": 2, \"validate\": {\"min\": 0.01}},"
    "{\"type\": \"number\", \"key\": \"count\"},"
    "{\"type\": \"expression\", \"key\": \"amount\", \"expression\": \"=this.price * this.count\"},"
    "{\"type\": \"expression\", \"key\": \"tax\", \"decimalDigits\": 2,"
    " \"expression\": \"=this.amount * 0.13\"}]},"
    "{\"type\": \"expression\", \"key\": \"total\", \"expression\": \"=sum(lines.amount)\"}"
    "]}</bf:form>`); start(form=f) > end";

typedef struct Claim {
    const char *body;
    const char *total; /* as the answer has it */
} Claim;

typedef struct Approval {
    char path[80];
} Approval;

static Claim claim_of(Arena *arena, int lines) {
    GString *body = g_string_append(arena_string_buffer(arena), "{\"variables\":{\"lines\":[");
    for (int line = 0; line < lines; line++) {
        g_string_append_printf(body, "%s{\"item\":\"Taxi %d\",\"price\":12.25,\"count\":4}",
                               line ? "," : "", line);
    }
    return (Claim){g_string_append(body, "]}}")->str,
                   arena_printf(arena, "\"total\":%d.00", 49 * lines)};
}

static void compute(Worker *worker, int index G_GNUC_UNUSED) {
    const Claim *claim = worker->context;
    const char *answer = worker_send(worker, worker_as(worker, "boss"), "POST",
                                     "/api/v1/processes/expense/compute", claim->body, 200);
    if (!strstr(answer, claim->total)) {
        bench_fail("The form's answer lacks %s.", claim->total);
    }
}

static void start(Worker *worker, int index) {
    const Json *request =
        worker_call(worker, worker->bench->admin, "POST", "/instances", "{\"key\":\"plain\"}", 201);
    g_snprintf(((Approval *)worker->context)[index].path, sizeof(Approval), "/tasks/%s/approve",
               json_get_string(json_first(json_get(request, "tasks")), "id"));
}

static void approve(Worker *worker, int index) {
    worker_call(worker, worker_as(worker, "boss"), "POST",
                ((Approval *)worker->context)[index].path, "{}", 200);
}

void run_forms(Bench *bench) {
    int calls = bench->settings.is_smoke ? 2 : CALLS_IN_A_ROUND;
    bench_add_user(bench, "boss");
    bench_add_user(bench, "last");
    bench_publish(bench, EXPENSE);
    bench_publish(bench, "process plain; start > boss > last > end");
    Claim small = claim_of(bench->arena, 100);
    Claim large = claim_of(bench->arena, 1000);
    Approval *approvals = ARENA_ARRAY(bench->arena, Approval, calls);
    Figures *plain = ARENA_NEW(bench->arena, Figures);
    Figures *few = ARENA_NEW(bench->arena, Figures);
    Figures *many = ARENA_NEW(bench->arena, Figures);
    for (int round = 0; round < bench->settings.rounds; round++) {
        run_jobs(bench, 1, calls, start, approvals);
        figures_add(plain, run_jobs(bench, 1, calls, approve, approvals));
        figures_add(few, run_jobs(bench, 1, calls, compute, &small));
        figures_add(many, run_jobs(bench, 1, calls, compute, &large));
    }
    report_heading(PARAMS("One request", "a plain approval", "a form of 100 lines", "ratio"));
    report_growth(bench->arena, "Median, ms", &plain->median_ms, &few->median_ms);
    report_growth(bench->arena, "CPU, µs", &plain->cpu_us, &few->cpu_us);
    report_heading(PARAMS("A form", "100 lines", "1,000 lines", "ratio"));
    report_growth(bench->arena, "Median, ms", &few->median_ms, &many->median_ms);
    report_growth(bench->arena, "CPU, µs", &few->cpu_us, &many->cpu_us);
}
