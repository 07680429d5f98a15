/* Published definitions, parsed once and shared by all threads. */
#pragma once

#include "backend/platform/server/work.h"
#include "engine/api/engine.h"

/* In characters. It leaves room in a definition's id, "key:version:deployment id". */
#define PROCESS_KEY_MAX 200

/* The built-in process whose instances are the stand-alone tasks. The schema knows this key too. */
#define STAND_ALONE_KEY "backflow-task"
/* The built-in processes by which a completed request is voided. */
#define VOIDING_KEY "backflow-void"
#define CHINESE_VOIDING_KEY "backflow-void-zh"

/* 404, with the parameter `key`. */
extern const ErrorType DEFINITION_NOT_FOUND;
/* 409, with the parameter `name`. */
extern const ErrorType DEFINITION_SUSPENDED;

struct Filing;

/* What it gives stays valid as long as `arena`. It costs no query once a definition is cached. */
Catalog catalog_open(Server *server, Arena *arena, const char *tenant);

/* Fails for a built-in process (422 `process_key_reserved`). */
bool catalog_check_key(const char *key, Error *error);

/* Fails as that does, if the process is suspended (409 `definition_suspended`), or if the model
 * names who may start it and the caller is not among them (403 `start_not_allowed`). Admins,
 * services and the server itself are always among them. */
bool catalog_check_start(Server *server, Arena *arena, const Caller *caller,
                         const Definition *definition, Error *error);
/* The same for a request in somebody's name, or for a department. `filing` has those that are asked
 * for, and gets the first that fits. Also fails with 403 `filing_not_allowed` or 422
 * `department_not_theirs`. */
bool catalog_check_filing(Server *server, Arena *arena, const Caller *caller,
                          const Definition *definition, struct Filing *filing, Error *error);
/* Gives each Filing that would pass, and fails in the same way if there is none. */
bool catalog_list_filings(Server *server, Arena *arena, const Caller *caller,
                          const Definition *definition, List *filings, Error *error);
