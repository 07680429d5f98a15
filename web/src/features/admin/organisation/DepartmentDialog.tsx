import { useState } from 'preact/hooks';
import { changesOf } from '../changes';
import { refuseIfTaken } from '../creation';
import { api, path } from '../../../lib/api/client';
import type { Department } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { PeoplePicker } from '../../../domain/people/pickers';
import { Field, FormDialog, TextInput, toast } from '../../../ui';
import { Picker } from '../../../ui/Picker';
import { branchesOf, matching } from './departments';
import { fieldLabel } from './fieldLabels';
import { postChanges, PostRows, type PostRow } from './PostRows';
import { t } from './departmentTexts';

const SUGGESTIONS = 20;

interface Props {
  departments: Department[];
  /** It has no id while it is new. */
  department: Partial<Department>;
  onSaved: (id: string) => void;
  onClose: () => void;
}

export function DepartmentDialog({ departments, department, onSaved, onClose }: Props) {
  const isNew = department.id === undefined;
  const [id, setId] = useState(department.id ?? '');
  const [name, setName] = useState(department.name ?? '');
  const [parent, setParent] = useState(department.parent ?? null);
  const [head, setHead] = useState(department.head ?? null);
  const [rows, setRows] = useState<PostRow[]>(Object.entries(department.posts ?? {}));

  async function save() {
    const savedId = department.id ?? (id.trim() || name.trim());
    const route = path`/departments/${savedId}`;
    const settings = { name: name.trim(), parent, head };
    const posts = postChanges(department.posts, rows);
    if (isNew) {
      await refuseIfTaken(route, savedId);
      await api.put(route, { ...settings, posts });
    } else {
      await api.patch(route, { ...changesOf(department, settings), posts });
    }
    toast(common('saved'));
    onSaved(savedId);
  }

  /** A department cannot lie in itself, nor in one of its own parts. */
  function searchParents(text: string) {
    const outside = branchesOf(departments, (branch) => branch.department.id === department.id)
      .map((branch) => branch.department)
      .filter((other) => other.id !== department.id);
    const found = matching(outside, text).slice(0, SUGGESTIONS);
    return Promise.resolve(found.map((other) => ({ ...other, detail: other.id })));
  }

  return (
    <FormDialog
      title={department.name ?? t('add')}
      submitLabel={common('save')}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={common('name')} isRequired>
        <TextInput required value={name} onValue={setName} />
      </Field>
      <Field label={fieldLabel('id')} hint={isNew ? t('idHint') : undefined}>
        <TextInput disabled={!isNew} value={id} onValue={setId} />
      </Field>
      <Field label={fieldLabel('parent')} isGroup>
        <Picker
          label={fieldLabel('parent')}
          placeholder={t('find')}
          search={searchParents}
          nameOf={(other) => departments.find((each) => each.id === other)?.name ?? other}
          value={parent ? [parent] : []}
          onValue={([chosen = null]) => setParent(chosen)}
        />
      </Field>
      <Field label={fieldLabel('head')} isGroup>
        <PeoplePicker
          label={fieldLabel('head')}
          value={head ? [head] : []}
          onValue={([chosen = null]) => setHead(chosen)}
        />
      </Field>
      <PostRows rows={rows} onRows={setRows} />
    </FormDialog>
  );
}
