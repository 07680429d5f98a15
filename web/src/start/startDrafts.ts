import { path } from '../api/client';
import { boundComponents, variableOf } from '../forms/schema';
import type { RequestRecord } from '../request/load';
import { navigate } from '../router/router';
import { saveDraft } from '../workflow/drafts';

/** The names under which a request that is being made is kept. */
export const startDrafts = (key: string) => ({
  form: `start ${key}`,
  title: `title ${key}`,
  businessKey: `reference ${key}`,
});

/** Opens a new request with an earlier one's title and form. Its reference number was its own. */
export function startAgain({ instance, page }: RequestRecord) {
  const drafts = startDrafts(instance.key);
  const inForm = boundComponents(page.step.form).map(variableOf);
  const filled = Object.entries(instance.variables).filter(([name]) => inForm.includes(name));
  saveDraft(drafts.form, Object.fromEntries(filled));
  saveDraft(drafts.title, instance.name);
  navigate(path`/start/${instance.key}`);
}
