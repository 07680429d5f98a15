/* The handler of every route that imports a spreadsheet. */
#pragma once

#include "backend/http/route.h"
#include "backend/platform/sheet/import.h"

typedef struct SheetRoute {
    Importer *run;
} SheetRoute;

bool take_sheet(Request *request, Error *error);

/* The members of such a row. */
#define TAKES_SHEET(importer)                                                                      \
    .handle = take_sheet, .subject = &(const SheetRoute){importer}, .body = "file(text/csv)",      \
    .body_bytes_max = SHEET_BYTES_MAX
