#include "backend/http/id_page.h"

#include "backend/platform/support/ids.h"

bool request_id_page(const Request *request, Page *page, Error *error) {
    return request_page(request, page, error) &&
           (!page->after || id_parse(page->after) || page_refuse_cursor(error));
}

int64_t id_page_ceiling(const Page *page) {
    return page->after ? id_parse(page->after) : INT64_MAX;
}
