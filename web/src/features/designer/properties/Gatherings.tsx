import { ArrowRight, X } from 'lucide-preact';
import type { Moddle } from '../../../domain/diagram/bpmn';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { Field, IconButton } from '../../../ui';
import {
  createGathering,
  gatheringsIn,
  readGathering,
  type Gathering,
  type Member,
} from '../../../modeling/repeating';
import { asOptions } from '../../../modeling/variables';
import { useSubject } from './context';
import { LazyInput } from './inputs';
import { Labelled, labelOfSetting } from './settings';
import { AddButton } from './AddButton';

const t = defineTexts({
  addList: ['Add a list', '添加列表'],
  removeList: ['Remove this list', '删除此列表'],
  list: ['Name of the list', '列表名称'],
  members: ['Each entry holds', '每一项包含'],
  addMember: ['Add a value', '添加一个值'],
  source: ['Variable or formula', '变量或公式'],
  target: ['Under the name', '保存为'],
});

interface Props {
  gathering: Gathering;
  onValue: (changed?: Gathering) => void;
}

function Members({ gathering, onValue }: Props) {
  const { variables } = useSubject();
  const { members } = gathering;
  const replace = (old: Member, ...added: Member[]) =>
    onValue({ ...gathering, members: members.flatMap((each) => (each === old ? added : each)) });
  return (
    <Field label={t('members')} isGroup>
      {members.map((member, index) => (
        <div key={`${index}/${members.length}`} class="input-row">
          <LazyInput
            label={t('source')}
            placeholder={t('source')}
            suggestions={asOptions(variables)}
            value={member.source}
            onValue={(source) => replace(member, { ...member, source })}
          />
          <ArrowRight />
          <LazyInput
            label={t('target')}
            placeholder={/^[\p{L}\d_]+$/u.test(member.source) ? member.source : t('target')}
            value={member.target}
            onValue={(target) => replace(member, { ...member, target })}
          />
          <IconButton isSmall icon={X} label={common('delete')} onClick={() => replace(member)} />
        </div>
      ))}
      <AddButton
        label={t('addMember')}
        onClick={() => onValue({ ...gathering, members: [...members, { source: '', target: '' }] })}
      />
    </Field>
  );
}

function GatheringFields({ gathering, onValue }: Props) {
  return (
    <div class="gathering">
      <div class="input-row">
        <LazyInput
          label={t('list')}
          placeholder={t('list')}
          value={gathering.target}
          onValue={(target) => onValue({ ...gathering, target })}
        />
        <IconButton isSmall icon={X} label={t('removeList')} onClick={() => onValue()} />
      </div>
      {gathering.members.length === 0 && (
        <Field label={labelOfSetting('bf:value')}>
          <LazyInput
            placeholder="= score"
            value={gathering.value}
            onValue={(value) => onValue({ ...gathering, value })}
          />
        </Field>
      )}
      {!gathering.value && <Members gathering={gathering} onValue={onValue} />}
    </div>
  );
}

/** Each is replaced whole, since bpmn-js cannot undo a change inside an element that it does not
 * know. */
export function Gatherings({ loop }: { loop: Moddle }) {
  const { editor } = useSubject();
  const all = gatheringsIn(editor, loop);
  const swap = (removed?: Moddle, added?: Gathering) =>
    editor.swapExtension(loop, removed, added && createGathering(editor, added));
  return (
    <Labelled name="flowable:variableAggregation" isGroup>
      {all.map((element, index) => (
        <GatheringFields
          key={`${index}/${all.length}`}
          gathering={readGathering(element)}
          onValue={(changed) => swap(element, changed)}
        />
      ))}
      <AddButton
        label={t('addList')}
        onClick={() =>
          swap(undefined, { target: '', value: '', members: [{ source: '', target: '' }] })
        }
      />
    </Labelled>
  );
}
