/* What compute.c shares with the rest of this folder. */
#pragma once

#include "engine/definition/form/sheet.h"

/* Of Line: those of a list, within every line of the lists around it. */
List sheet_all_lines(Sheet *sheet, const FormField *list);
/* Whether conditions hide it. It is shown while any of the components that set it is. */
bool sheet_hides(Sheet *sheet, const RecordField *field, const Line *line);
