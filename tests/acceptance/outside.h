/* What the outside world does to a story's request: workers and messages. */
#pragma once

#include "tests/acceptance/story.h"

/* The id of a job that the request waits for; the test fails if there is none. */
const char *worker_acquires(Story *story);
Response worker_completes(Story *story, const char *job_id);
/* The message's status. It is found by the variable `order`, which must be "o1". */
const char *message_arrives(Story *story, const char *name, const char *message_id);
