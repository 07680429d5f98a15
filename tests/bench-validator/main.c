/* Times backflow-validate against bpmnlint's command. scripts/bench-validator runs it.
 *   validator-bench VALIDATOR BPMNLINT WORK-FOLDER CORPUS-FILE... */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench-validator/shapes.h"
#include "tests/support/table_sketch.h"

enum {
    ROUNDS = 9,
    LEAST_SPEED_UP = 30,
    MOST_GROWTH = 15,
    MOST_COST_OF_CONTROLS = 3,
    TABLE_CPU_MS_MAX = 1000,
};

typedef struct Cost {
    double wall_ms;
    double cpu_ms;
    double megabytes;
} Cost;

typedef struct Bench {
    Arena *arena;
    const char *backflow;
    const char *bpmnlint;
    const char *folder;
    bool has_missed;
} Bench;

G_NORETURN static void fail(const char *what) {
    fprintf(stderr, "validator-bench: %s failed\n", what);
    exit(2);
}

static double milliseconds(struct timeval time) {
    return (double)time.tv_sec * 1000 + (double)time.tv_usec / 1000;
}

/* Both programs exit with 1 where a file has errors. */
static Cost run_once(List command, int worst_status) {
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    char **arguments = (char **)command.items;
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    int64_t start_us = g_get_monotonic_time();
    if (posix_spawn(&child, arguments[0], &quiet, NULL, arguments, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || !WIFEXITED(status) ||
        WEXITSTATUS(status) > worst_status) {
        fail(arguments[0]);
    }
    posix_spawn_file_actions_destroy(&quiet);
    return (Cost){(double)(g_get_monotonic_time() - start_us) / 1000,
                  milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime),
                  (double)usage.ru_maxrss / 1024};
}

static Cost least_of(Cost left, Cost right) {
    return (Cost){MIN(left.wall_ms, right.wall_ms), MIN(left.cpu_ms, right.cpu_ms),
                  MIN(left.megabytes, right.megabytes)};
}

/* The commands take turns, so that other load meets them alike. Each keeps its best. */
static void race(const List *commands, Cost *costs, size_t count, int worst_status) {
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            Cost cost = run_once(commands[i], worst_status);
            costs[i] = round == 0 ? cost : least_of(costs[i], cost);
        }
    }
}

static List command_for(Arena *arena, const char *program, List files) {
    List command = list_of_one(arena, program);
    list_append_all(arena, &command, files);
    return command;
}

/* A child writes it, because a program's peak memory begins at that of its parent. */
static List save_model(const Bench *bench, const char *name, const char *sketch) {
    const char *path = arena_printf(bench->arena, "%s/%s.bpmn", bench->folder, name);
    pid_t child = fork();
    if (child == 0) {
        _exit(!g_file_set_contents(path, shape_to_xml(bench->arena, sketch), -1, NULL));
    }
    int status = 0;
    if (waitpid(child, &status, 0) != child || status != 0) {
        fail(path);
    }
    return list_of_one(bench->arena, path);
}

static const char *judge(Bench *bench, bool holds) {
    bench->has_missed |= !holds;
    return holds ? "" : "  MISSED";
}

static void compare(Bench *bench, const char *label, List files, int worst_status) {
    const List commands[] = {command_for(bench->arena, bench->backflow, files),
                             command_for(bench->arena, bench->bpmnlint, files)};
    Cost costs[2];
    race(commands, costs, 2, worst_status);
    double wall = costs[1].wall_ms / costs[0].wall_ms;
    double cpu = costs[1].cpu_ms / costs[0].cpu_ms;
    printf("%s\n  backflow  %8.1f ms wall %8.1f ms CPU %6.1f MiB\n"
           "  bpmnlint  %8.1f ms wall %8.1f ms CPU %6.1f MiB\n"
           "  faster by %8.1f x       %8.1f x%s\n",
           label, costs[0].wall_ms, costs[0].cpu_ms, costs[0].megabytes, costs[1].wall_ms,
           costs[1].cpu_ms, costs[1].megabytes, wall, cpu,
           judge(bench, MIN(wall, cpu) >= LEAST_SPEED_UP));
}

static List validate_sketch(const Bench *bench, const char *name, const char *sketch) {
    return command_for(bench->arena, bench->backflow, save_model(bench, name, sketch));
}

/* The cost of starting the program would hide the growth, so it is also taken off. */
static void grow(Bench *bench, const Shape *shape) {
    const List commands[] = {
        validate_sketch(bench, "least", "start > end"),
        validate_sketch(bench, "small", shape->sketch(bench->arena, shape->size)),
        validate_sketch(bench, "large", shape->sketch(bench->arena, 10 * shape->size))};
    Cost costs[3];
    race(commands, costs, 3, 0);
    Cost least = costs[0];
    Cost small = costs[1];
    Cost large = costs[2];
    double time = (large.cpu_ms - least.cpu_ms) / (small.cpu_ms - least.cpu_ms);
    double memory = (large.megabytes - least.megabytes) / (small.megabytes - least.megabytes);
    printf(
        "  %-28s %5.1f to %6.1f ms CPU, %4.1f to %5.1f MiB; less the start: %4.1f x, %4.1f x%s\n",
        shape->name, small.cpu_ms, large.cpu_ms, small.megabytes, large.megabytes, time, memory,
        judge(bench, MAX(time, memory) <= MOST_GROWTH));
}

/* Under FIRST it is also searched for dead rules. Status 0 says that no finding is a warning. */
static void analyse_table(Bench *bench, const char *policy) {
    Arena *arena = bench->arena;
    const char *table =
        table_to_extension(arena, "t", arena_printf(arena, "hitPolicy='%s'", policy),
                           table_of_cases(arena, 1500, 7, false));
    List command = validate_sketch(
        bench, "table",
        arena_printf(arena,
                     "process p(extension=`%s`)\nstart > businessRuleTask:r(decision=t) > end",
                     table));
    list_append_all(arena, &command, strings_split(arena, "--fail-on warning", " "));
    Cost cost;
    race(&command, &cost, 1, 0);
    printf("A %s table of 1,500 rules and 7 columns: %.1f ms CPU%s\n", policy, cost.cpu_ms,
           judge(bench, cost.cpu_ms <= TABLE_CPU_MS_MAX));
}

static void add_controls(Bench *bench) {
    const List commands[] = {
        validate_sketch(bench, "least", "start > end"),
        validate_sketch(bench, "plain", sketch_with_controls(bench->arena, 0)),
        validate_sketch(bench, "controls", sketch_with_controls(bench->arena, 10))};
    Cost costs[3];
    race(commands, costs, 3, 0);
    double time = (costs[2].cpu_ms - costs[0].cpu_ms) / (costs[1].cpu_ms - costs[0].cpu_ms);
    printf("200 nodes, with 10 controls\n  %5.1f to %5.1f ms CPU; less the start: %4.1f x%s\n",
           costs[1].cpu_ms, costs[2].cpu_ms, time, judge(bench, time <= MOST_COST_OF_CONTROLS));
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fail("reading the arguments");
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    Bench bench = {arena_new(), argv[1], argv[2], argv[3], false};
    List corpus = {0};
    for (int i = 4; i < argc; i++) {
        list_append(bench.arena, &corpus, argv[i]);
    }
    add_controls(&bench);
    if (corpus.count > 0) {
        compare(&bench, arena_printf(bench.arena, "%zu files in one call", corpus.count), corpus,
                1);
    }
    compare(&bench, "30 branches of 10 tasks",
            save_model(&bench, "branches", sketch_branches(bench.arena, 30, 10)), 0);
    puts("Ten times the model");
    for (const Shape *shape = SHAPES; shape->name; shape++) {
        grow(&bench, shape);
    }
    analyse_table(&bench, "UNIQUE");
    analyse_table(&bench, "FIRST");
    arena_free(bench.arena);
    return bench.has_missed;
}
