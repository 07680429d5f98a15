import { is } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { Badge, Checkbox, Field, Select } from '../../../ui';
import { toggled } from '../../../ui/fields';
import { Picker } from '../../../ui/Picker';
import type { Prospect } from '../api';
import { AVAILABILITY_TONES, availabilityName } from '../availability';
import { stepNameIn } from '../../../modeling/kinds';
import { read, readList, splitList } from '../../../modeling/attributes';
import { isVote } from '../../../modeling/signing';
import { useSubject } from './context';
import { Section } from './Section';
import { ChoiceSetting, FlagSetting, Labelled, labelOfSetting, optionsOf } from './settings';

const t = defineTexts({
  title: ['Rejecting', '驳回设置'],
  defaults: ['Rejecting: defaults for all steps', '驳回：各节点的默认设置'],
  returning: ['When rejected to here', '被驳回到此节点时'],
  pick: ['Pick an earlier step', '选择之前的节点'],
  table: ['What the reject button offers', '驳回时可选的目标'],
  nothingBefore: ['No step comes before this one.', '此节点之前没有其他节点。'],
  isVote: [
    'A reject here is a vote against. Where a failed vote goes is set under Approvers.',
    '此节点的驳回计为反对票。投票未通过后的去向，请在“审批人设置”中选择。',
  ],
  anything: ['Anything that they can see changes', '其可见的任何内容有变化'],
  chosen: ['One of these fields changes', '以下字段有变化'],
  nothing: ['Never', '从不'],
});

function Kinds() {
  const { element, process, get, set } = useSubject();
  const inherited = (element === process ? '' : read(process, 'bf:rejectTo')) || 'previous';
  const whenAbsent = get('bf:approvers') === 'initiator' ? 'none' : inherited;
  const kinds = splitList(get('bf:rejectTo') || whenAbsent);
  return (
    <Labelled name="bf:rejectTo" isGroup>
      {optionsOf('bf:rejectTo').map(({ value, label }) => (
        <Checkbox
          key={value}
          value={kinds.includes(value)}
          onValue={(isIn) =>
            set({ 'bf:rejectTo': toggled(kinds, value, isIn).join(' ') || 'none' })
          }
        >
          {label}
        </Checkbox>
      ))}
    </Labelled>
  );
}

/** Offers only what the server says is safe. */
function TargetPicker({ prospects }: { prospects: Prospect[] }) {
  const { editor, element, set } = useSubject();
  const nameOf = stepNameIn(editor);
  const safe = prospects
    .filter(({ candidate }) => candidate !== 'never')
    .map(({ activityId, candidate }) => ({
      id: activityId,
      name: nameOf(activityId),
      detail: availabilityName(candidate),
    }));
  const search = (text: string) =>
    Promise.resolve(safe.filter(({ name }) => name.toLowerCase().includes(text.toLowerCase())));
  return (
    <Labelled name="bf:rejectTargets" isGroup>
      <Picker
        isMultiple
        label={labelOfSetting('bf:rejectTargets')}
        placeholder={t('pick')}
        search={search}
        nameOf={nameOf}
        value={readList(element, 'bf:rejectTargets')}
        onValue={(ids) => set({ 'bf:rejectTargets': ids.join(' ') })}
      />
    </Labelled>
  );
}

function TargetTable({ prospects }: { prospects: Prospect[] }) {
  const nameOf = stepNameIn(useSubject().editor);
  return (
    <Field label={t('table')} isGroup>
      {prospects.length === 0 && <small class="muted">{t('nothingBefore')}</small>}
      <ul class="plain-list target-table">
        {prospects.map(({ activityId, offered, obstacle }) => (
          <li key={activityId}>
            <span class="grow">{nameOf(activityId)}</span>
            <Badge tone={AVAILABILITY_TONES[offered]}>{availabilityName(offered)}</Badge>
            {offered !== 'always' && obstacle && <small class="muted">{obstacle.message}</small>}
          </li>
        ))}
      </ul>
    </Field>
  );
}

export function RejectSection({ prospects }: { prospects?: Prospect[] }) {
  const { element, process } = useSubject();
  return (
    <Section title={t('title')} isOpen>
      {isVote(element) ? (
        <small class="muted">{t('isVote')}</small>
      ) : (
        <>
          <Kinds />
          {prospects && <TargetPicker prospects={prospects} />}
        </>
      )}
      {prospects && <TargetTable prospects={prospects} />}
      <ChoiceSetting name="bf:resume" whenAbsent={read(process, 'bf:resume')} />
    </Section>
  );
}

export function RejectDefaultsSection() {
  return (
    <Section title={t('defaults')} isOpen>
      <Kinds />
      <ChoiceSetting name="bf:participants" />
      <ChoiceSetting name="bf:resume" />
    </Section>
  );
}

function Recheck() {
  const { element, variables, get, set } = useSubject();
  const watched = readList(element, 'bf:recheck');
  const whenListed = watched.length > 0 ? 'chosen' : 'nothing';
  const others = watched.filter((name) => !variables.some((each) => each.name === name));
  const offered = [...variables, ...others.map((name) => ({ name, label: name }))];
  const values = {
    anything: '',
    chosen: offered.map(({ name }) => name).join(' '),
    nothing: 'none',
  };
  const ways = (['anything', 'chosen', 'nothing'] as const).filter(
    (way) => way !== 'chosen' || values.chosen,
  );
  return (
    <>
      <Labelled name="bf:recheck">
        <Select
          options={ways.map((value) => ({ value, label: t(value) }))}
          value={get('bf:recheck') ? whenListed : 'anything'}
          onValue={(way) => set({ 'bf:recheck': values[way] })}
        />
      </Labelled>
      {watched.length > 0 && (
        <div class="checkbox-grid">
          {offered.map(({ name, label }) => (
            <Checkbox
              key={name}
              value={watched.includes(name)}
              onValue={(isIn) =>
                set({ 'bf:recheck': toggled(watched, name, isIn).join(' ') || 'none' })
              }
            >
              {label}
            </Checkbox>
          ))}
        </div>
      )}
    </>
  );
}

export function ReturningSection() {
  const { element, process, get } = useSubject();
  const names = ['bf:rejectable', 'bf:participants', 'bf:recheck', 'bf:barrier'];
  return (
    <Section title={t('returning')} hasSettings={names.some(get)}>
      <FlagSetting name="bf:rejectable" whenAbsent />
      {is(element, 'UserTask') && (
        <>
          <ChoiceSetting name="bf:participants" whenAbsent={read(process, 'bf:participants')} />
          <Recheck />
          <FlagSetting name="bf:barrier" />
        </>
      )}
    </Section>
  );
}
