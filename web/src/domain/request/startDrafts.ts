import { path } from '../../lib/api/client';
import type { JsonValue, Variables } from '../../lib/api/json';
import { withFields } from '../forms/blanks';
import {
  bindingOf,
  boundComponents,
  filesIn,
  isList,
  isLocked,
  isObject,
  variableOf,
  type FormSchema,
} from '../forms/schema';
import type { RequestRecord } from './load';
import { navigate } from '../../lib/router/router';
import { dropDraft, readDraft, saveDraft } from '../session/drafts';
import type { Step } from '../../lib/api/types';

/** The names under which a request that is being made is kept. */
export const startDrafts = (key: string) => ({
  form: `start ${key}`,
  title: `title ${key}`,
  businessKey: `reference ${key}`,
  /** The data that it begins with: an earlier request's, or its own from the server. */
  copied: `copied ${key}`,
  approvers: `approvers of ${key}`,
  applicant: `applicant ${key}`,
  department: `department ${key}`,
  files: `files ${key}`,
  /** Its id on the server. */
  unsent: `unsent ${key}`,
  tries: `tries ${key}`,
});

export const dropStartDrafts = (key: string) => Object.values(startDrafts(key)).forEach(dropDraft);

/** Without what others filled in: the read-only fields of groups, and `columns`. */
function applicantsPart(schema: FormSchema, data: JsonValue, columns: string[]) {
  const prune = (part: FormSchema, held: JsonValue, prefix: string, isInList: boolean): Variables =>
    withFields(part, held, (component, value) => {
      const name = prefix + (bindingOf(component) ?? '');
      if (isInList ? columns.includes(name) : isLocked(component)) return undefined;
      const inner = (each: JsonValue) =>
        isObject(each) ? prune(component, each, `${name}.`, isInList || isList(component)) : each;
      if (!component.components || value === undefined) return value;
      return Array.isArray(value) ? value.map(inner) : inner(value);
    });
  return prune(schema, data, '', false);
}

/** Of an earlier request's data, what the applicant fills in at this start. */
export function applicantsData(variables: Variables, step: Step): Variables {
  const names = step.form
    ? boundComponents(step.form).map(variableOf)
    : step.fields.map(({ name }) => name);
  const filled = Object.entries(variables).filter(
    ([name]) => names.includes(name) && (step.writes?.includes(name) ?? true),
  );
  return applicantsPart(step.form ?? {}, Object.fromEntries(filled), step.othersColumns);
}

export const copiedData = (key: string, step: Step) =>
  applicantsData((readDraft(startDrafts(key).copied) ?? {}) as Variables, step);

/** A file belongs to one request. */
function withoutFiles(value: JsonValue): JsonValue {
  if (Array.isArray(value)) return filesIn(value).length > 0 ? [] : value.map(withoutFiles);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [name, withoutFiles(each)]),
  );
}

/** Opens a new request with an earlier one's title and data. Its reference number was its own. */
export function startAgain({ instance }: RequestRecord) {
  const drafts = startDrafts(instance.key);
  dropStartDrafts(instance.key);
  saveDraft(drafts.copied, withoutFiles(instance.variables));
  saveDraft(drafts.title, instance.name);
  if (instance.filedBy) saveDraft(drafts.applicant, instance.initiator);
  navigate(path`/start/${instance.key}`);
}
