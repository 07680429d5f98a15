/** The designer's part of the HTTP API. */
import { allPages, api, path, type Page } from '../../lib/api/client';
import { ApiError } from '../../lib/api/error';
import type {
  Cases,
  Comparison,
  Draft,
  Finding,
  ModelVersion as Version,
  ProcessVerdict,
  TaskOutlook as Outlook,
  Validation,
} from '../../lib/api/types';

export type { Availability, DraftSummary, Severity, UnknownName } from '../../lib/api/types';
export type { Draft, Finding, Outlook, Version };

/** A step, as a place that one task might reject to. */
export type Prospect = Outlook['targets'][number];
export type ControlVerdict = NonNullable<ProcessVerdict['controls']>[number]['verdict'];
export type Change = Comparison['changes'][number];

const xmlFile = (xml: string) => new Blob([xml], { type: 'application/xml' });

export const draftPath = (id: string) => path`/designer/drafts/${id}`;
export const modelPath = (key: string) => path`/designer/models/${key}`;

export const createDraft = (from: { xml: string } | { key: string; version?: number }) =>
  api.post<Draft>('/drafts', from);

/** As the engine reads it, which is also what a draft begins from. */
export const versionXml = (key: string, version?: number) =>
  api.get<string>(path`/models/${key}/xml`, { version, translated: true });

export async function latestVersion(key: string): Promise<Version | undefined> {
  try {
    return await api.get<Version>(path`/models/${key}`);
  } catch (thrown) {
    if (ApiError.from(thrown).status === 404) return undefined;
    throw thrown;
  }
}

/** The versions in use that a draft with these processes would replace, and did not begin from. */
export async function unseenVersions(draftId: string, keys: string[]): Promise<Version[]> {
  const route = path`/drafts/${draftId}/unseen-versions`;
  return keys.length > 0 ? (await api.get<Page<Version>>(route, { keys: keys.join() })).items : [];
}

export const validation = (xml: string) => api.ask<Validation>('/models/validate', xmlFile(xml));

export const validate = async (xml: string): Promise<Finding[]> => (await validation(xml)).findings;

/** Of every task, or of one. */
export const outlooksOf = (xml: string, task?: string) =>
  allPages<Outlook>((after) =>
    api.ask('/models/reject-targets', xmlFile(xml), { task, after, limit: 1000 }),
  );

/** With the fix of that finding, or with all fixes. */
export const fixedFile = (xml: string, finding?: Finding) =>
  api.ask<string>('/models/fix', xmlFile(xml), {
    code: finding?.code,
    elementId: finding?.elementId,
    pointer: finding?.fix?.pointer,
  });

export const comparison = (before: string, after: string) =>
  api.ask<Comparison>('/models/compare', { before, after });

export const casesOf = (xml: string, key: string) => api.ask<Cases>('/models/cases', { xml, key });
