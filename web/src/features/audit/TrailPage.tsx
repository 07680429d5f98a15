/** One request in full, on one page, so that printing it leaves nothing out. */
import { Download, Eraser, Move, Printer } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { MoveDialog } from './MoveDialog';
import { TaskTable } from '../../domain/workflow/TaskTable';
import { apiUrl, path } from '../../lib/api/client';
import { useLoad } from '../../ui/hooks';
import { common } from '../../lib/i18n/common';
import { Person } from '../../domain/people/Person';
import { useRequestActions } from '../../domain/request/actions';
import { Attachments } from '../../domain/request/Attachments';
import { activityName, loadRequest, type RequestRecord } from '../../domain/request/load';
import { Controls } from '../../domain/request/Controls';
import { DeadJobNotice } from '../../domain/request/DeadJobNotice';
import { RequestDiagram } from '../../domain/request/RequestDiagram';
import type { PageProps } from '../../lib/router/area';
import { may } from '../../domain/session/session';
import { Button, Card, DownloadLink, Facts, Loaded, Menu, PageHeader, Time } from '../../ui';
import { requestTitle, StatusBadge } from '../../domain/workflow/labels';
import { timeZone } from '../../lib/i18n/days';
import { EraseDialog, eraseText } from './EraseDialog';
import { ExecutionTree } from './ExecutionTree';
import { Operations } from './Operations';
import { PresentData } from './PresentData';
import { Rounds } from './Rounds';
import { Seals } from './Seals';
import { t } from './texts';
import './audit.css';

function Overview({ record }: { record: RequestRecord }) {
  const { id, key, processName, version, initiator, businessKey, startedAt, endedAt, timers } =
    record.instance;
  const dueTimers = timers.map(({ activityId, dueAt }, index) => (
    <p key={index}>
      {activityName(record, activityId)} · <Time at={dueAt} />
    </p>
  ));
  return (
    <Facts
      facts={[
        [t('process'), t('version', { name: processName ?? key, version })],
        [t('initiator'), initiator && <Person id={initiator} />],
        [t('businessKey'), businessKey],
        [t('started'), <Time at={startedAt} />],
        [t('ended'), endedAt && <Time at={endedAt} />],
        [t('timers'), timers.length > 0 && dueTimers],
        [t('id'), <code>{id}</code>],
      ]}
    />
  );
}

function Trail({ record, reload }: { record: RequestRecord; reload: () => void }) {
  const { instance, page } = record;
  const [isMoving, setMoving] = useState(false);
  const [isErasing, setErasing] = useState(false);
  const { items, dialog } = useRequestActions(record, 'trail', reload);
  const move = { label: t('move'), icon: Move, onSelect: () => setMoving(true) };
  const erase = {
    label: eraseText('erase'),
    icon: Eraser,
    isDanger: true,
    onSelect: () => setErasing(true),
  };
  const mayErase = may('eraseHistory') && Boolean(instance.endedAt);
  const exportUrl = apiUrl(path`/instances/${instance.id}/audit.csv`, { timeZone: timeZone() });
  return (
    <>
      <PageHeader
        title={requestTitle(instance)}
        badge={
          <StatusBadge
            status={instance.status}
            isRecalled={record.page.returned?.action === 'recall'}
          />
        }
        backTo={may('overseeOwned') ? '/audit/requests' : '/records'}
      >
        <DownloadLink href={exportUrl} icon={Download}>
          {t('export')}
        </DownloadLink>
        <Button icon={Printer} onClick={() => print()}>
          {common('print')}
        </Button>
        <Menu
          items={[
            ...(page.actions.includes('move') ? [move] : []),
            ...(may('mendOwned') ? items : []),
            ...(mayErase ? [erase] : []),
          ]}
        />
      </PageHeader>
      <DeadJobNotice record={record} />
      {may('audit') && <Seals record={record} />}
      <div class="audit-halves">
        <Card title={t('overview')}>
          <Overview record={record} />
        </Card>
        <Card title={t('data')}>
          <PresentData record={record} />
        </Card>
      </div>
      <Controls record={record} onChange={reload} />
      <Card title={t('diagram')}>
        <RequestDiagram record={record} />
      </Card>
      {instance.tasks.length > 0 && (
        <Card title={t('openTasks')} isFlush>
          <TaskTable tasks={instance.tasks} onChange={reload} />
        </Card>
      )}
      <Card title={t('rounds')} isFlush>
        <Rounds record={record} />
      </Card>
      <Card title={t('operations')} isFlush>
        <Operations record={record} />
      </Card>
      <Attachments record={record} />
      {instance.executions.length > 0 && (
        <Card title={t('executions')}>
          <ExecutionTree record={record} />
        </Card>
      )}
      {dialog}
      {isErasing && <EraseDialog id={instance.id} onClose={() => setErasing(false)} />}
      {isMoving && (
        <MoveDialog record={record} onChange={reload} onClose={() => setMoving(false)} />
      )}
    </>
  );
}

export default function TrailPage({ params }: PageProps) {
  const loading = useLoad(() => loadRequest(params.id ?? ''), []);
  return (
    <Loaded from={loading}>{(record) => <Trail record={record} reload={loading.reload} />}</Loaded>
  );
}
