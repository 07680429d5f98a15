/* Pages of a list whose cursor is an id. */
#pragma once

#include "backend/http/request.h"

/* As request_page, but it also refuses an `after` that is no id. */
bool request_id_page(const Request *request, Page *page, Error *error);
/* For a list with the newest first: every id on the page is below this one. */
int64_t id_page_ceiling(const Page *page);
