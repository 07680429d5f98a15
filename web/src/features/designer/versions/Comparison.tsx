import { ArrowRight, Equal } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { useLoad } from '../../../ui/hooks';
import { Diagram, type Mark } from '../../../domain/diagram/Diagram';
import { defineTexts } from '../../../lib/i18n/texts';
import { useNames } from '../../../lib/api/names';
import { Badge, Dialog, Empty, Loaded } from '../../../ui';
import { useDepartmentNames } from '../../../domain/people/departments';
import { useGroupNames } from '../../../domain/people/GroupNames';
import type { Comparison as Compared } from '../../../lib/api/types';
import { formatList, withoutExpressions } from '../../../lib/i18n/format';
import { comparison, type Change } from '../api';
import { kindName } from '../../../modeling/kinds';
import { describeRoute, describeSetting, learnRulesIn, type Subject } from './describe';
import { readFile, type File } from './files';
import './versions.css';

const t = defineTexts({
  title: ['Comparison', '版本比较'],
  version: ['Version {version}', '第 {version} 版'],
  changes: ['Changes', '变更内容'],
  cases: ['Who approves what', '审批权限的变化'],
  added: ['Added', '新增'],
  removed: ['Removed', '删除'],
  changed: ['Changed', '修改'],
  undoes: ['Undoes “{steps}”', '用于撤销“{steps}”'],
  same: ['They behave alike', '两者没有实质差异'],
  sameHint: ['At most, the layout differs.', '至多只有布局不同。'],
});

const TONES = { added: 'success', removed: 'danger', changed: 'warning' } as const;

export const versionLabel = (version: number) => t('version', { version });

interface Side {
  label: string;
  xml: string;
}

interface Sides {
  before: Side;
  after: Side;
}

type Files = [before: File, after: File];

const subjectsOf = ({ elementId, earlierId }: Change, files: Files): [Subject, Subject] => [
  { file: files[0], id: earlierId ?? elementId },
  { file: files[1], id: elementId },
];

/** A plain route that only makes room for a new step, or closes up after a removed one. */
function isRewiring(change: Change, changes: Change[], files: Files): boolean {
  const ends = subjectsOf(change, files).flatMap(({ file, id }) => file.endsOf(id));
  const isPlain =
    change.change === 'changed'
      ? change.settings.every(({ name }) => name === 'sourceRef' || name === 'targetRef')
      : !files.some((file) => file.conditionOf(change.elementId));
  return (
    change.element === 'sequenceFlow' &&
    isPlain &&
    changes.some((each) => each.change !== 'changed' && ends.includes(each.elementId))
  );
}

/** The event or link that comes and goes with a handler, whose own row tells of it. */
function goesWithHandler(change: Change, changes: Change[], files: Files): boolean {
  const { undoings } = files[change.change === 'removed' ? 0 : 1];
  const handler = undoings.find(({ parts }) => parts.includes(change.elementId))?.handler;
  return (
    change.change !== 'changed' &&
    changes.some((each) => each.elementId === handler && each.change === change.change)
  );
}

/** The gateway where branches meet, which comes and goes with the one where they part. */
function goesWithFork(change: Change, changes: Change[], files: Files): boolean {
  const file = files[change.change === 'removed' ? 0 : 1];
  const isItsFork = (each: Change) =>
    each.change === change.change && each.element === change.element && file.isFork(each.elementId);
  return (
    change.change !== 'changed' && file.isBareJoin(change.elementId) && changes.some(isItsFork)
  );
}

function kindOfChange({ element }: Change, { file, id }: Subject): string {
  if (file.undoings.some(({ parts }) => parts.includes(id)))
    return kindName(element === 'association' ? 'undoLink' : 'boundaryEventCompensate');
  const steps = file.undoings.flatMap(({ step, handler }) => (handler === id ? step : []));
  return steps.length > 0
    ? t('undoes', { steps: formatList(steps.map(file.nameOf)) })
    : kindName(element);
}

function ChangeRow(props: {
  change: Change;
  files: Files;
  isChosen: boolean;
  onChoose: () => void;
}) {
  const { change, files, isChosen, onChoose } = props;
  const names = {
    ofPerson: useNames().nameOf,
    ofGroup: useGroupNames(),
    ofDepartment: useDepartmentNames(),
  };
  const sides = subjectsOf(change, files);
  const subject = sides[change.change === 'removed' ? 0 : 1];
  // A route is named after its condition, so that one change would be listed twice.
  const settings = change.settings.filter(
    ({ name, after }) => name !== 'name' || after !== describeRoute(subject),
  );
  const isNamed = ['control', 'form', 'decision'].includes(change.element);
  const kind = kindOfChange(change, subject);
  return (
    <li class={isChosen ? 'model-change is-chosen' : 'model-change'}>
      <button type="button" onClick={onChoose}>
        <Badge tone={TONES[change.change]}>{t(change.change)}</Badge>
        <strong class="grow">
          {isNamed ? (change.name ?? kind) : subject.file.nameOf(subject.id)}
        </strong>
        <small class="muted">{kind}</small>
      </button>
      {change.change !== 'changed' && change.element === 'sequenceFlow' && (
        <div class="change-setting">{describeRoute(subject)}</div>
      )}
      {settings.map((setting) => {
        const { label, before, after } = describeSetting(setting, sides, names);
        return (
          <div key={setting.name} class="change-setting">
            <div class="muted">{label}</div>
            <del>{before}</del> <ArrowRight /> <ins>{after}</ins>
          </div>
        );
      })}
    </li>
  );
}

function Comparison({ before, after, files, changes, cases }: Sides & Compared & { files: Files }) {
  const [focus, setFocus] = useState<string>();
  const marks: Record<string, Mark> = Object.fromEntries(
    changes.flatMap((each) => subjectsOf(each, files).map(({ id }) => [id, each.change])),
  );
  const listed = changes.filter(
    (change) =>
      ![isRewiring, goesWithHandler, goesWithFork].some((isImplied) =>
        isImplied(change, changes, files),
      ),
  );
  return (
    <div class="model-comparison">
      {[before, after].map(({ label, xml }, index) => (
        <section key={index} aria-label={label}>
          <Diagram xml={xml} height="fill" marks={marks} focus={focus} onSelect={setFocus} />
          <Badge>{label}</Badge>
        </section>
      ))}
      <aside aria-label={t('changes')}>
        {changes.length === 0 && <Empty icon={Equal} title={t('same')} hint={t('sameHint')} />}
        {cases.length > 0 && (
          <div class="changed-cases">
            <h3>{t('cases')}</h3>
            {cases.map((sentence) => (
              <p key={sentence}>{withoutExpressions(sentence)}</p>
            ))}
          </div>
        )}
        <ul class="plain-list">
          {listed.map((change) => (
            <ChangeRow
              key={`${change.element} ${change.elementId}`}
              change={change}
              files={files}
              isChosen={change.elementId === focus}
              onChoose={() => setFocus(change.elementId)}
            />
          ))}
        </ul>
      </aside>
    </div>
  );
}

export function ComparisonDialog({
  load,
  onClose,
}: {
  load: () => Promise<Sides>;
  onClose: () => void;
}) {
  const loading = useLoad(async () => {
    const sides = await load();
    const compared = await comparison(sides.before.xml, sides.after.xml);
    const files: Files = [readFile(sides.before.xml), readFile(sides.after.xml)];
    await learnRulesIn(compared.changes, files);
    return { ...sides, ...compared, files };
  }, []);
  return (
    <Dialog title={t('title')} onClose={onClose}>
      <Loaded from={loading}>{(loaded) => <Comparison {...loaded} />}</Loaded>
    </Dialog>
  );
}
