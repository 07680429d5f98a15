import { Workflow } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, getAll, path, withQuery } from '../../../lib/api/client';
import type { ModelVersion, RunningVersion } from '../../../lib/api/types';
import { useAction, useLoad } from '../../../ui/hooks';
import { Link } from '../../../lib/router/router';
import {
  Badge,
  Button,
  ButtonLink,
  Card,
  Empty,
  FormDialog,
  Loaded,
  PageHeader,
  Table,
  toast,
  type Column,
} from '../../../ui';
import { ProcessIcon } from '../../../domain/workflow/ProcessIcon';
import { AccessDialog } from './AccessDialog';
import './processes.css';
import { loadRunning, onOlderVersions } from './api';
import { t } from './texts';

const nameOf = ({ name, key }: ModelVersion) => name ?? key;
const total = (counts: RunningVersion[]) => counts.reduce((sum, { requests }) => sum + requests, 0);

interface ProcessesProps {
  models: ModelVersion[];
  running: RunningVersion[];
  onChange: () => void;
}

function Processes({ models, running, onChange }: ProcessesProps) {
  const [suspending, setSuspending] = useState<ModelVersion>();
  const [granting, setGranting] = useState<ModelVersion>();
  async function change({ key }: ModelVersion, action: 'suspend' | 'resume') {
    await api.post(path`/models/${key}/${action}`);
    toast(t(action === 'suspend' ? 'suspendedDone' : 'resumed'));
    onChange();
  }
  const resuming = useAction((model: ModelVersion) => change(model, 'resume'));
  const older = (model: ModelVersion) => total(onOlderVersions(model, running));

  const columns: Column<ModelVersion>[] = [
    {
      title: t('process'),
      cell: (model) => (
        <span class="row">
          <ProcessIcon processKey={model.key} icon={model.icon} />
          <Link to={withQuery('/audit/requests', { key: model.key })}>{nameOf(model)}</Link>
        </span>
      ),
    },
    { title: t('latest'), cell: ({ version }) => version },
    {
      title: t('running'),
      cell: (model) => (
        <span class="row">
          {total(running.filter(({ key }) => key === model.key))}
          {older(model) > 0 && <Badge>{t('onOlder', { count: older(model) })}</Badge>}
        </span>
      ),
    },
    {
      title: t('status'),
      cell: ({ suspended }) => (
        <Badge tone={suspended ? 'warning' : 'success'}>
          {t(suspended ? 'suspended' : 'open')}
        </Badge>
      ),
    },
    {
      title: '',
      isRight: true,
      cell: (model) => (
        <div class="row">
          {older(model) > 0 && (
            <ButtonLink isSmall to={path`/admin/processes/${model.key}`}>
              {t('migrate')}
            </ButtonLink>
          )}
          <Button isSmall onClick={() => setGranting(model)}>
            {t('access')}
          </Button>
          <Button
            isSmall
            onClick={() => (model.suspended ? resuming.run(model) : setSuspending(model))}
          >
            {t(model.suspended ? 'resume' : 'suspend')}
          </Button>
        </div>
      ),
    },
  ];
  if (models.length === 0) return <Empty icon={Workflow} title={t('empty')} />;
  return (
    <>
      <Table columns={columns} rows={models} keyOf={({ key }) => key} />
      {granting && (
        <AccessDialog
          processKey={granting.key}
          name={nameOf(granting)}
          onClose={() => setGranting(undefined)}
        />
      )}
      {suspending && (
        <FormDialog
          title={t('suspendTitle', { name: nameOf(suspending) })}
          submitLabel={t('suspend')}
          onSubmit={() => change(suspending, 'suspend')}
          onClose={() => setSuspending(undefined)}
        >
          <p>{t('suspendHint')}</p>
        </FormDialog>
      )}
    </>
  );
}

export default function ProcessesPage() {
  const loading = useLoad(() => Promise.all([getAll<ModelVersion>('/models'), loadRunning()]), []);
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')} />
      <Card isFlush>
        <Loaded from={loading}>
          {([models, running]) => (
            <Processes models={models} running={running} onChange={loading.reload} />
          )}
        </Loaded>
      </Card>
    </>
  );
}
