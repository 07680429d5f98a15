/* A client decides how long its file takes, and holds a thread meanwhile. So large files may hold
 * only half of the threads, and those of one user only a quarter. */
#pragma once

#include "backend/http/request.h"

/* Takes a place until the request ends, unless the file is small or it has one already. */
bool transfer_admit(Request *request, size_t byte_count, Error *error);
