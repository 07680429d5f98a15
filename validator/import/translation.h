/* What the parts of the import share: one executable process of a document, and ways to edit it.
 *
 * A part takes what it understands out of the document, and puts Backflow's own settings in its
 * place. Whatever is left over, the model's reader reports, so nothing is dropped in silence. */
#pragma once

#include "engine/definition/model/reader.h"
#include "engine/definition/model/xml.h"
#include "validator/findings.h"

/* The hint of a finding that only says what was translated. */
#define NOTHING_TO_DO                                                                              \
    { "Nothing needs to be done.", "无需处理。" }

typedef struct Translation {
    Arena *arena;
    Arena *document_arena; /* owns the document, and what is taken out of it */
    Findings findings;
    xmlNode *process;
    bool has_own_settings; /* the file came with some of Backflow's, so it expects its defaults */
    bool is_published;     /* its steps and topics must stay as they were */
    bool is_yudao;         /* a step has that host's settings, so its variables are expected */
    bool is_ruoyi;
    bool skips_steps; /* it has been given the variable that turns skipping on */
    List elements;    /* its nodes and flows, at any depth */
    GHashTable *elements_by_id;
    List listener_variables; /* names that listeners set */
    List steps_with_forms;   /* elements whose form the import made */
    List applicant_steps;    /* tasks that RuoYi marks as the initiator's */
    List user_type_steps;    /* those from RuoYi-flowable, which completes any first task unasked */
} Translation;

/* With the elements of `process` collected. */
Translation *translation_begin(Arena *arena, Arena *document_arena, xmlNode *process);

/* `params` are PARAMS, or NULL. */
Finding *translation_report(Translation *translation, const FindingType *type,
                            const xmlNode *element, const char *const *params);

bool element_is(const xmlNode *element, const char *name);
/* A start event of the process itself, and not of a sub-process. */
bool starts_process(const Translation *translation, const xmlNode *element);
bool can_have_form(const xmlNode *element);
/* Its extensionElements, and the first of a vendor's elements there with that name. May be NULL. */
xmlNode *extensions_of(const xmlNode *element);
xmlNode *extension_of(const xmlNode *element, const char *name);
/* `wanted`, with a number after it if an element has that id. */
const char *free_id(Translation *translation, const char *wanted);
/* Its name holds one of the words, which end in NULL. */
bool is_named_like(Translation *translation, const xmlNode *element, const char *const *words);
/* Trimmed; NULL when absent or empty. */
const char *get_plain(Translation *translation, const xmlNode *element, const char *name);
const char *get_vendor(Translation *translation, const xmlNode *element, const char *name);
const char *get_setting(Translation *translation, const xmlNode *element, const char *name);
/* With or without a vendor's prefix. */
const char *get_either(Translation *translation, const xmlNode *element, const char *name);

/* These remove what they return. A taken element can still be read. */
const char *take_vendor(Translation *translation, xmlNode *element, const char *name);
const char *take_setting(Translation *translation, xmlNode *element, const char *name);
List take_extensions(Translation *translation, xmlNode *element, const char *name);
const xmlNode *take_extension(Translation *translation, xmlNode *element, const char *name);
void take_element(Translation *translation, const xmlNode *element);
/* The assignee and the candidates, which an approver rule replaces. */
void take_named_people(Translation *translation, xmlNode *task);

/* Sets a `bf:` attribute, unless `value` is NULL or the file already has one. */
void put_setting(xmlNode *element, const char *name, const char *value);
void replace_setting(xmlNode *element, const char *name, const char *value);
/* bf:attempts, unless `count` is 0. */
void put_attempts(Translation *translation, xmlNode *element, guint64 count);
/* Moves an element into Flowable's namespace. */
void make_vendors(xmlNode *element);
void put_vendor(xmlNode *element, const char *name, const char *value);
/* A new `bf:` element in its extensionElements. */
xmlNode *put_extension(xmlNode *element, const char *name, const char *text);
xmlNode *put_vendor_extension(xmlNode *element, const char *name, const char *text);
/* A new flowable:in or flowable:out. `expression` may be NULL. */
xmlNode *put_mapping(xmlNode *element, const char *direction, const char *expression,
                     const char *target);
/* A new bf:input or bf:output. `value` may be NULL. */
void put_parameter(xmlNode *step, const char *direction, const char *name, const char *value);
/* `holder` is an attribute, or an element that holds only text. */
void put_content(xmlNode *holder, const char *text);
/* Declares it on the root, with a prefix like that one, unless `element` has it. */
xmlNs *namespace_for(xmlNode *element, const char *uri, const char *prefix);
/* Makes the process begin with a variable that is true. */
void put_true_variable(Translation *translation, const char *name);
void put_plain(xmlNode *element, const char *name, const char *value);

bool names_people(Translation *translation, const xmlNode *task);
/* For a task whose people cannot be told. */
void leave_to_admins(Translation *translation, xmlNode *task);

/* For a task that has been given bf:onSelf="ask". */
Finding *report_self_approval(Translation *translation, const xmlNode *task);

xmlNode *multi_instance_of(const xmlNode *activity);
bool asks_in_turn(Translation *translation, const xmlNode *task);
/* The attributes that name Java code. It ends in NULL. */
extern const char *const JAVA_ATTRIBUTES[];
/* An expression such as ${true}, which runs no code and so names no topic. */
bool is_placeholder(const Translation *translation, const char *code);
/* LeaveListener for com.example.LeaveListener; mail.send for ${mail.send(to)}. May be NULL. */
const char *topic_for_code(Arena *arena, const char *code);

/* Before the parts, which make a job of what it leaves. */
void translate_decision_tasks(Translation *translation);
void translate_zeebe_process(Translation *translation);
/* Returns the id of the form that is for all steps, or NULL. */
const char *translate_form_files(Translation *translation);

/* The parts, for each node or flow in turn. */
void translate_events(Translation *translation, xmlNode *element);
void translate_repeats(Translation *translation, xmlNode *element);
void translate_parameters(Translation *translation, xmlNode *step);
void translate_zeebe(Translation *translation, xmlNode *element);
void translate_ruoyi(Translation *translation, xmlNode *task);
void translate_rule_text(Translation *translation, xmlNode *task);
void translate_yudao_task(Translation *translation, xmlNode *task);
void translate_yudao_steps(Translation *translation, xmlNode *element);
void translate_event_registry(Translation *translation, xmlNode *element);
void translate_java_task(Translation *translation, xmlNode *element);
void translate_listeners(Translation *translation, xmlNode *element);
void translate_form_properties(Translation *translation, xmlNode *step);

/* After those, since it depends on what became of its task. */
void translate_yudao_timer(Translation *translation, xmlNode *element);

/* And those for the whole process, afterwards. */
void translate_thrown_jobs(Translation *translation);
void translate_yudao_settings(Translation *translation);
void share_form(Translation *translation, const char *id);
void assume_first_tasks(Translation *translation);
void assume_defaults(Translation *translation);
void translate_expressions(Translation *translation);
/* `process` is what the reader makes of the document so far. */
void report_outside_names(Translation *translation, const Process *process);
void keep_decisions(Translation *translation, const Process *process);
void allow_undeclared_variables(Translation *translation, const Process *process);
/* See call_replacements.h. Returns whether it replaced any. */
bool replace_java_calls(Translation *translation, const Process *process, const Json *replacements);

enum {
    WORKER_STEPS_MAX = 100 /* in one process: each is a walk over its whole diagram */
};

/* A new service task. It takes over the flows that end at its neighbour or, if it comes after that,
 * those that begin there. */
typedef struct WorkerStep {
    xmlNode *neighbour;
    bool is_after;
    const char *topic;
    const char *variable; /* the one answer that it asks for; NULL takes any */
    const char *name;     /* may be NULL */
} WorkerStep;

xmlNode *add_worker_step(Translation *translation, const WorkerStep *step);
