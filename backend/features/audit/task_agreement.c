#include "backend/features/audit/agreement.h"

static const ErrorType TASK_WITHOUT_TOKEN =
    PROBLEM("task_without_token", "Task {number} is open, but no execution waits for it.",
            "任务 {number} 未结束，但没有执行在等待它。");
static const ErrorType TASKS_MISCOUNTED =
    PROBLEM("tasks_miscounted", "Execution {number} does not have the open tasks that it counts.",
            "执行 {number} 的待办任务数与其计数不符。");
static const ErrorType TASK_MISLISTED =
    PROBLEM("task_mislisted", "Task {number} is not listed for the people whom it names.",
            "任务 {number} 所在的列表与其办理人不符。");
static const ErrorType TASK_WITHOUT_ROUND = PROBLEM(
    "task_without_round", "Task {number} belongs to no round.", "任务 {number} 不属于任何轮次。");
static const ErrorType TASK_UNRECORDED =
    PROBLEM("task_unrecorded", "Task {number} has not ended as the audit trail says.",
            "任务 {number} 的结束情况与审计记录不符。");
static const ErrorType ROUND_DISAGREES =
    PROBLEM("round_disagrees", "Round {number} is open without a token, or closed with one.",
            "轮次 {number} 的状态与执行不符。");

typedef struct Survey {
    const Dossier *dossier;
    Problems *problems;
    GHashTable *steps;      /* the executions that ask people, by their round */
    GHashTable *open_tasks; /* how many, by execution */
    GHashTable *rounds;     /* the numbers of all */
    GHashTable *endings;    /* the `seq` of each task's closing event, by the task's id */
    GHashTable *offers;     /* a List of "user NAME" and "group NAME", by task */
} Survey;

static void find_endings(void *context, const OperationRow *operation) {
    Survey *survey = context;
    JSON_EACH (event, json_get(operation->record, "events")) {
        const char *type = json_get_string(event, "type");
        const char *task = json_get_string(event, "taskId");
        if (task && (string_equals(type, event_type_name(EVENT_TASK_COMPLETED)) ||
                     string_equals(type, event_type_name(EVENT_TASK_CANCELLED)))) {
            g_hash_table_insert(survey->endings, arena_copy_string(survey->dossier->arena, task),
                                NUMBER_KEY(operation->seq));
        }
    }
}

static List *offers_of(const Survey *survey, Number task) {
    List *offers = g_hash_table_lookup(survey->offers, NUMBER_KEY(task));
    if (!offers) {
        offers = ARENA_NEW(survey->dossier->arena, List);
        g_hash_table_insert(survey->offers, NUMBER_KEY(task), offers);
    }
    return offers;
}

static bool find_offers(Survey *survey, Error *error) {
    const Dossier *dossier = survey->dossier;
    Sql *sql = sql_of(dossier->arena,
                      "SELECT number, CONCAT(IF(is_group, 'group ', 'user '), principal,"
                      " IFNULL(CONCAT(' without ', barred), '')) AS offer"
                      " FROM ru_candidate WHERE instance_id = %ld",
                      dossier->stored->id);
    const Result *result = stored_instance_query(dossier->stored, sql, error);
    LIST_EACH (const Row, row, result ? result->rows : (List){0}) {
        list_append(dossier->arena, offers_of(survey, (Number)row_integer(row, "number")),
                    row_text(row, "offer"));
    }
    return result;
}

static bool is_offered_as_named(const Survey *survey, const Task *task) {
    Arena *arena = survey->dossier->arena;
    List named = {0};
    if (task_is_offered(task)) {
        LIST_EACH (const char, user, task->candidate_users) {
            list_append(arena, &named, arena_printf(arena, "user %s", user));
        }
        LIST_EACH (const char, group, task->candidate_groups) {
            list_append(arena, &named,
                        task->barred
                            ? arena_printf(arena, "group %s without %s", group, task->barred)
                            : arena_printf(arena, "group %s", group));
        }
    }
    List stored = *offers_of(survey, task->number);
    return !strings_without(arena, named, stored).count &&
           !strings_without(arena, stored, named).count;
}

static bool is_listed_as_named(const Survey *survey, const DocumentRow *row, const Task *task) {
    bool is_open = task->decision == DECISION_OPEN;
    const char *decided_by = task->decision == DECISION_CANCELLED ? NULL : task->closed_by;
    return decision_from_name(row->decision) == task->decision &&
           string_equals(row->person, is_open ? task->assignee : decided_by) &&
           row->is_paused == (is_open && task->paused_for > 0) && is_offered_as_named(survey, task);
}

static int number_at(GHashTable *numbers, const void *key) {
    return GPOINTER_TO_INT(g_hash_table_lookup(numbers, key));
}

static void check_task(Survey *survey, const DocumentRow *row) {
    Arena *arena = survey->dossier->arena;
    const Task *task = task_from_document(arena, json_parse_stored(arena, row->document));
    const char *id = instance_id_of(arena, survey->dossier->stored->instance, row->number);
    if (!is_listed_as_named(survey, row, task)) {
        problems_add_number(survey->problems, &TASK_MISLISTED, row->number);
    }
    if (!g_hash_table_contains(survey->rounds, NUMBER_KEY(task->round))) {
        problems_add_number(survey->problems, &TASK_WITHOUT_ROUND, row->number);
    }
    if (!id || number_at(survey->endings, id) != task->ended_in) {
        problems_add_number(survey->problems, &TASK_UNRECORDED, row->number);
    }
    if (row->decision) {
        return;
    }
    const Execution *step = g_hash_table_lookup(survey->steps, NUMBER_KEY(task->round));
    if (!step || step->number != task->execution) {
        problems_add_number(survey->problems, &TASK_WITHOUT_TOKEN, row->number);
        return;
    }
    g_hash_table_insert(survey->open_tasks, (void *)step,
                        NUMBER_KEY(number_at(survey->open_tasks, step) + 1));
}

bool agreement_of_tasks(const Dossier *dossier, Problems *problems, Error *error) {
    Arena *arena = dossier->arena;
    Survey survey = {.dossier = dossier,
                     .problems = problems,
                     .steps = arena_pointer_map(arena),
                     .open_tasks = arena_pointer_map(arena),
                     .rounds = arena_pointer_map(arena),
                     .endings = arena_string_map(arena),
                     .offers = arena_pointer_map(arena)};
    if (!find_offers(&survey, error) ||
        !dossier_each_operation(dossier, find_endings, &survey, error)) {
        return false;
    }
    List steps = {0};
    LIST_EACH (Execution, step, execution_subtree(arena, dossier->stored->instance->root)) {
        if (execution_asks_people(step) && step->visit) {
            list_append(arena, &steps, step);
            g_hash_table_insert(survey.steps, NUMBER_KEY(step->visit->round), step);
        }
    }
    LIST_EACH (const DocumentRow, round, dossier->rounds) {
        g_hash_table_add(survey.rounds, NUMBER_KEY(round->number));
        bool has_token = g_hash_table_contains(survey.steps, NUMBER_KEY(round->number));
        if (has_token != !round->decision) {
            problems_add_number(problems, &ROUND_DISAGREES, round->number);
        }
    }
    LIST_EACH (const DocumentRow, task, dossier->tasks) {
        check_task(&survey, task);
    }
    LIST_EACH (const Execution, step, steps) {
        if (number_at(survey.open_tasks, step) != step->tally.active) {
            problems_add_number(problems, &TASKS_MISCOUNTED, step->number);
        }
    }
    return true;
}
