/** All that somebody leaves behind. What is not ticked stays, and can go to somebody else next. */
import { Forward } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, path } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import { useNames } from '../../../lib/api/names';
import type { HandOverPart, HeldTask, Holdings, Reply, User } from '../../../lib/api/types';
import { defineTexts } from '../../../lib/i18n/texts';
import type { PageProps } from '../../../lib/router/area';
import { Link } from '../../../lib/router/router';
import { PeoplePicker } from '../../../domain/people/pickers';
import { command } from '../../../domain/workflow/command';
import { useSecondSeat } from '../../../domain/workflow/secondSeat';
import {
  Button,
  Card,
  Checkbox,
  Empty,
  ErrorNotice,
  Field,
  Loaded,
  Notice,
  PageHeader,
  toast,
  toggled,
} from '../../../ui';
import { useAction, useGet } from '../../../ui/hooks';
import './organisation.css';

const t = defineTexts({
  title: ['Hand over the work of {name}', '交接{name}的工作'],
  hint: [
    'What you leave unticked stays, so it can go to somebody else afterwards.',
    '未勾选的内容保持不变，可以随后再交给其他人。',
  ],
  tasks: ['Open tasks ({count})', '待办任务（{count}）'],
  reports: ['Direct reports ({count})', '直属下级（{count}）'],
  departments: ['Departments that they head ({count})', '负责的部门（{count}）'],
  posts: ['Posts', '岗位'],
  groups: ['Groups with nobody else in them ({count})', '仅有此人的用户组（{count}）'],
  processes: [
    'Processes that they own, read or edit ({count})',
    '负责、查看或编辑的流程（{count}）',
  ],
  steps: ['Steps that name them', '指定了此人的流程节点'],
  stepsHint: [
    'The successor becomes their substitute, and so gets these tasks until a designer names somebody else.',
    '接手人将成为其代理人，在设计者改选他人之前，这些节点的任务都交给接手人。',
  ],
  stepsCovered: ['Their substitute is {name}.', '其代理人是{name}。'],
  more: ['and {count} more', '另有 {count} 项'],
  to: ['Successor', '接手人'],
  markAsLeft: ['Mark {name} as having left', '将{name}标记为已离职'],
  handOver: ['Hand over', '确认交接'],
  done: ['Handed over', '已交接'],
  nothing: ['Nothing is left to hand over', '没有需要交接的工作'],
  failed: ['{count} {count|task was|tasks were} not handed over', '{count} 项任务未能交接'],
  failedHint: ['Choose somebody else for them.', '请为这些任务另选接手人。'],
});

const DUTIES = ['reports', 'departments', 'posts', 'groups', 'processes', 'steps'] as const;

type Outcome = Reply<'/users/{id}/hand-over', 'post'>;

function TaskLink({ task }: { task: HeldTask }) {
  const words = [task.instanceName ?? task.processName, task.name].filter(Boolean);
  return <Link to={`/requests/${task.instanceId}`}>{words.join(' · ') || task.instanceId}</Link>;
}

function HandOver({ user, held, reload }: { user: User; held: Holdings; reload: () => void }) {
  const { nameOf, messageOf } = useNames();
  const [[heir], setHeir] = useState<string[]>([]);
  // A substitute whom they have chosen stays unless the admin says otherwise.
  const [kept, setKept] = useState<HandOverPart[]>(user.substitute ? ['steps'] : []);
  const [marksAsLeft, setMarksAsLeft] = useState(false);
  const [failures, setFailures] = useState<{ task: HeldTask; error: ApiError }[]>([]);
  const secondSeat = useSecondSeat(heir);
  const countOf = (part: HandOverPart) => (part === 'tasks' ? held.taskCount : held[part].length);
  const offered = (['tasks', ...DUTIES] as const).filter((part) => countOf(part) > 0);
  const parts = offered.filter((part) => !kept.includes(part));

  const handOver = useAction(
    async () => {
      const body = { to: heir, parts, ...secondSeat.body };
      const outcome = await command<Outcome>(path`/users/${user.id}/hand-over`, body);
      if (marksAsLeft) await api.put(path`/users/${user.id}`, { hasLeft: true });
      setFailures(
        outcome.failures.map(({ error, ...task }) => ({
          task,
          error: secondSeat.explain(new ApiError(0, { error })),
        })),
      );
      if (parts.includes('steps')) setKept([...kept, 'steps']);
      if (outcome.failed === 0) toast(t('done'));
      reload();
    },
    { showsError: true },
  );

  const itemsOf = (part: HandOverPart) =>
    part === 'tasks'
      ? held.tasks.map((task) => (
          <li key={task.id}>
            <TaskLink task={task} />
          </li>
        ))
      : held[part].map(({ id, name, detail }) => (
          <li key={id}>
            {part === 'reports' ? nameOf(id) : name}
            {detail && ` · ${detail}`}
          </li>
        ));

  if (offered.length === 0)
    return (
      <Card isFlush>
        <Empty icon={Forward} title={t('nothing')} />
      </Card>
    );
  return (
    <div class="columns">
      <Card>
        <div class="stack">
          {offered.map((part) => (
            <div key={part} class="stack-tight">
              <Checkbox
                value={!kept.includes(part)}
                onValue={(isOn) => setKept(toggled(kept, part, !isOn))}
              >
                <strong>{t(part, { count: countOf(part) })}</strong>
              </Checkbox>
              <ul class="holdings">
                {itemsOf(part)}
                {part === 'tasks' && held.taskCount > held.tasks.length && (
                  <li class="muted">{t('more', { count: held.taskCount - held.tasks.length })}</li>
                )}
                {part === 'steps' && (
                  <li class="muted">
                    {user.substitute && kept.includes(part)
                      ? t('stepsCovered', { name: nameOf(user.substitute) })
                      : t('stepsHint')}
                  </li>
                )}
              </ul>
            </div>
          ))}
        </div>
      </Card>
      <Card>
        <div class="stack">
          <Field label={t('to')} isGroup isRequired>
            <PeoplePicker
              label={t('to')}
              exclude={[user.id]}
              value={heir ? [heir] : []}
              onValue={setHeir}
            />
          </Field>
          {!user.hasLeft && (
            <Checkbox value={marksAsLeft} onValue={setMarksAsLeft}>
              {t('markAsLeft', { name: user.name })}
            </Checkbox>
          )}
          {failures.length > 0 && (
            <Notice tone="warning" title={t('failed', { count: failures.length })}>
              <div class="stack-tight">
                {failures.map(({ task, error }) => (
                  <div key={task.id}>
                    <TaskLink task={task} />
                    <div>{messageOf(error)}</div>
                  </div>
                ))}
                <div>{t('failedHint')}</div>
              </div>
            </Notice>
          )}
          {secondSeat.question}
          <ErrorNotice error={handOver.error} />
          <Button
            kind="primary"
            icon={Forward}
            disabled={!heir || parts.length === 0}
            isBusy={handOver.isBusy}
            onClick={() => handOver.run()}
          >
            {t('handOver')}
          </Button>
        </div>
      </Card>
    </div>
  );
}

export default function HandOverPage({ params: { id = '' } }: PageProps) {
  const user = useGet<User>(path`/users/${id}`);
  const holdings = useGet<Holdings>(path`/users/${id}/hand-over`);
  const reload = () => {
    user.reload();
    holdings.reload();
  };
  return (
    <Loaded from={user}>
      {(leaver) => (
        <>
          <PageHeader
            title={t('title', { name: leaver.name })}
            subtitle={t('hint')}
            backTo="/admin/users"
          />
          <Loaded from={holdings}>
            {(held) => <HandOver user={leaver} held={held} reload={reload} />}
          </Loaded>
        </>
      )}
    </Loaded>
  );
}
