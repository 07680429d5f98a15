#pragma once

#include "backend/features/requests/access.h"

/* The reader of GET /tasks/{id}: the task with its step, the caller's actions, and what has changed
 * since they last decided on the request. */
bool task_page_reply(const Reading *reading, Error *error);
