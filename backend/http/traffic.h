/* Counts the requests that this process has answered. */
#pragma once

#include "engine/base/base.h"

void traffic_count(int status, int64_t duration_us);
/* In Prometheus's text format. */
void traffic_report(GString *metrics);
