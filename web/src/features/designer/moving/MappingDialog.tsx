import { useState } from 'preact/hooks';
import { DepartmentPicker, GroupPicker, PeoplePicker } from '../../../domain/people/pickers';
import { defineTexts } from '../../../lib/i18n/texts';
import { navigate } from '../../../lib/router/router';
import { Field, FormDialog, Loaded, Notice } from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import { createDraft, draftPath } from '../api';
import { strangersIn, type Bundle, type Stranger } from './bundle';
import { LackingData, lackingOf, provide } from './data';
import { withMentions } from './mentions';

const t = defineTexts({
  title: ['Import from another server', '从其他服务器导入'],
  submit: ['Open as a draft', '生成草稿'],
  ask: [
    'The process names these. Choose who takes their place here.',
    '流程中指定了以下对象，请选择他们在本服务器上对应的对象。',
  ],
  allKnown: [
    'This server has everybody whom the process names.',
    '流程中指定的人员、用户组和部门在本服务器上都存在。',
  ],
  user: ['{name} (person)', '{name}（成员）'],
  group: ['{name} (group)', '{name}（用户组）'],
  department: ['{name} (department)', '{name}（部门）'],
  namesake: ['Found here by name.', '已按名称匹配。'],
  renamed: ['The same id is “{name}” here.', '相同的标识在本服务器上是“{name}”。'],
  absent: ['Not on this server.', '本服务器上没有。'],
});

const PICKERS = { user: PeoplePicker, group: GroupPicker, department: DepartmentPicker };

const keyOf = (kind: string, id: string) => `${kind} ${id}`;

function hintFor({ namesake, nameHere }: Stranger) {
  if (nameHere) return t('renamed', { name: nameHere });
  return t(namesake ? 'namesake' : 'absent');
}

export function MappingDialog({ bundle, onClose }: { bundle: Bundle; onClose: () => void }) {
  const plan = useLoad(() => Promise.all([strangersIn(bundle), lackingOf(bundle)]), [bundle]);
  const [picked, setPicked] = useState<Record<string, string[]>>({});
  const [strangers = []] = plan.data ?? [];
  const valueOf = ({ kind, id, namesake }: Stranger) =>
    picked[keyOf(kind, id)] ?? (namesake ? [namesake] : []);

  async function create() {
    const mapping = new Map(strangers.map((each) => [keyOf(each.kind, each.id), valueOf(each)[0]]));
    const xml = withMentions(bundle.xml, (kind, id) => mapping.get(keyOf(kind, id)) ?? id);
    await provide(bundle);
    navigate(draftPath((await createDraft({ xml })).id));
  }

  function field(stranger: Stranger) {
    const { kind, id, name } = stranger;
    const [Picker, key, label] = [PICKERS[kind], keyOf(kind, id), t(kind, { name })];
    return (
      <Field key={key} label={label} hint={hintFor(stranger)} isRequired isGroup>
        <Picker
          label={label}
          value={valueOf(stranger)}
          onValue={(ids) => setPicked({ ...picked, [key]: ids })}
        />
      </Field>
    );
  }

  return (
    <FormDialog
      title={t('title')}
      submitLabel={t('submit')}
      canSubmit={!!plan.data && strangers.every((each) => valueOf(each).length > 0)}
      onSubmit={create}
      onClose={onClose}
    >
      <Loaded from={plan}>
        {([, lacking]) => (
          <>
            {strangers.length > 0 ? (
              <p>{t('ask')}</p>
            ) : (
              <Notice tone="success">{t('allKnown')}</Notice>
            )}
            {strangers.map(field)}
            <LackingData data={lacking} />
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
