import { Save, Send } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import { api, path } from '../../lib/api/client';
import { useAction, useDebounced, useGet, useLoad } from '../../ui/hooks';
import { stringifyJson, type Variables } from '../../lib/api/json';
import type { FormHandle } from '../../domain/forms/editor';
import { StepForm } from '../../domain/forms/StepForm';
import type { PageProps } from '../../lib/router/area';
import { navigate } from '../../lib/router/router';
import { me } from '../../domain/session/session';
import {
  Button,
  Card,
  Dialog,
  ErrorNotice,
  Field,
  Loaded,
  Notice,
  PageHeader,
  TextInput,
  toast,
} from '../../ui';
import { useApprovers } from '../../domain/workflow/approvers';
import { dropDraft, useTextDraft } from '../../domain/session/drafts';
import { Route } from '../../domain/workflow/Route';
import type { Approvers, PredictedRoute, Reply } from '../../lib/api/types';
import { attachAll, useChosenFiles } from './ChosenFiles';
import { copiedData, dropStartDrafts, startDrafts } from '../../domain/request/startDrafts';
import { NO_STEP } from '../../domain/forms/schema';
import { useUnsent } from '../../domain/request/unsent';
import { LoadedHolidayNotice } from '../../domain/workflow/HolidayNotice';
import { useFiling } from './filing';
import { submitOnce } from './submitOnce';
import { t } from './texts';
import './start.css';

type Start = Reply<'/processes/{key}/start'>;

type Sent = Awaited<ReturnType<typeof submitOnce>>;

interface Answers {
  variables: Variables;
  approvers: Approvers;
}

function ExpectedRoute({ processKey, answers }: { processKey: string; answers: Answers }) {
  const route = path`/processes/${processKey}/predict`;
  const { data, error } = useLoad(
    () => api.ask<PredictedRoute>(route, answers),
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

const COUNTS_WORKING_TIME = /work(days|hours)\(|"daterange"/;

function StartForm({ start }: { start: Start }) {
  const { key, name, description, choices } = start;
  const step = start.step ?? NO_STEP;
  const drafts = startDrafts(key);
  const form = useRef<FormHandle>(null);
  const [title, setTitle] = useTextDraft(drafts.title);
  const [businessKey, setBusinessKey] = useTextDraft(drafts.businessKey);
  const [copied] = useState(() => copiedData(key, step));
  const [variables, setVariables] = useState<Variables>({});
  const approvers = useApprovers(choices, drafts.approvers);
  const chosen = useChosenFiles(drafts.files);
  const [earlier, setEarlier] = useState<Sent>();
  const { filing, fields: filingFields } = useFiling(start);
  const naming = {
    ...filing,
    name: (!start.makesTitle && title.trim()) || undefined,
    businessKey: (!start.makesNumber && businessKey.trim()) || undefined,
  };
  const query = new URLSearchParams(filing).toString();
  const unsent = useUnsent(key, { ...naming, variables });

  async function finish({ request: { id, tasks }, key: sentKey }: Sent) {
    await attachAll(id, sentKey, chosen.files);
    await unsent.forget();
    dropStartDrafts(key);
    // Many models begin with a task in which the initiator fills in the form.
    const own = step.form ? undefined : tasks.find(({ assignee }) => assignee === me().id);
    if (!own) toast(t('submitted'));
    navigate(own ? `/tasks/${own.id}` : `/requests/${id}`, { replace: true });
  }
  async function send(isAnother: boolean) {
    const filled = await form.current?.submit();
    if (!approvers.check() || !filled) return;
    if (isAnother) {
      dropDraft(drafts.tries);
      setEarlier(undefined);
    }
    const sent = await submitOnce(drafts.tries, {
      key,
      ...naming,
      variables: filled,
      approvers: approvers.changed,
    });
    if (sent.isEarlier) setEarlier(sent);
    else await finish(sent);
  }
  const submit = useAction(send);
  const opening = useAction(finish);
  const putAside = useAction(async () => {
    await unsent.putAside();
    navigate('/start', { replace: true });
  });

  return (
    <>
      <PageHeader title={name ?? key} subtitle={description} backTo="/start" />
      <div class="columns">
        <div class="stack">
          {COUNTS_WORKING_TIME.test(stringifyJson(step.form)) && <LoadedHolidayNotice />}
          <Card
            title={t('details')}
            actions={unsent.outcome === 'saved' && <small class="muted">{t('draftSaved')}</small>}
          >
            <div class="stack" onFocusCapture={unsent.touch} onPointerDownCapture={unsent.touch}>
              {filingFields}
              <StepForm
                step={step}
                variables={copied}
                isNew
                handle={form}
                computeAt={path`/processes/${key}/compute` + (query && `?${query}`)}
                draft={drafts.form}
                onChange={setVariables}
              />
              {!(start.makesTitle && start.makesNumber) && (
                <div class="field-pair start-extras">
                  {!start.makesTitle && (
                    <Field label={t('title')}>
                      <TextInput value={title} onValue={setTitle} placeholder={t('optional')} />
                    </Field>
                  )}
                  {!start.makesNumber && (
                    <Field label={t('businessKey')}>
                      <TextInput
                        value={businessKey}
                        onValue={setBusinessKey}
                        placeholder={t('optional')}
                      />
                    </Field>
                  )}
                </div>
              )}
            </div>
          </Card>
          {approvers.card}
          {chosen.card}
          {earlier && (
            <Dialog
              title={t('sentEarlier')}
              onClose={() => setEarlier(undefined)}
              footer={
                <>
                  <Button onClick={() => submit.run(true)}>{t('submitAnother')}</Button>
                  <Button
                    kind="primary"
                    isBusy={opening.isBusy}
                    onClick={() => opening.run(earlier)}
                  >
                    {t('openEarlier')}
                  </Button>
                </>
              }
            >
              <p>{t('sentEarlierHint')}</p>
            </Dialog>
          )}
          {typeof unsent.outcome === 'object' && (
            <Notice tone="warning" title={t('draftUnsaved')}>
              {unsent.outcome.message}
            </Notice>
          )}
          <ErrorNotice error={submit.error} />
          <div class="action-bar">
            <Button
              kind="primary"
              icon={Send}
              isBusy={submit.isBusy}
              onClick={() => submit.run(false)}
            >
              {t('submit')}
            </Button>
            <Button icon={Save} isBusy={putAside.isBusy} onClick={() => putAside.run()}>
              {t('putAside')}
            </Button>
          </div>
        </div>
        <ExpectedRoute
          processKey={key}
          answers={{ ...filing, variables, approvers: approvers.changed }}
        />
      </div>
    </>
  );
}

export default function StartPage({ params }: PageProps) {
  const start = useGet<Start>(path`/processes/${params.key ?? ''}/start`);
  return <Loaded from={start}>{(loaded) => <StartForm start={loaded} />}</Loaded>;
}
