/* yudao (ruoyi-vue-pro) keeps a step's settings as numbered codes in vendor elements. */
#pragma once

#include "validator/import/translation.h"

/* From a child element or, as some files repeat them, from an attribute. Removes both. */
const char *yudao_take(Translation *translation, xmlNode *element, const char *name);
/* Returns whether the task had a candidateStrategy. */
bool yudao_translate_approvers(Translation *translation, xmlNode *task);
