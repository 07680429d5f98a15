/* A process's requests as a table, for its owners and readers and for those who see everything. */
#pragma once

#include "backend/platform/server/work.h"
#include "backend/platform/support/stream.h"

#define RECORDS_QUERY_MEMBERS                                                                      \
    "where?: string(4096), q?, status?: Status, isRecalled?: boolean, department?, from?: time, to?: time"
#define RECORDS_ORDER_MEMBERS "sort?, order?: 'asc'|'desc'"
#define XLSX_CONTENT_TYPE "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

/* The processes whose records the caller may read. */
Json *records_list_processes(Work *work, const Json *input, Error *error);
Json *records_describe(Work *work, const Json *input, Error *error);
Json *records_list(Work *work, const Json *input, Error *error);
Json *records_total(Work *work, const Json *input, Error *error);
/* Returns the file's name. */
const char *records_export(Work *work, const Json *input, Stream *file, Error *error);

/* The caller's own. */
Json *saved_views_list(Work *work, const Json *input, Error *error);
bool saved_view_save(Work *work, const Json *input, Error *error);
bool saved_view_delete(Work *work, const Json *input, Error *error);
