/* The words that stand for the values of settings.h in a model. Each list ends in NULL, and is in
 * the order of its enum or of its bits. An empty word is a value that cannot be written. */
#pragma once

extern const char *const BOOLEAN_WORDS[];
extern const char *const REJECT_KIND_WORDS[];
extern const char *const FORK_SCOPE_WORDS[];
extern const char *const SUB_PROCESS_SCOPE_WORDS[];
extern const char *const PARTICIPANT_WORDS[];
extern const char *const RESUME_WORDS[];
extern const char *const ON_REJECT_WORDS[];
extern const char *const ON_FAIL_WORDS[];
extern const char *const APPROVER_WORDS[];
extern const char *const ON_NOBODY_WORDS[];
extern const char *const ON_SELF_WORDS[];
extern const char *const ON_DUPLICATE_WORDS[];
extern const char *const ON_REPEAT_WORDS[];
extern const char *const ON_TIME_LIMIT_WORDS[];
extern const char *const ACTION_WORDS[];
extern const char *const OUTCOME_WORDS[];
extern const char *const LISTENER_EVENT_WORDS[];
