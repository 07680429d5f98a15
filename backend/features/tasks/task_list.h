/* Lists of tasks, newest first. A person's inbox is spread over several index ranges: their own,
 * and one for each group. Each range gives its first rows, and these are merged. */
#pragma once

#include "backend/features/requests/filters.h"

#define TASK_LIST_QUERY_MEMBERS "q?, key?, summary?: boolean"

typedef struct TaskList {
    Request *request;
    Page page;
    Cursor after;
    bool has_summaries;
    List ranges;
} TaskList;

/* Where some of a list's tasks are. `tables` names the task `t`, and joins nothing else unless
 * `walked` is not `t`. */
typedef struct TaskRange {
    const char *tables;
    const char *walked;      /* the alias of the table whose index gives the order */
    const char *time_column; /* in that table */
} TaskRange;

bool task_list_begin(Request *request, TaskList *list, Error *error);
/* `condition` is SQL text from sql_of. */
void task_list_add_range(TaskList *list, const TaskRange *range, const Sql *condition);
/* The ranges of the open tasks that this person may act on. */
void task_list_add_inbox(TaskList *list, const char *user, List groups);
/* Runs the queries and replies with a page of TaskRow. */
bool task_list_reply(TaskList *list, Error *error);

extern const TaskRange ASSIGNED_TASKS;
extern const TaskRange DECIDED_TASKS;
