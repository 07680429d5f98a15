/** Runs the draft on the process's past requests, a page at a time. */
import { History, Square } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useGroupNames } from '../../../domain/people/GroupNames';
import { api, path } from '../../../lib/api/client';
import { useNames } from '../../../lib/api/names';
import type { AskedStep, Replay as Page, ReplayDifference } from '../../../lib/api/types';
import { formatList, formatTime, withoutExpressions } from '../../../lib/i18n/format';
import { defineTexts } from '../../../lib/i18n/texts';
import { hrefOf } from '../../../lib/router/router';
import type { Editor } from '../../../modeling/editor';
import { Badge, Button, ErrorNotice, Noted, Notice, Table } from '../../../ui';
import { useAction } from '../../../ui/hooks';
import './controls.css';

const t = defineTexts({
  title: ['Past requests', '历史申请回放'],
  intro: [
    'See which past requests this draft would have treated differently. Nothing is stored, and nobody is told.',
    '查看哪些历史申请在此草稿下会有不同的走向。不保存任何数据，也不通知任何人。',
  ],
  run: ['Replay past requests', '回放历史申请'],
  stop: ['Stop', '停止'],
  progress: ['{done} of {total}', '{done} / {total}'],
  none: ['This process has no requests yet.', '此流程还没有任何申请。'],
  same: ['No difference in {count} {count|request|requests}.', '已回放 {count} 个申请，没有差异。'],
  differ: [
    '{different} of {count} {count|request|requests} would have gone differently',
    '{count} 个申请中有 {different} 个走向不同',
  ],
  withheld: [
    '{count} {count|request was|requests were} left out, since you may not see all of {count|its|their} data. Auditors and the process’s owners can replay all.',
    '有 {count} 个申请未回放，因为您无权查看其全部数据。审计员和流程负责人可以回放全部申请。',
  ],
  count: ['{outcome}: {count}', '{outcome}：{count} 个'],
  rerouted: ['Other people', '审批人不同'],
  stuck: ['Stuck', '无法继续'],
  control: ['Breaks a control', '违反管控规则'],
  request: ['Request', '申请'],
  untitled: ['Untitled', '未命名'],
  outcome: ['Outcome', '结果'],
  difference: ['With this draft', '按此草稿'],
  gained: ['Goes to {who} at “{step}”', '“{step}”交由 {who} 审批'],
  nobody: ['“{step}” reaches nobody', '“{step}”找不到审批人'],
  lost: ['No longer goes to {who} at “{step}”', '不再由 {who} 在“{step}”审批'],
  spared: ['No longer waits at “{step}”', '不再停在“{step}”'],
  refused: ['Ends as refused', '以拒绝结束'],
  shown: ['The newest {count} of each outcome are listed.', '每种结果只列出最近的 {count} 个。'],
});

export const replayText = t;

const OUTCOMES = ['control', 'stuck', 'rerouted'] as const;
const TONES = { control: 'danger', stuck: 'danger', rerouted: 'warning' } as const;
const LISTED_MAX = 100;

type Outcome = ReplayDifference['outcome'];

interface Tally {
  total: number;
  replayed: number;
  withheld: number;
  counts: Record<Outcome, number>;
  listed: ReplayDifference[];
}

const NOTHING: Tally = {
  total: 0,
  replayed: 0,
  withheld: 0,
  counts: { control: 0, stuck: 0, rerouted: 0 },
  listed: [],
};

function withPage(tally: Tally, page: Page): Tally {
  const counts = { ...tally.counts };
  const listed = page.items.filter(({ outcome }) => ++counts[outcome] <= LISTED_MAX);
  return {
    total: page.total ?? tally.total,
    replayed: tally.replayed + page.replayed,
    withheld: tally.withheld + page.withheld,
    counts,
    listed: [...tally.listed, ...listed],
  };
}

/** Without those whom the other run asks at the same step. */
function beyond(steps: AskedStep[], others: AskedStep[]): AskedStep[] {
  return steps.flatMap((step) => {
    const twin = others.find(({ activityId }) => activityId === step.activityId);
    const people = step.people.filter((id) => !twin?.people.includes(id));
    const groups = step.groups.filter((id) => !twin?.groups.includes(id));
    const hadAnybody = step.people.length + step.groups.length > 0;
    return hadAnybody && people.length + groups.length === 0 ? [] : { ...step, people, groups };
  });
}

function Differences({ listed }: Tally) {
  const { nameOf, namesOf, messageOf } = useNames();
  const groupName = useGroupNames();
  function sentence(step: AskedStep, isGained: boolean) {
    const { people, groups, name } = step;
    const who = formatList([...(people.length ? [namesOf(people)] : []), ...groups.map(groupName)]);
    const words = { who, step: withoutExpressions(name) };
    if (!who) return t(isGained ? 'nobody' : 'spared', words);
    return t(isGained ? 'gained' : 'lost', words);
  }
  const request = ({ id, name, businessKey, initiator, startedAt }: ReplayDifference) => (
    <Noted
      note={[initiator && nameOf(initiator), formatTime(startedAt)].filter(Boolean).join(' · ')}
    >
      <a href={hrefOf(path`/requests/${id}`)} target="_blank" rel="noreferrer">
        {name ?? businessKey ?? t('untitled')}
      </a>
    </Noted>
  );
  const difference = ({ error, refused, gained, lost }: ReplayDifference) =>
    [
      ...beyond(lost, gained).map((step) => sentence(step, false)),
      ...beyond(gained, lost).map((step) => sentence(step, true)),
      refused && t('refused'),
      error && messageOf(error),
    ].map((line, index) => line && <div key={index}>{line}</div>);
  return (
    <Table
      columns={[
        { title: t('request'), cell: request },
        {
          title: t('outcome'),
          cell: ({ outcome }) => <Badge tone={TONES[outcome]}>{t(outcome)}</Badge>,
        },
        { title: t('difference'), cell: difference },
      ]}
      rows={OUTCOMES.flatMap((kind) => listed.filter(({ outcome }) => outcome === kind))}
      keyOf={({ id }) => id}
    />
  );
}

function Result(tally: Tally) {
  const { total, replayed: count, withheld, counts, listed } = tally;
  const different = counts.control + counts.stuck + counts.rerouted;
  return (
    <>
      {total === 0 && <Notice title={t('none')} />}
      {count > 0 && different === 0 && <Notice tone="success" title={t('same', { count })} />}
      {different > 0 && (
        <Notice tone="warning" title={t('differ', { different, count })}>
          {OUTCOMES.filter((kind) => counts[kind] > 0)
            .map((kind) => t('count', { outcome: t(kind), count: counts[kind] }))
            .join(' · ')}
        </Notice>
      )}
      {withheld > 0 && <p class="muted">{t('withheld', { count: withheld })}</p>}
      {different > 0 && <Differences {...tally} />}
      {different > listed.length && <p class="muted">{t('shown', { count: LISTED_MAX })}</p>}
    </>
  );
}

export function Replay({ editor, processKey: key }: { editor: Editor; processKey: string }) {
  const [tally, setTally] = useState<Tally>();
  const goesOn = useRef(false);
  const stop = () => void (goesOn.current = false);
  useEffect(() => stop, []);
  const replay = useAction(
    async () => {
      const xml = await editor.xml();
      let sum = NOTHING;
      let after: Page['next'];
      setTally(undefined);
      goesOn.current = true;
      do {
        const page = await api.ask<Page>('/models/replay', { xml, key, after });
        sum = withPage(sum, page);
        setTally(sum);
        after = page.next;
      } while (after && (goesOn.current as boolean));
    },
    { showsError: true },
  );
  const done = tally ? tally.replayed + tally.withheld : 0;
  return (
    <div class="stack replay">
      <p class="muted">{t('intro')}</p>
      <div class="row">
        {replay.isBusy ? (
          <Button icon={Square} onClick={stop}>
            {t('stop')}
          </Button>
        ) : (
          <Button icon={History} onClick={() => replay.run()}>
            {t('run')}
          </Button>
        )}
        {replay.isBusy && <progress aria-label={t('title')} max={tally?.total} value={done} />}
        {tally && done < tally.total && <span>{t('progress', { done, total: tally.total })}</span>}
      </div>
      <ErrorNotice error={replay.error} />
      {tally && <Result {...tally} />}
    </div>
  );
}
