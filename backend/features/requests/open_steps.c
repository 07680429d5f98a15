#include "backend/features/requests/open_steps.h"

enum {
    /* A batch that is full ends within a step with many tasks, and the next begins behind it. */
    TASKS_FOR_EACH_REQUEST = 2,
    TASKS_MORE = 20,
};

/* Where the caller sees everything, a name counts the same in whichever call it stands. */
static bool tells_calls_apart(List listed, int64_t root) {
    LIST_EACH (const Listed, one, listed) {
        if (one->root == root && (one->sight || one->process != ROOT_EXECUTION)) {
            return true;
        }
    }
    return false;
}

static void add_is_behind(Sql *sql, List listed, const Row *last) {
    int64_t root = row_integer(last, "instance_id");
    const char *step = row_text(last, "step");
    sql_add(sql, " AND (instance_id > %ld OR instance_id = %ld AND step > %s", root, root, step);
    if (tells_calls_apart(listed, root)) {
        sql_add(sql, " OR instance_id = %ld AND step = %s AND process > %ld", root, step,
                row_integer(last, "process"));
    }
    sql_add(sql, ")");
}

static int compare_numbers(const void *left, const void *right) {
    return (int)(row_integer(*(const Row *const *)left, "number") -
                 row_integer(*(const Row *const *)right, "number"));
}

/* At least one task of each step, oldest first. */
static bool read_steps(Work *work, List listed, List *steps, Error *error) {
    Arena *arena = work->arena;
    List running = {0};
    LIST_EACH (const Listed, one, listed) {
        if (!row_text(one->row, "endedAt")) {
            list_append(arena, &running, row_text(one->row, "root"));
        }
    }
    int limit = ((int)running.count * TASKS_FOR_EACH_REQUEST) + TASKS_MORE;
    for (bool has_more = running.count; has_more;) {
        Sql *sql = sql_of(arena, "SELECT instance_id, step, process, number,"
                                 " JSON_VALUE(document, '$.name') AS name,"
                                 " JSON_VALUE(document, '$.activity') AS activity"
                                 " FROM ru_task FORCE INDEX (by_step) WHERE instance_id IN ");
        sql_add_instances(sql, running);
        if (steps->count) {
            add_is_behind(sql, listed, list_last(*steps));
        }
        sql_add(sql, " ORDER BY instance_id, step, process LIMIT %d", limit);
        const Result *batch = work_read(work, sql, error);
        if (!batch) {
            return false;
        }
        list_append_all(arena, steps, batch->rows);
        has_more = (int)batch->rows.count == limit;
    }
    list_sort(steps, compare_numbers);
    return true;
}

bool listed_put_open_steps(Work *work, List listed, Error *error) {
    Arena *arena = work->arena;
    List steps = {0};
    if (!read_steps(work, listed, &steps, error)) {
        return false;
    }
    LIST_EACH (const Listed, one, listed) {
        const char *root = row_text(one->row, "root");
        List names = {0};
        LIST_EACH (const Row, step, steps) {
            if (!string_equals(row_text(step, "instance_id"), root)) {
                continue;
            }
            Number process = (Number)row_integer(step, "process");
            if (one->process == ROOT_EXECUTION || one->process == process) {
                const char *id = row_text(step, "activity");
                const char *name =
                    task_name_as_seen(one->sight, process, id, row_text(step, "name"));
                strings_add_once(arena, &names, name ? name : id);
            }
        }
        json_put_strings(arena, one->item, "current", names);
    }
    return true;
}
