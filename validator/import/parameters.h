/* A step's inputs and outputs, as the import writes them. */
#pragma once

#include "validator/import/translation.h"

void report_parameters(Translation *translation, const xmlNode *step);
/* The multi-instance `loop` is to collect each instance's `value` in the list `target`. */
void put_gathering(xmlNode *loop, const char *target, const char *value);
