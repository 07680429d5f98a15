/** What the API says of requests and tasks. docs/api-requests.md describes each field. */
import type { JsonValue, Variables } from './json';
import type { FormComponent, FormSchema } from './form';

export interface Process {
  id: string;
  key: string;
  name: string | null;
  description: string | null;
  category: string | null;
}

interface DecisionOption {
  name: string | null;
  value: JsonValue;
}

/** What a person sees and may set at one step. */
export interface Step {
  activityId: string;
  form: FormSchema | null;
  /** Null for any variable. */
  writes: string[] | null;
  /** With no form: the variables that the model reads. */
  fields: { name: string; type?: string | null }[];
  /** With a form: the variables that the model reads. */
  reads?: string[];
  /** Read-only columns that another step fills in, such as "lines.approved". */
  othersColumns?: string[];
  decision: { variable: string; options: DecisionOption[] } | null;
}

export interface Task {
  id: string;
  instanceId: string;
  activityId: string;
  name: string | null;
  description?: string | null;
  assignee: string | null;
  owner?: string | null;
  /** It waits for signers who were added before it. */
  paused?: boolean;
  askedAgainFor?: string;
  candidateUsers: string[];
  candidateGroups: string[];
  roundNo: number;
  createdAt: string;
  dueAt: string | null;
  decision?: string | null;
  closedBy?: string | null;
  endedAt?: string | null;
  endReason?: string | null;
}

/** What a list says of the request behind a row. */
export interface Headline {
  processName: string | null;
  businessKey: string | null;
  initiator: string | null;
  summary?: { label: string; value: JsonValue; appearance?: FormComponent['appearance'] }[] | null;
  urgedAt?: string | null;
}

export interface TaskRow extends Task, Headline {
  processKey: string;
  instanceName: string | null;
  instanceStatus: string;
  dataVersion?: string;
  /** It is the initiator's own step, and no approval. */
  isSubmission?: boolean;
  /** Of a decided task, whose summary is as it was then. */
  changedLabels?: string[];
  attachedSince?: number;
  takenBack?: boolean;
}

export interface VariableChange {
  name: string;
  from?: JsonValue;
  to?: JsonValue;
}

/** A step whose approvers the initiator picks. */
export interface ApproverChoice {
  activityId: string;
  name: string | null;
  multiple: boolean;
  people: string[];
}

/** User ids, by activity id. */
export type Approvers = Record<string, string[]>;

export interface TaskDetail extends Task {
  choices: ApproverChoice[];
  step: Step;
  actions: string[];
  removableSigners?: string[] | null;
  changes: VariableChange[];
  /** What its step shows: now or, once it is closed, at that time. */
  variables?: Variables;
  attachmentCount: number;
  dataVersion?: string;
  laterChanges?: VariableChange[];
}

export interface Execution {
  id: string;
  parentId: string | null;
  activityId: string | null;
  active: boolean;
}

export interface InstanceRow extends Headline {
  id: string;
  key: string;
  version: number;
  name: string | null;
  status: string;
  startedAt: string;
  endedAt: string | null;
  /** The names of its open steps. */
  current?: string[];
}

export interface Instance extends InstanceRow {
  definitionId: string;
  variables: Variables;
  tasks: Task[];
  executions: Execution[];
  timers: { activityId: string; dueAt: string }[];
  endActivityId: string | null;
}

/** What the reader in particular sees of an instance, and may do to it. */
export interface InstancePage {
  step: Step;
  actions: string[];
  takeBack: string[];
  returned: {
    action: string;
    by: string | null;
    at: string;
    comment: string | null;
    name: string | null;
    against?: VoteAgainst[];
  } | null;
}

export interface VoteAgainst {
  user: string | null;
  comment: string | null;
}

export interface Opinion {
  taskId: string;
  user: string | null;
  decision: string;
  comment: string | null;
  at: string;
  endReason?: string | null;
  endedIn?: number | null;
  changedSince?: string[] | null;
  approvedValues?: Variables;
  attachedSince?: number;
}

/** An added signer replaces nobody, and a removed one is replaced by nobody. */
export interface Replacement {
  user: string | null;
  by: string | null;
  why: string;
}

export interface Round {
  activityId: string;
  name: string | null;
  roundNo: number;
  participantSnapshot: string[];
  added: string[];
  removed: string[];
  replacements: Replacement[];
  basis?: string | null;
  sourceTaskId: string | null;
  decision: string | null;
  opinions: Opinion[];
  cancelled: Opinion[];
  openedIn: number;
  startedAt: string;
}

export interface Attachment {
  id: string;
  name: string;
  size: number;
  by: string | null;
  at: string;
}

export interface Operation {
  seq: number;
  at: string;
  actor: string | null;
  via: string | null;
  action: string;
  taskId: string | null;
  comment: string | null;
  variableChanges: VariableChange[] | null;
  events: {
    type: string;
    activityId: string | null;
    taskId: string | null;
    reason: string | null;
  }[];
  details?: {
    /** Activity ids: of a reject, and of a move. */
    source?: string;
    targets?: string[];
    from?: string[];
    to?: string[];
    people?: string[];
    /** Of a file. */
    id?: string;
    name?: string;
    failedVote?: { activityId: string; name: string | null; against: VoteAgainst[] };
    fromVersion?: number;
    toVersion?: number;
    /** What came from outside. */
    message?: string;
    signal?: string;
    topic?: string;
    endpoint?: string;
    correlationId?: string;
    /** Of a start that took the request over from Flowable, and of a comment written there. */
    adoptedFrom?: { url: string; id: string };
    writtenAt?: string;
    author?: string | null;
    taskId?: string;
  } | null;
}

export interface Activity {
  id: string;
  name: string | null;
  type: string;
  /** The initiator's own task, which is no approval. */
  byInitiator?: boolean;
}

export interface Target {
  id: string;
  activityId: string;
  name: string | null;
  kinds: string[];
  participants: string[];
  participantPolicy: string;
  finishedAt: string;
  effect: {
    cancels: Task[];
    redoes: string[];
    keeps: string[];
    repeats: string[];
    names: Record<string, string>;
  };
}

export interface RejectTargets {
  mode: 'return' | 'vote' | 'withdraw';
  items: Target[];
  reason?: string | null;
  resume: 'replay' | 'carry' | 'choose';
}

export interface Prediction {
  items: RouteStep[];
  complete: boolean;
  stoppedBy?: string | null;
}

export interface Progress {
  /** Activity ids. */
  passed: string[];
  ahead: Prediction | null;
}

/** One step of the route that a request is expected to take. */
export interface RouteStep {
  activityId: string;
  name: string | null;
  people: string[];
  groups?: string[];
  replacements: Replacement[];
  outcome: 'asked' | 'carried' | 'skipped';
  reason?: string | null;
  changed?: string[] | null;
}

/** Those of the server's permissions by which the pages decide what to show. */
export type Permission =
  | 'audit'
  | 'design'
  | 'eraseHistory'
  | 'manageIntegration'
  | 'managePeople'
  | 'manageTokens'
  | 'mendJobs'
  | 'mendRequests'
  | 'operate'
  | 'oversee'
  | 'sendMessages';

export type Severity = 'error' | 'warning' | 'info';

/** One that a model spells out, and that the server does not have. */
export interface UnknownName {
  kind: 'user' | 'group' | 'department' | 'endpoint';
  id: string;
  hasLeft: boolean;
}

export interface Finding {
  code: string;
  severity: Severity;
  elementId: string | null;
  elementName: string | null;
  message: string;
  hint: string | null;
  params?: Record<string, unknown>;
  terms?: {
    kind: 'setting' | 'element' | 'shape';
    text: string;
    name: string;
    value?: string | null;
  }[];
  trace?: string[];
  fix?: { title: string; attribute: string; value: string };
  name?: UnknownName;
  import?: 'translated' | 'assumed' | 'needsPerson';
}
