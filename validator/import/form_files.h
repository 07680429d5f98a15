/* Other engines keep their forms beside their processes, and Backflow inside them. A form's file is
 * first put into the process as it is, and the import then translates it with the rest. */
#pragma once

#include <libxml/tree.h>

#include "validator/validator.h"

bool file_name_is_of_form(const char *name);
/* The model, with each of `files`, which are Sources, put into the processes whose steps name that
 * form. It is returned as it is if none does. */
Source import_add_forms(Arena *arena, Source model, List files);
/* A form of form-create has no key, and serves every step. */
void import_add_shared_form(Arena *arena, xmlDoc *document, const Json *form);
bool import_carries_forms(const xmlDoc *document);
