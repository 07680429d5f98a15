/* yudao (ruoyi-vue-pro) keeps a step's settings as numbered codes in vendor elements. */
#pragma once

#include "validator/import/translation.h"

/* From a child element or, as some files repeat them, from an attribute. Removes both. */
const char *yudao_take(Translation *translation, xmlNode *element, const char *name);

typedef enum Match {
    MATCH_NO_STRATEGY,
    MATCH_EXACT,
    MATCH_NEVER_EMPTY, /* yudao insists on somebody, where the rule here may find nobody */
    MATCH_NONE,        /* the task is left to the admins */
} Match;

/* `replaces_initiator`: the initiator's tasks go to the head of their department. */
Match yudao_translate_approvers(Translation *translation, xmlNode *task, bool replaces_initiator);
void yudao_translate_call(Translation *translation, xmlNode *call);
/* For a step that sends copies. False, with nothing written, where no rule here names them. */
bool yudao_put_readers(Translation *translation, xmlNode *task, const char *code,
                       const char *parameter);
