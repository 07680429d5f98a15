/* Delivering a message among 100,000 waiting instances, against 1,000. */
#include "tests/bench/bench.h"

typedef struct Orders {
    int *waiting; /* their numbers; a round delivers to the last ones, after a shuffle */
    int count;
    int next_number;
    int first_place; /* of the present jobs */
    GRand *random;
} Orders;

static int order_number(const Worker *worker, int index) {
    const Orders *orders = worker->context;
    return orders->waiting[orders->first_place + index];
}

static void place_order(Worker *worker, int index) {
    const char *body =
        arena_printf(worker->arena, "{\"key\":\"order\",\"businessKey\":\"order-%d\"}",
                     order_number(worker, index));
    worker_call(worker, worker->bench->admin, "POST", "/instances", body, 201);
}

static void pay_order(Worker *worker, int index) {
    int number = order_number(worker, index);
    const char *body = arena_printf(
        worker->arena,
        "{\"messageName\":\"paid\",\"correlationKey\":\"order-%d\",\"messageId\":\"payment-%d\"}",
        number, number);
    const Json *answer =
        worker_call(worker, worker->bench->admin, "POST", "/process-messages", body, 200);
    if (!string_equals(json_get_string(answer, "status"), "delivered")) {
        bench_fail("The payment of order %d was not delivered.", number);
    }
}

static void fill_up(Bench *bench, Orders *orders, int population) {
    orders->first_place = orders->count;
    while (orders->count < population) {
        orders->waiting[orders->count++] = orders->next_number++;
    }
    run_jobs(bench, bench->settings.clients, population - orders->first_place, place_order, orders);
    for (int place = population - 1; place > 0; place--) {
        int other = g_rand_int_range(orders->random, 0, place + 1);
        int number = orders->waiting[place];
        orders->waiting[place] = orders->waiting[other];
        orders->waiting[other] = number;
    }
}

static void measure_among(Bench *bench, Orders *orders, int population, int sample,
                          Series *cpu_us) {
    for (int round = 0; round <= bench->settings.rounds; round++) {
        fill_up(bench, orders, population);
        orders->count -= sample;
        orders->first_place = orders->count;
        Measurement measurement =
            run_jobs(bench, bench->settings.clients, sample, pay_order, orders);
        const char *left = bench_sql(bench, "SELECT COUNT(*) FROM ru_instance");
        if (g_ascii_strtoll(left, NULL, 10) != orders->count) {
            bench_fail("%s orders are left, not %d.", left, orders->count);
        }
        if (round > 0) { /* the first warms up */
            series_add(cpu_us, cpu_per_call_us(measurement));
        }
    }
    report_series(arena_printf(bench->arena, "CPU for a message among %d, us", population), cpu_us,
                  0);
}

void run_correlation(Bench *bench) {
    int few = bench->settings.is_smoke ? 4 : 1000;
    int many = bench->settings.is_smoke ? 40 : 100000;
    bench_publish(bench, "process order; start > catch:payment(message=paid) > end");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Orders orders = {.waiting = ARENA_ARRAY(bench->arena, int, many), .random = random};
    Series among_few = {0};
    Series among_many = {0};
    measure_among(bench, &orders, few, few / 2, &among_few);
    measure_among(bench, &orders, many, few / 2, &among_many);
    report("ratio", series_median(&among_many) / series_median(&among_few), 2);
}
