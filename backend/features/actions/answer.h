/* What a command's route answers. Both are an Operation's `answer`. */
#pragma once

#include "backend/store/store.h"

/* The Instance that the task or the path belongs to. */
bool answer_with_instance(Transaction *transaction, Operation *operation, Error *error);
/* {id, status, tasks: those that the command opened}, which costs the same at any size. */
bool answer_briefly(Transaction *transaction, Operation *operation, Error *error);
