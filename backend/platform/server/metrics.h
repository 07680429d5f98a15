/* Prometheus's text format. */
#pragma once

#include <glib.h>

/* `name` is given in full. */
void metrics_add_gauge(GString *metrics, const char *name, const char *help, double value);
/* Memory and CPU time, under the names that Prometheus's own clients give them. */
void metrics_add_process(GString *metrics);
