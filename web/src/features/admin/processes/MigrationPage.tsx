/** Moves one version's running requests to a newer one. A plan must have had its dry run first. */
import { CircleCheck, FlaskConical } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, getAll, path } from '../../../lib/api/client';
import { useAction, useLoad } from '../../../ui/hooks';
import type { PageProps } from '../../../lib/router/area';
import {
  Button,
  Card,
  Empty,
  ErrorNotice,
  Field,
  Loaded,
  Notice,
  PageHeader,
  Select,
} from '../../../ui';
import { CommentDialog } from '../../../domain/workflow/CommentDialog';
import type { Activity, ModelVersion, RunningVersion } from '../../../lib/api/types';
import { loadRunning, migrateAll, onOlderVersions, type Outcome, type Plan } from './api';
import { Mapping } from './Mapping';
import { Outcomes } from './Outcomes';
import { t } from './texts';

interface Report {
  plan: Plan;
  outcomes: Outcome[];
  dryRun: boolean;
}

interface PlanProps {
  model: ModelVersion;
  plan: Plan;
  onPlan: (plan: Plan) => void;
}

function Versions({ model, older, plan, onPlan }: PlanProps & { older: RunningVersion[] }) {
  const sources = older.map(({ version, requests }) => ({
    value: String(version),
    label: t('versionRunning', { version, count: requests }),
  }));
  const targets = Array.from({ length: model.version - plan.fromVersion }, (_, index) => {
    const version = model.version - index;
    return { value: String(version), label: t('version', { version }) };
  });
  return (
    <Card title={t('versions')}>
      <div class="field-pair">
        <Field label={t('from')}>
          <Select
            value={String(plan.fromVersion)}
            options={sources}
            onValue={(from) =>
              onPlan({ fromVersion: Number(from), version: model.version, mapping: {} })
            }
          />
        </Field>
        <Field label={t('to')}>
          <Select
            value={String(plan.version)}
            options={targets}
            onValue={(to) => onPlan({ ...plan, version: Number(to), mapping: {} })}
          />
        </Field>
      </div>
    </Card>
  );
}

function Steps({ model, plan, onPlan }: PlanProps) {
  const activitiesOf = (version: number) =>
    getAll<Activity>(path`/models/${model.key}/activities`, { version });
  const both = useLoad(
    () => Promise.all([activitiesOf(plan.fromVersion), activitiesOf(plan.version)]),
    [],
  );
  return (
    <Loaded from={both}>
      {([old, newer]) => (
        <Mapping
          old={old}
          newer={newer}
          value={plan.mapping}
          onValue={(mapping) => onPlan({ ...plan, mapping })}
        />
      )}
    </Loaded>
  );
}

function Migration({
  model,
  older,
  reload,
}: {
  model: ModelVersion;
  older: RunningVersion[];
  reload: () => void;
}) {
  const [chosen, setChosen] = useState<Plan>();
  const [report, setReport] = useState<Report>();
  const [isConfirming, setConfirming] = useState(false);
  const plan = older.some(({ version }) => version === chosen?.fromVersion)
    ? chosen
    : older[0] && { fromVersion: older[0].version, version: model.version, mapping: {} };

  async function run(wanted: Plan, dryRun: boolean) {
    setReport({ plan: wanted, dryRun, outcomes: await migrateAll(model.key, wanted, { dryRun }) });
  }
  const trial = useAction((wanted: Plan) => run(wanted, true), { showsError: true });
  const isTried = report?.dryRun && JSON.stringify(report.plan) === JSON.stringify(plan);
  const count = isTried ? report.outcomes.filter(({ error }) => !error).length : 0;
  const shown = report && (isTried === true || !report.dryRun) ? report : undefined;
  const result = (
    <Card title={t('result')}>
      <ErrorNotice error={trial.error} />
      {shown ? <Outcomes {...shown} /> : <p class="muted">{t('dryRunHint')}</p>}
    </Card>
  );
  if (!plan)
    return (
      <>
        {shown && result}
        <Card>
          <Empty icon={CircleCheck} title={t('allCurrent')} />
        </Card>
      </>
    );

  const planProps = { model, plan, onPlan: setChosen };
  return (
    <div class="columns">
      <div class="stack">
        <Versions {...planProps} older={older} />
        <Steps {...planProps} key={`${plan.fromVersion} ${plan.version}`} />
        <div class="action-bar">
          <Button
            kind={count > 0 ? 'plain' : 'primary'}
            icon={FlaskConical}
            isBusy={trial.isBusy}
            onClick={() => trial.run(plan)}
          >
            {t('dryRun')}
          </Button>
          {count > 0 && (
            <Button kind="primary" onClick={() => setConfirming(true)}>
              {t('moveCount', { count })}
            </Button>
          )}
        </div>
      </div>
      {result}
      {isConfirming && (
        <CommentDialog
          title={t('migrate')}
          submitLabel={t('move')}
          draft={`migrate ${model.key}`}
          success={t('moveDone')}
          onSubmit={(comment) => run({ ...plan, comment }, false).finally(reload)}
          onClose={() => setConfirming(false)}
        >
          <Notice tone="warning">
            {t('moveWarning', { from: plan.fromVersion, to: plan.version })}
          </Notice>
        </CommentDialog>
      )}
    </div>
  );
}

export default function MigrationPage({ params }: PageProps) {
  const loading = useLoad(
    () => Promise.all([api.get<ModelVersion>(path`/models/${params.key ?? ''}`), loadRunning()]),
    [],
  );
  return (
    <Loaded from={loading}>
      {([model, running]) => (
        <>
          <PageHeader
            title={`${t('migrate')} · ${model.name ?? model.key}`}
            subtitle={t('migrateHint')}
            backTo="/admin/processes"
          />
          <Migration
            model={model}
            older={onOlderVersions(model, running)}
            reload={loading.reload}
          />
        </>
      )}
    </Loaded>
  );
}
