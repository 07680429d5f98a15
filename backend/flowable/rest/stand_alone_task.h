/* In Flowable a task may belong to no process. Here it is the one step of a process that is
 * published when first needed, so it has an inbox entry and an audit trail like any other. */
#pragma once

#include "backend/flowable/rest/operation.h"

bool stand_alone_task_open(Request *request, const char *name, RecordId *task, Error *error);
