/* Delivering a message among 100,000 waiting instances, against 1,000. */
#include "tests/bench/report.h"

enum {
    CLIENTS = 16
};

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
    run_jobs(bench, CLIENTS, population - orders->first_place, place_order, orders);
    for (int place = population - 1; place > 0; place--) {
        int other = g_rand_int_range(orders->random, 0, place + 1);
        int number = orders->waiting[place];
        orders->waiting[place] = orders->waiting[other];
        orders->waiting[other] = number;
    }
}

typedef struct Side {
    Bench *bench;
    Orders orders;
    int population;
    Figures figures;
} Side;

static Side *open_side(Bench *bench, int population, GRand *random) {
    bench_publish(bench, "process order; start > catch:payment(message=paid) > end");
    Side *side = ARENA_NEW(bench->arena, Side);
    side->bench = bench;
    side->population = population;
    side->orders =
        (Orders){.waiting = ARENA_ARRAY(bench->arena, int, population), .random = random};
    return side;
}

static Measurement deliver(Side *side, int sample_size) {
    Orders *orders = &side->orders;
    fill_up(side->bench, orders, side->population);
    orders->count -= sample_size;
    orders->first_place = orders->count;
    Measurement measurement = run_jobs(side->bench, CLIENTS, sample_size, pay_order, orders);
    bench_expect_count(side->bench, orders->count, "orders left",
                       "SELECT COUNT(*) FROM ru_instance");
    return measurement;
}

void run_correlation(Bench *bench) {
    int few = bench->settings.is_smoke ? 4 : 1000;
    Bench *crowded = bench_start(bench->settings);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Side *small = open_side(bench, few, random);
    Side *large = open_side(crowded, bench->settings.is_smoke ? 40 : 100000, random);
    fill_up(crowded, &large->orders, large->population);
    bench_pause(bench);
    /* To warm up. */
    deliver(large, few / 2);
    deliver(small, few / 2);
    for (int round = 0; round < bench->settings.rounds; round++) {
        figures_add(&small->figures, deliver(small, few / 2));
        figures_add(&large->figures, deliver(large, few / 2));
    }
    report_heading(PARAMS("A message", "1,000 wait", "100,000 wait", "ratio"));
    report_growth(bench->arena, "Median, ms", &small->figures.median_ms, &large->figures.median_ms);
    report_growth(bench->arena, "CPU, µs", &small->figures.cpu_us, &large->figures.cpu_us);
    bench_stop(crowded);
}
