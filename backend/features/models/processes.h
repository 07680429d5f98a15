/* Published processes, as those who start requests see them. */
#pragma once

#include "backend/platform/server/content.h"

Json *processes_list(Work *work, const Json *input, Error *error);
Json *processes_fetch_start_form(Work *work, const Json *input, Error *error);
Json *processes_predict(Work *work, const Json *input, Error *error);
Json *processes_compute(Work *work, const Json *input, Error *error);
Json *forms_compute(Work *work, const Json *input, Error *error);
/* The version whose file `xml` gets, if the caller may start it or takes part in it. */
const Definition *processes_read_diagram(Work *work, const char *id, Stream *xml, Error *error);
