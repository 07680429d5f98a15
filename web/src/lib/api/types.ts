/** The API's types, which `scripts/check-web` generates from the server's OpenAPI document. */
import type { Finding, paths, PredictedRoute, TaskRow } from '../../../.cache/api';

export type * from '../../../.cache/api';

type Routes = {
  [Path in keyof paths as Path extends `/api/v1${infer Rest}` ? Rest : never]: paths[Path];
};
type Success<Operation> = Operation extends { responses: infer All }
  ? All[keyof All & number]
  : never;

/** For a reply whose shape has no name: Reply<'/tasks/count'>. */
export type Reply<Route extends keyof Routes, Method extends 'get' | 'post' = 'get'> =
  Success<Routes[Route][Method]> extends { content: { 'application/json': infer Body } }
    ? Body
    : never;

/** An item of such a list. */
export type Item<Route extends keyof Routes, Method extends 'get' | 'post' = 'get'> =
  Reply<Route, Method> extends { items: (infer One)[] } ? One : never;

/** What a list says of the request behind a row. */
export type Headline = Pick<
  TaskRow,
  'processName' | 'businessKey' | 'initiator' | 'summary' | 'urgedAt'
>;
export type RouteStep = PredictedRoute['items'][number];
export type Severity = Finding['severity'];
export type UnknownName = NonNullable<Finding['name']>;

/** User ids, by activity id. */
export type Approvers = Record<string, string[]>;

/** Those of the server's permissions by which the pages decide what to show. */
export type Permission =
  | 'audit'
  | 'design'
  | 'eraseHistory'
  | 'manageCalendar'
  | 'manageLists'
  | 'readLedgers'
  | 'manageLedgers'
  | 'manageIntegration'
  | 'managePeople'
  | 'manageTokens'
  | 'mendJobs'
  | 'mendOwned'
  | 'overseeOwned'
  | 'mendRequests'
  | 'readRecords'
  | 'operate'
  | 'sendMessages';
