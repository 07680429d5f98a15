import { CopyPlus, FilePen, Printer } from 'lucide-preact';
import { StepForm } from '../../domain/forms/StepForm';
import { navigate } from '../../lib/router/router';
import type { PageProps } from '../../lib/router/area';
import { me } from '../../domain/session/session';
import { startAgain } from '../../domain/request/startDrafts';
import { Button, ButtonLink, Loaded, Menu, Notice } from '../../ui';
import { stepName } from '../../domain/workflow/labels';
import type { Task } from '../../lib/api/types';
import { useRequestActions } from '../../domain/request/actions';
import { loadRequest, useLiveLoad, type RequestRecord } from '../../domain/request/load';
import { RequestLayout } from '../../domain/request/RequestLayout';
import { t } from '../../domain/request/texts';

function isInMyInbox({ assignee, candidateUsers, candidateGroups, paused }: Task): boolean {
  const { id, groups } = me();
  if (paused) return false;
  if (assignee) return assignee === id;
  return candidateUsers.includes(id) || candidateGroups.some((group) => groups.includes(group));
}

function Request({ record, reload }: { record: RequestRecord; reload: () => void }) {
  const { items, dialog } = useRequestActions(record, 'request', reload);
  const notices = record.instance.tasks.filter(isInMyInbox).map((task) => (
    <Notice
      key={task.id}
      title={t('waitsForYou', { step: stepName(task) })}
      action={
        <ButtonLink to={`/tasks/${task.id}`} kind="primary" isSmall>
          {t('openTask')}
        </ButtonLink>
      }
    />
  ));
  const isMine = [record.instance.initiator, record.instance.filedBy].includes(me().id);
  const hasEnded = record.instance.endedAt != null;
  const underMore = ['copy', 'cancel', 'void', ...(isMine ? ['comment'] : [])];
  const leadTo = (page: string) => () => navigate(`/requests/${record.instance.id}/${page}`);
  const pages = [
    { label: t('voucher'), icon: Printer, onSelect: leadTo('voucher') },
    ...(record.page.actions.includes('change')
      ? [{ label: t('askToChange'), icon: FilePen, onSelect: leadTo('change') }]
      : []),
  ];
  const buttons = (
    <>
      {isMine && hasEnded && record.instance.amends?.kind !== 'void' && record.page.step.form && (
        <Button icon={CopyPlus} onClick={() => startAgain(record)}>
          {t('startAgain')}
        </Button>
      )}
      {items
        .filter(({ name }) => !underMore.includes(name))
        .map(({ label, icon, onSelect }) => (
          <Button key={label} icon={icon} onClick={onSelect}>
            {label}
          </Button>
        ))}
      {record.page.actions.some((action) => ['suspend', 'resume'].includes(action)) && (
        <ButtonLink to={`/audit/requests/${record.instance.id}`}>{t('mend')}</ButtonLink>
      )}
      <Menu items={[...pages, ...items.filter(({ name }) => underMore.includes(name))]} />
    </>
  );
  const form = (
    <StepForm
      step={record.page.step}
      states={record.page.states}
      variables={record.instance.variables}
    />
  );
  return (
    <>
      <RequestLayout
        record={record}
        onChange={reload}
        notices={notices}
        form={form}
        buttons={buttons}
      />
      {dialog}
    </>
  );
}

export default function RequestPage({ params }: PageProps) {
  const loading = useLiveLoad(() => loadRequest(params.id ?? ''));
  return (
    <Loaded from={loading}>
      {(record) => <Request record={record} reload={loading.reload} />}
    </Loaded>
  );
}
