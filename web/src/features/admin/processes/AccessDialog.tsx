import { useState } from 'preact/hooks';
import { DepartmentPicker, GroupPicker, PeoplePicker } from '../../../domain/people/pickers';
import { api, path } from '../../../lib/api/client';
import type { ProcessAccess, Stewards } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { Checkbox, Field, FormDialog, Loaded, toast } from '../../../ui';
import { useGet } from '../../../ui/hooks';

const t = defineTexts({
  title: ['Who looks after “{name}”', '“{name}”的权限'],
  owners: ['Owners', '负责人'],
  ownersHint: [
    'They see all of its requests, and may reassign, move, suspend or cancel them.',
    '可查看该流程申请的全部内容，并可改派、调整、挂起或撤销。',
  ],
  readers: ['Readers', '查看者'],
  readersHint: [
    'They see and export its requests, without the fields that its designer hides from them.',
    '可查看和导出该流程的申请，但看不到设计者对其隐藏的字段。',
  ],
  editors: ['Editors', '编辑者'],
  editorsHint: [
    'Of the designers, only these may publish it. With nobody named, all may.',
    '设计者中只有这些人可以发布该流程。留空则所有设计者均可发布。',
  ],
  people: ['People', '人员'],
  groups: ['Groups', '用户组'],
  departments: ['Only requests from these departments', '仅限这些部门的申请'],
  departmentsHint: [
    'With the departments below them. Empty means all.',
    '包含下级部门。留空表示不限。',
  ],
  own: [
    'Only requests from their own department, besides those',
    '仅限本人所在部门（及上面所选部门）的申请',
  ],
});

interface CircleProps {
  part: keyof ProcessAccess;
  value: Stewards;
  onValue: (value: Stewards) => void;
}

function Circle({ part, value, onValue }: CircleProps) {
  const list = (name: 'users' | 'groups' | 'departments', label: string) => ({
    label,
    isMultiple: true,
    value: value[name] ?? [],
    onValue: (ids: string[]) => onValue({ ...value, [name]: ids }),
  });
  const isNamed = [value.users, value.groups].some((ids) => ids?.length);
  return (
    <section class="stack" aria-label={t(part)}>
      <div>
        <h3>{t(part)}</h3>
        <small class="muted">{t(`${part}Hint`)}</small>
      </div>
      <div class="access-pair">
        <Field label={t('people')} isGroup>
          <PeoplePicker {...list('users', t('people'))} />
        </Field>
        <Field label={t('groups')} isGroup>
          <GroupPicker {...list('groups', t('groups'))} />
        </Field>
      </div>
      {part !== 'editors' && isNamed && (
        <>
          <Field label={t('departments')} hint={t('departmentsHint')} isGroup>
            <DepartmentPicker {...list('departments', t('departments'))} />
          </Field>
          <Checkbox
            value={value.ownDepartment ?? false}
            onValue={(ownDepartment) => onValue({ ...value, ownDepartment })}
          >
            {t('own')}
          </Checkbox>
        </>
      )}
    </section>
  );
}

export function AccessDialog(props: { processKey: string; name: string; onClose: () => void }) {
  const route = path`/processes/${props.processKey}/access`;
  const loading = useGet<ProcessAccess>(route);
  const [edits, setEdits] = useState<Partial<ProcessAccess>>({});
  return (
    <FormDialog
      title={t('title', { name: props.name })}
      isWide
      submitLabel={common('save')}
      canSubmit={loading.data !== undefined}
      onSubmit={() =>
        api.put(route, { ...loading.data, ...edits }).then(() => toast(common('saved')))
      }
      onClose={props.onClose}
    >
      <Loaded from={loading}>
        {(saved) =>
          (['owners', 'readers', 'editors'] as const).map((part) => (
            <Circle
              key={part}
              part={part}
              value={edits[part] ?? saved[part]}
              onValue={(value) => setEdits({ ...edits, [part]: value })}
            />
          ))
        }
      </Loaded>
    </FormDialog>
  );
}
