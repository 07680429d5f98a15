/* What a designer can set on a step: the `bf:` attributes, and who approves.
 * In each enum the first value is what an absent attribute means. */
#pragma once

#include "engine/expression/expression.h"

#define BACKFLOW_NAMESPACE "urn:backflow:bpmn:1"

/* bf:rejectTo, as a set of bits. */
typedef enum RejectKind {
    REJECT_PREVIOUS = 1 << 0,
    REJECT_PREDECESSOR = 1 << 1,
    REJECT_INITIATOR = 1 << 2,
    REJECT_ANY = 1 << 3,
    REJECT_LISTED = 1 << 4,
} RejectKind;

/* bf:rejectScope. Where it is unset, a fork acts as `both` and a scope as `closed`. */
typedef enum RejectScope {
    REJECT_SCOPE_UNSET,
    REJECT_SCOPE_BRANCH,
    REJECT_SCOPE_WHOLE,
    REJECT_SCOPE_BOTH,
    REJECT_SCOPE_CLOSED,
    REJECT_SCOPE_OPEN,
} RejectScope;

typedef enum ParticipantPolicy {
    PARTICIPANTS_SNAPSHOT,
    PARTICIPANTS_RECOMPUTE,
    PARTICIPANTS_CHOOSE,
} ParticipantPolicy;

typedef enum ResumePolicy {
    RESUME_REPLAY,
    RESUME_CARRY,
    RESUME_CHOOSE,
} ResumePolicy;

/* bf:onReject. Where it is unset, a countersign acts as `group`. */
typedef enum SignerRejectPolicy {
    ON_REJECT_UNSET,
    ON_REJECT_GROUP,
    ON_REJECT_VOTE,
    ON_REJECT_WITHDRAW,
} SignerRejectPolicy;

typedef enum FailedVotePolicy {
    ON_FAIL_PREVIOUS,
    ON_FAIL_INITIATOR,
    ON_FAIL_REFUSE,
} FailedVotePolicy;

/* A list attribute whose absence differs from `none`. */
typedef struct NameList {
    bool is_set;
    List names;
} NameList;

/* With the process's defaults already applied. */
typedef struct RejectSettings {
    unsigned kinds;                   /* of RejectKind; 0 for `none` */
    List targets;                     /* bf:rejectTargets: activity ids, as written */
    bool is_rejectable;               /* bf:rejectable */
    ParticipantPolicy participants;   /* bf:participants */
    ResumePolicy resume;              /* bf:resume */
    NameList recheck;                 /* bf:recheck */
    SignerRejectPolicy on_reject;     /* bf:onReject */
    const Expression *pass_condition; /* bf:passCondition */
    FailedVotePolicy on_fail;         /* bf:onFail */
} RejectSettings;

/* bf:approvers. It takes the place of assignee and candidates, and of a countersign's collection.
 */
typedef enum ApproverRule {
    APPROVERS_UNSET,
    APPROVERS_PEOPLE,             /* people: the value lists user ids */
    APPROVERS_GROUP,              /* group: the members of the groups in the value */
    APPROVERS_INITIATOR,          /* initiator */
    APPROVERS_MANAGER,            /* manager: the initiator's, at the level */
    APPROVERS_MANAGER_CHAIN,      /* managerChain: each one up to the level */
    APPROVERS_DEPARTMENT_HEAD,    /* departmentHead: of the departments in the value, or else of the
                                     initiator's, where level 2 is the department above */
    APPROVERS_DEPARTMENT_MEMBERS, /* departmentMembers: of the departments in the value */
    APPROVERS_FIELD,              /* field: the people in the variable that the value names */
    APPROVERS_INITIATOR_CHOICE,   /* initiatorChoice: picked when the request is submitted */
    /* departmentHeadChain: the heads of those departments, or else of the initiator's, and of each
     * one above them up to the level */
    APPROVERS_DEPARTMENT_HEAD_CHAIN,
    /* post: its holders in the initiator's department, or in the nearest above that has any */
    APPROVERS_POST,
} ApproverRule;

enum {
    APPROVER_LEVEL_MAX = 50
};

/* bf:onNobody: what a step does when it finds nobody to ask. */
typedef enum NobodyPolicy {
    ON_NOBODY_UNSET,  /* a plain task waits for an admin; a countersign is an error */
    ON_NOBODY_ADMIN,  /* admin: one task, in the admins' list of stuck tasks */
    ON_NOBODY_PASS,   /* pass */
    ON_NOBODY_REFUSE, /* refuse: the request ends */
    ON_NOBODY_PEOPLE, /* people: those in bf:fallback */
    /* passEmpty: passes where a countersign's collection or count is empty, and is else `admin` */
    ON_NOBODY_PASS_EMPTY,
} NobodyPolicy;

/* bf:onSelf: the approver is the initiator. */
typedef enum SelfPolicy {
    ON_SELF_LEAVE_OUT,       /* leaveOut: the others are asked or, with no others, their manager */
    ON_SELF_ASK,             /* ask: they may approve their own request */
    ON_SELF_PASS,            /* pass: the others are asked or, with no others, the step passes */
    ON_SELF_MANAGER,         /* manager: their manager takes their place, also beside others */
    ON_SELF_DEPARTMENT_HEAD, /* departmentHead: the same, with the nearest head above them */
} SelfPolicy;

/* bf:onRepeat: the approver has approved an earlier step, with no reject since. */
typedef enum RepeatPolicy {
    ON_REPEAT_ASK,
    ON_REPEAT_PASS,
} RepeatPolicy;

/* bf:onDuplicate: a countersign would ask one person twice. */
typedef enum DuplicatePolicy {
    ON_DUPLICATE_MERGE,
    ON_DUPLICATE_KEEP,
} DuplicatePolicy;

typedef struct Assignment {
    const Expression *assignee;         /* or humanPerformer */
    const Expression *candidate_users;  /* or potentialOwner */
    const Expression *candidate_groups; /* or potentialOwner */
    ApproverRule rule;
    const Expression *rule_value; /* bf:approverValue */
    int rule_level;               /* bf:approverLevel; 1 when absent */
    NobodyPolicy on_nobody;
    List fallback; /* bf:fallback: user ids */
    SelfPolicy on_self;
    RepeatPolicy on_repeat;
    DuplicatePolicy on_duplicate;
    /* The assignee is the start event's initiator variable, or the rule is `initiator`. */
    bool is_initiator;
} Assignment;

/* bf:onTimeLimit */
typedef enum TimeLimitAction {
    TIME_LIMIT_REMIND,
    TIME_LIMIT_ESCALATE,
    TIME_LIMIT_APPROVE,
    TIME_LIMIT_REJECT,
} TimeLimitAction;

/* bf:disable, as a set of bits: refuse cancel recall takeBack transfer delegate addSigner
 * removeSigner copy urge comment attach batch. */
typedef enum StepAction {
    ACTION_REFUSE = 1 << 0,
    ACTION_CANCEL = 1 << 1,
    ACTION_RECALL = 1 << 2,
    ACTION_TAKE_BACK = 1 << 3,
    ACTION_TRANSFER = 1 << 4,
    ACTION_DELEGATE = 1 << 5,
    ACTION_ADD_SIGNER = 1 << 6,
    ACTION_REMOVE_SIGNER = 1 << 7,
    ACTION_COPY = 1 << 8,
    ACTION_URGE = 1 << 9,
    ACTION_COMMENT = 1 << 10,
    ACTION_ATTACH = 1 << 11,
    ACTION_BATCH = 1 << 12,
} StepAction;

/* What a person sees and may set at a user task or a start event. */
typedef struct FieldAccess {
    const struct Form *form; /* bf:form: the id of one of the process's forms */
    NameList writes;         /* bf:writes */
    List readonly;           /* bf:readonly */
    List hidden;             /* bf:hidden. All three name variables, or their columns */
    const char *decides;     /* bf:decides: what its buttons set, whatever its form has */
    const char *form_key;    /* another engine's formKey, kept for its clients */
} FieldAccess;

/* The word in a model for one bit or value: "previous", "takeBack", "snapshot". */
const char *reject_kind_name(RejectKind kind);
const char *step_action_name(StepAction action);
const char *participant_policy_name(ParticipantPolicy policy);
const char *resume_policy_name(ResumePolicy policy);
