import { useState } from 'preact/hooks';
import { api } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import type { Calendar } from '../../../lib/api/types';
import { defineTexts } from '../../../lib/i18n/texts';
import { navigate } from '../../../lib/router/router';
import { Choices, Field, FormDialog, TextInput } from '../../../ui';
import { createDraft, draftPath, latestVersion } from '../api';
import { checkId } from '../../../modeling/names';
import { starterXml, type Starter } from './starter';

const t = defineTexts({
  title: ['New process', '新建流程'],
  create: ['Create', '创建'],
  name: ['Name', '名称'],
  example: ['Purchase request', '例如：采购申请'],
  key: ['Key', '流程标识'],
  keyHint: ['Other systems start the process by this.', '外部系统通过此标识发起流程。'],
  taken: ['A process with the key “{key}” is already published.', '已存在标识为“{key}”的流程。'],
  takenHint: ['Choose another key, or edit that process.', '请换一个标识，或直接编辑该流程。'],
  from: ['Begin with', '初始内容'],
  approval: ['A simple approval', '简单审批'],
  approvalHint: [
    'A form, and one approval by the initiator’s manager.',
    '一张申请表，由发起人的直属上级审批。',
  ],
  blank: ['An empty diagram', '空白流程'],
  blankHint: ['Just the start.', '只有开始节点。'],
});

const STARTERS = ['approval', 'blank'] as const;

function keyFor(name: string, fallback: string): string {
  const words = /^[a-z][ -~]*$/i.test(name) ? name.toLowerCase().match(/[a-z0-9]+/g) : null;
  return words?.join('-') ?? fallback;
}

export function NewModelDialog({ onClose }: { onClose: () => void }) {
  const [fallback] = useState(() => `process-${Date.now().toString(36)}`);
  const [name, setName] = useState('');
  const [typedKey, setTypedKey] = useState<string>();
  const [starter, setStarter] = useState<Starter>('approval');
  const key = typedKey ?? keyFor(name.trim(), fallback);
  async function create() {
    if (await latestVersion(key)) throw ApiError.of(t('taken', { key }), t('takenHint'));
    const { timeZone } = await api.get<Calendar>('/calendar');
    const xml = starterXml(starter, key, name.trim(), timeZone);
    const address = draftPath((await createDraft({ xml })).id);
    navigate(starter === 'blank' ? `${address}?view=diagram` : address);
  }
  return (
    <FormDialog
      title={t('title')}
      submitLabel={t('create')}
      canSubmit={name.trim() !== '' && !checkId(key)}
      onSubmit={create}
      onClose={onClose}
    >
      <Field label={t('name')} isRequired>
        <TextInput value={name} onValue={setName} placeholder={t('example')} maxLength={200} />
      </Field>
      <Field label={t('key')} hint={t('keyHint')} error={checkId(key)}>
        <TextInput value={key} onValue={setTypedKey} maxLength={200} spellcheck={false} />
      </Field>
      <Choices
        label={t('from')}
        options={STARTERS.map((value) => ({ value, label: t(value), hint: t(`${value}Hint`) }))}
        value={starter}
        onValue={setStarter}
      />
    </FormDialog>
  );
}
