/* The BPMN files that a command line names, one by one or by their folders. */
#pragma once

#include "validator/validator.h"

/* Appends the path itself or, for a folder, each *.bpmn, *.bpmn2 and *.bpmn20.xml under it, by
 * name. Hidden folders and links to folders are left out. */
bool model_files_find(Arena *arena, const char *path, List *paths, Error *error);
/* Reads no more than it takes to know that a file is past the limit. */
bool model_file_read(Arena *arena, const char *path, Source *source, Error *error);
/* All or nothing. The file keeps its permissions, and a link to it stays a link. */
bool model_file_replace(const char *path, Source source, Error *error);
/* Of Source: the wanted files in the same folder that can be read. */
List model_file_neighbours(Arena *arena, const char *path, bool (*is_wanted)(const char *name));
