/* What the parts of the reader share.
 *
 * Every attribute and extension element that is taken is marked as read. What is left over at the
 * end of an element is reported, so nothing is ignored in silence. */
#pragma once

#include "engine/definition/model/model.h"
#include "engine/definition/model/words.h"
#include "engine/definition/model/xml.h"

typedef struct Reader {
    Arena *arena;   /* the model's */
    Arena *scratch; /* ends with the reading */
    Error *error;
    Model *model;
    GHashTable *read_items;   /* xmlAttr and xmlNode */
    GHashTable *declarations; /* Declaration, by its id */
    GHashTable *associations; /* a List of target ids, by source id; NULL until it is needed */
    size_t element_count;

    Process *process;
    GHashTable *forms_by_id;
    RejectSettings defaults; /* from the process element */
    List tasks_with_default_kinds;
    List compensation_throws; /* of xmlNode */
    bool has_fatal_fault;     /* in this process */
    /* What a fault is about. */
    const char *subject_id;
    const char *subject_label;
} Reader;

/* A message, signal, error or escalation at the top of the file. */
typedef struct Declaration {
    const char *name;
    const char *correlation_variable;
    bool is_local;
} Declaration;

typedef struct FaultType {
    const char *code;
    bool is_fatal;
    Text message; /* {subject} is the element's label */
    Text hint;
} FaultType;

/* faults.c */
void reader_fault(Reader *reader, const xmlNode *where, const FaultType *type,
                  const char *const *params);
void reader_unsupported(Reader *reader, const xmlNode *where, const char *feature);
void reader_ignored(Reader *reader, const xmlNode *where, const char *feature);
void reader_missing(Reader *reader, const xmlNode *where, const char *part);
void reader_invalid(Reader *reader, const xmlAttr *attribute, const char *allowed);
/* The attributes and extension elements of `element`, which may be NULL, that nothing has read. */
void reader_report_unread(Reader *reader, const xmlNode *element);

/* attributes.c. An empty attribute counts as absent, and `element` may be NULL. */
void reader_mark_read(Reader *reader, const void *item);
const char *read_text(Reader *reader, const xmlNode *element, Vocabulary vocabulary,
                      const char *name);
/* An id in this file, less the prefix that a QName may have. */
const char *read_reference(Reader *reader, const xmlNode *element, const char *name);
/* JUEL or, in a process with bf:feel, FEEL if it begins with `=`. */
const Expression *reader_parse(Reader *reader, const char *source);
const Expression *read_expression(Reader *reader, const xmlNode *element, Vocabulary vocabulary,
                                  const char *name);
const Expression *read_child_expression(Reader *reader, const xmlNode *parent, const char *name);
/* A condition may also be FEEL. Elsewhere, text that begins with `=` is only text. */
const Expression *read_condition(Reader *reader, const xmlNode *element, Vocabulary vocabulary,
                                 const char *name);
const Expression *read_child_condition(Reader *reader, const xmlNode *parent, const char *name);
bool read_flag(Reader *reader, const xmlNode *element, Vocabulary vocabulary, const char *name,
               bool when_absent);
/* These are for bf: attributes. */
int read_choice(Reader *reader, const xmlNode *element, const char *name, const char *const *words,
                int when_absent);
unsigned read_set(Reader *reader, const xmlNode *element, const char *name,
                  const char *const *words, unsigned when_absent);
int read_count(Reader *reader, const xmlNode *element, const char *name, int most, int when_absent);
List read_list(Reader *reader, const xmlNode *element, const char *name);
NameList read_name_list(Reader *reader, const xmlNode *element, const char *name);
/* The children of its extensionElements with that name, marked as read. */
List read_extensions(Reader *reader, const xmlNode *element, Vocabulary vocabulary,
                     const char *name);
List read_listeners(Reader *reader, const xmlNode *element);

/* read_scope.c */
void reader_turn_to(Reader *reader, const char *id, const char *name);
/* False, with a fault, when the process already has a node or a flow with that id. */
bool reader_claim_id(Reader *reader, const xmlNode *element, const char *id);
/* These, and read_connections, fail past a limit. */
bool reader_count_element(Reader *reader, const xmlNode *element);
bool read_scope(Reader *reader, const xmlNode *element, Scope *scope, int depth);
/* read_connections.c. `node_elements` has the element of each of the scope's nodes. */
bool read_connections(Reader *reader, const xmlNode *element, Scope *scope, List node_elements);
/* read_compensation.c. The second comes after a scope's nodes, the third after all scopes. */
bool is_compensation_boundary(const xmlNode *element);
void read_handlers(Reader *reader, const xmlNode *element, const Scope *scope);
void read_compensated_steps(Reader *reader);
/* read_event.c */
void read_declaration(Reader *reader, const xmlNode *element);
void read_event(Reader *reader, const xmlNode *element, Node *event);
void read_task_message(Reader *reader, const xmlNode *element, Node *task);
void read_failure_mappings(Reader *reader, const xmlNode *element, Node *step);
/* read_activity.c */
void read_activity(Reader *reader, const xmlNode *element, Node *activity);
void read_service(Reader *reader, const xmlNode *element, Node *node);
/* read_repeats.c */
const Loop *read_loop(Reader *reader, const xmlNode *activity);
void read_gatherings(Reader *reader, const xmlNode *element, MultiInstance *group);
void read_step_variables(Reader *reader, const xmlNode *element, Node *node);
/* read_user_task.c */
void read_process_defaults(Reader *reader, const xmlNode *element);
void read_start_step(Reader *reader, const xmlNode *element, Node *start);
void read_copy_step(Reader *reader, const xmlNode *element, Node *step);
void read_user_task(Reader *reader, const xmlNode *element, Node *task);
/* Once the whole process is read, because its start event may come last. */
void find_initiator_tasks(Reader *reader);
/* read_decisions.c. The first fails for want of memory. The second says whether it names one. */
bool read_decisions(Reader *reader, const xmlNode *element);
bool read_decision_use(Reader *reader, const xmlNode *element, Node *task);
/* read_controls.c: after the record. */
void read_controls(Reader *reader, List elements);
/* read_data.c */
void read_forms(Reader *reader, const xmlNode *element);
/* After the nodes. Submitting does a first task with bf:passFirstTime, so its form and rules are
 * the start's too. */
void read_record(Reader *reader);
void read_data_object(Reader *reader, const xmlNode *element, Scope *scope);
