import { ScrollText, Workflow } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useNames } from '../../lib/api/names';
import { Person } from '../people/Person';
import { may } from '../session/session';
import { Button, ButtonLink, Card, PageHeader, Time } from '../../ui';
import { requestTitle, StatusBadge } from '../workflow/labels';
import { Attachments } from './Attachments';
import { Controls } from './Controls';
import type { RequestRecord } from './load';
import { RequestDiagram } from './RequestDiagram';
import { StatusNotices } from './StatusNotices';
import { t } from './texts';
import { Timeline } from './Timeline';

function RequestOrigin({ record: { instance } }: { record: RequestRecord }) {
  const { nameOf } = useNames();
  const words = [
    instance.filedBy && t('filedBy', { name: nameOf(instance.filedBy) }),
    instance.name && instance.processName,
    instance.businessKey,
  ].filter(Boolean);
  return (
    <div class="row request-origin">
      {instance.initiator && <Person id={instance.initiator} />}
      <span>
        <Time at={instance.startedAt} />
        {words.map((word) => ` · ${word ?? ''}`)}
      </span>
    </div>
  );
}

interface RequestLayoutProps {
  record: RequestRecord;
  onChange: () => void;
  notices: ComponentChildren;
  form: ComponentChildren;
  approvers?: ComponentChildren;
  buttons: ComponentChildren;
}

/** What the pages of a task and of a request share. */
export function RequestLayout(props: RequestLayoutProps) {
  const { record, onChange, notices, form, approvers, buttons } = props;
  const { instance } = record;
  const [showsDiagram, setShowsDiagram] = useState(false);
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
        subtitle={<RequestOrigin record={record} />}
        backTo="/"
      >
        {may('audit') && (
          <ButtonLink to={`/audit/requests/${instance.id}`} icon={ScrollText}>
            <span class="wide-only">{t('audit')}</span>
          </ButtonLink>
        )}
        <Button
          icon={Workflow}
          aria-expanded={showsDiagram}
          onClick={() => setShowsDiagram(!showsDiagram)}
        >
          <span class="wide-only">{t(showsDiagram ? 'hideDiagram' : 'showDiagram')}</span>
        </Button>
      </PageHeader>
      {showsDiagram && (
        <Card title={t('diagram')}>
          <RequestDiagram record={record} />
        </Card>
      )}
      <div class="columns">
        <div class="stack">
          <StatusNotices record={record} />
          {notices}
          <Card title={t('details')}>{form}</Card>
          {approvers}
          <Controls record={record} onChange={onChange} />
          <Attachments record={record} onChange={onChange} />
          {buttons && <div class="action-bar no-print">{buttons}</div>}
        </div>
        <Card title={t('timeline')}>
          <Timeline record={record} />
        </Card>
      </div>
    </>
  );
}
