/** A completed request's form, filled in anew, for a request that is to replace it. */
import { Send } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import type { FormHandle } from '../../domain/forms/editor';
import { NO_STEP } from '../../domain/forms/schema';
import { StepForm } from '../../domain/forms/StepForm';
import { applicantsData } from '../../domain/request/startDrafts';
import { dropDraft } from '../../domain/session/drafts';
import { useApprovers } from '../../domain/workflow/approvers';
import { command } from '../../domain/workflow/command';
import { CommentDialog } from '../../domain/workflow/CommentDialog';
import { requestTitle } from '../../domain/workflow/labels';
import { api, path } from '../../lib/api/client';
import type { Variables } from '../../lib/api/json';
import type { Instance, Reply } from '../../lib/api/types';
import { defineTexts } from '../../lib/i18n/texts';
import type { PageProps } from '../../lib/router/area';
import { navigate } from '../../lib/router/router';
import { Button, Card, Loaded, Notice, PageHeader } from '../../ui';
import { useAction, useLoad } from '../../ui/hooks';
import { t as start } from './texts';

const t = defineTexts({
  title: ['Ask to change', '申请变更'],
  hint: [
    'The change goes through the whole process again. The original stands until the change is approved, and is then void.',
    '变更申请将重新走完整个流程。通过之前原申请仍然有效，通过后原申请作废。',
  ],
});

interface Props {
  original: Instance;
  form: Reply<'/processes/{key}/start'>;
}

function Change({ original, form }: Props) {
  const { id, key } = original;
  const step = form.step ?? NO_STEP;
  const draft = `change ${id}`;
  const handle = useRef<FormHandle>(null);
  const approvers = useApprovers(form.choices, `approvers ${draft}`);
  const [filled, setFilled] = useState<Variables>();
  const checking = useAction(async () => {
    const variables = await handle.current?.submit();
    if (approvers.check()) setFilled(variables);
  });
  async function send(comment?: string) {
    const name = form.makesTitle ? undefined : original.name;
    const body = { comment, name, variables: filled, approvers: approvers.changed };
    const change = await command<Instance>(path`/instances/${id}/change`, body);
    [draft, `approvers ${draft}`].forEach(dropDraft);
    navigate(`/requests/${change.id}`, { replace: true });
  }
  return (
    <>
      <PageHeader title={t('title')} subtitle={requestTitle(original)} backTo={`/requests/${id}`} />
      <div class="columns">
        <div class="stack">
          <Notice>{t('hint')}</Notice>
          <Card title={start('details')}>
            <StepForm
              step={step}
              variables={applicantsData(original.variables, step)}
              isNew
              handle={handle}
              computeAt={path`/processes/${key}/compute?changes=${id}`}
              draft={draft}
            />
          </Card>
          {approvers.card}
          <div class="action-bar">
            <Button kind="primary" icon={Send} onClick={() => checking.run()}>
              {start('submit')}
            </Button>
          </div>
        </div>
      </div>
      {filled && (
        <CommentDialog
          title={t('title')}
          requires="reason"
          draft={`reason ${draft}`}
          success={start('submitted')}
          onSubmit={send}
          onClose={() => setFilled(undefined)}
        />
      )}
    </>
  );
}

export default function ChangePage({ params }: PageProps) {
  const loading = useLoad(async (): Promise<Props> => {
    const original = await api.get<Instance>(path`/instances/${params.id ?? ''}`);
    const form = path`/processes/${original.key}/start?changes=${original.id}`;
    return { original, form: await api.get(form) };
  }, []);
  return <Loaded from={loading}>{(loaded) => <Change {...loaded} />}</Loaded>;
}
