/* A decision is for the data that its person saw. A version names that data: it is a digest of the
 * variables that an open task shows, and of how many files the request has. What is hidden, and
 * what was changed and changed back, leaves it as it is. */
#pragma once

#include "backend/store/store.h"

/* What an open task shows to somebody. */
typedef struct TaskData {
    const Instance *instance;
    const Execution *execution;
    List hidden;
} TaskData;

TaskData task_data(const Instance *instance, const Task *task, Sight *sight);

/* Of Variable. */
List task_data_variables(Arena *arena, TaskData data);
/* The large ones with hidden columns. The version needs their values, so load these first. */
List task_data_to_load(Arena *arena, TaskData data);
bool task_data_load(Arena *arena, const World *world, TaskData data, Error *error);
const char *task_data_version(Arena *arena, TaskData data);

/* Puts `version`, unless it is NULL, into the command's details, and so into the audit trail. */
void data_version_demand(Arena *arena, Command *command, const char *version);
/* Before the engine decides. Fails with `data_changed`, and asks the database only then. */
bool data_version_check(Operation *operation, Error *error);
