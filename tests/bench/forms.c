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

static void approve(Worker *worker, int index G_GNUC_UNUSED) {
    worker->is_untimed = true;
    const Json *request =
        worker_call(worker, worker->bench->admin, "POST", "/instances", "{\"key\":\"plain\"}", 201);
    const char *task = json_get_string(json_first(json_get(request, "tasks")), "id");
    worker->is_untimed = false;
    worker_call(worker, worker_as(worker, "boss"), "POST",
                arena_printf(worker->arena, "/tasks/%s/approve", task), "{}", 200);
}

void run_forms(Bench *bench) {
    int calls = bench->settings.is_smoke ? 2 : CALLS_IN_A_ROUND;
    bench_add_user(bench, "boss");
    bench_add_user(bench, "last");
    bench_publish(bench, EXPENSE);
    bench_publish(bench, "process plain; start > boss > last > end");
    Claim small = claim_of(bench->arena, 100);
    Claim large = claim_of(bench->arena, 1000);
    Series approval_ms = {0};
    Series small_ms = {0};
    Series large_ms = {0};
    for (int round = 0; round < bench->settings.rounds; round++) {
        series_add(&approval_ms, run_jobs(bench, 1, calls, approve, NULL).median_ms);
        series_add(&small_ms, run_jobs(bench, 1, calls, compute, &small).median_ms);
        series_add(&large_ms, run_jobs(bench, 1, calls, compute, &large).median_ms);
    }
    report_heading(PARAMS("Median, ms", "first", "second", "ratio"));
    report_growth(bench->arena, "A plain approval, and a form of 100 lines", &approval_ms,
                  &small_ms);
    report_growth(bench->arena, "A form of 100 lines, and of 1,000", &small_ms, &large_ms);
}
