import { Send } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import { api, path } from '../api/client';
import { useAction, useDebounced, useGet, useLoad } from '../api/hooks';
import { stringifyJson, type Variables } from '../api/json';
import type { FormHandle } from '../forms/editor';
import { StepForm } from '../forms/StepForm';
import { PeoplePicker } from '../people/pickers';
import type { PageProps } from '../router/area';
import { navigate } from '../router/router';
import { me } from '../session/session';
import { Button, Card, ErrorNotice, Field, Loaded, PageHeader, TextInput, toast } from '../ui';
import { command } from '../workflow/command';
import { dropDraft, readDraft, useTextDraft } from '../workflow/drafts';
import { stepName } from '../workflow/labels';
import { Route } from '../workflow/Route';
import type { Instance, Prediction, Step } from '../workflow/types';
import { attachAll, ChosenFiles } from './ChosenFiles';
import { t } from './texts';
import './start.css';

interface Start {
  key: string;
  name: string | null;
  description: string | null;
  step: Step;
  choices: { activityId: string; name: string | null; multiple: boolean }[];
}

interface Answers {
  variables: Variables;
  approvers: Record<string, string[]>;
}

function ExpectedRoute({ processKey, answers }: { processKey: string; answers: Answers }) {
  const route = path`/processes/${processKey}/predict`;
  const { data, error } = useLoad(
    () => api.ask<Prediction>(route, answers),
    [useDebounced(stringifyJson(answers))],
  );
  const isOpen = error !== undefined || data?.complete === false;
  const hint = data?.items.length === 0 ? 'routeEmpty' : 'routeHint';
  return (
    <Card title={t('route')}>
      <div class="stack">
        {data && !error && data.items.length > 0 && <Route steps={data.items} />}
        <small class="muted">{t(isOpen ? 'routeOpen' : hint)}</small>
      </div>
    </Card>
  );
}

function StartForm({ start: { key, name, description, step, choices } }: { start: Start }) {
  const drafts = { form: `start ${key}`, title: `title ${key}`, businessKey: `reference ${key}` };
  const form = useRef<FormHandle>(null);
  const [title, setTitle] = useTextDraft(drafts.title);
  const [businessKey, setBusinessKey] = useTextDraft(drafts.businessKey);
  const [variables, setVariables] = useState(() => (readDraft(drafts.form) ?? {}) as Variables);
  const [approvers, setApprovers] = useState<Answers['approvers']>({});
  const [files, setFiles] = useState<File[]>([]);
  const [wasTried, setTried] = useState(false);
  const isUnchosen = (activityId: string) => !approvers[activityId]?.length;

  async function send() {
    setTried(true);
    const filled = form.current?.submit();
    if (!filled || choices.some(({ activityId }) => isUnchosen(activityId))) return;
    const { id, tasks } = await command<Instance>('/instances', {
      key,
      name: title.trim() || undefined,
      businessKey: businessKey.trim() || undefined,
      variables: filled,
      approvers: choices.length > 0 ? approvers : undefined,
    });
    Object.values(drafts).forEach(dropDraft);
    await attachAll(id, files);
    // Many models begin with a task in which the initiator fills in the form.
    const own = step.form ? undefined : tasks.find(({ assignee }) => assignee === me().id);
    if (!own) toast(t('submitted'));
    navigate(own ? `/tasks/${own.id}` : `/requests/${id}`, { replace: true });
  }
  const submit = useAction(send);

  return (
    <>
      <PageHeader title={name ?? key} subtitle={description} backTo="/start" />
      <div class="columns">
        <div class="stack">
          <Card title={t('details')}>
            <div class="stack">
              <StepForm
                step={step}
                variables={{}}
                handle={form}
                draft={drafts.form}
                onChange={setVariables}
              />
              <div class="field-pair start-extras">
                <Field label={t('title')}>
                  <TextInput value={title} onValue={setTitle} placeholder={t('optional')} />
                </Field>
                <Field label={t('businessKey')}>
                  <TextInput
                    value={businessKey}
                    onValue={setBusinessKey}
                    placeholder={t('optional')}
                  />
                </Field>
              </div>
            </div>
          </Card>
          {choices.length > 0 && (
            <Card title={t('approvers')}>
              <div class="stack">
                {choices.map((choice) => (
                  <Field
                    key={choice.activityId}
                    label={stepName(choice)}
                    error={
                      wasTried && isUnchosen(choice.activityId) ? t('chooseApprover') : undefined
                    }
                    isGroup
                    isRequired
                  >
                    <PeoplePicker
                      label={stepName(choice)}
                      isMultiple={choice.multiple}
                      value={approvers[choice.activityId] ?? []}
                      onValue={(ids) => setApprovers({ ...approvers, [choice.activityId]: ids })}
                    />
                  </Field>
                ))}
              </div>
            </Card>
          )}
          <ChosenFiles value={files} onValue={setFiles} />
          <ErrorNotice error={submit.error} />
          <div class="action-bar">
            <Button kind="primary" icon={Send} isBusy={submit.isBusy} onClick={() => submit.run()}>
              {t('submit')}
            </Button>
          </div>
        </div>
        <ExpectedRoute processKey={key} answers={{ variables, approvers }} />
      </div>
    </>
  );
}

export default function StartPage({ params }: PageProps) {
  const start = useGet<Start>(path`/processes/${params.key ?? ''}/start`);
  return <Loaded from={start}>{(loaded) => <StartForm start={loaded} />}</Loaded>;
}
