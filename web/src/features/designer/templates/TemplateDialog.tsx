import { useState } from 'preact/hooks';
import { GroupPicker, PeoplePicker } from '../../../domain/people/pickers';
import { api, path } from '../../../lib/api/client';
import { formatList } from '../../../lib/i18n/format';
import { language } from '../../../lib/i18n/language';
import { defineTexts } from '../../../lib/i18n/texts';
import { navigate } from '../../../lib/router/router';
import { Store, useStore } from '../../../lib/store';
import {
  Checkbox,
  Field,
  FormDialog,
  Loaded,
  Notice,
  toast,
  type ChangeDialogProps,
} from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import { createDraft, draftPath } from '../api';
import { LackingData, lackingOf, mayProvide, provide, type Data } from '../moving/data';
import { templateXml } from './file';
import {
  clashesIn,
  ROLES,
  rolesOf,
  stepsOf,
  takesGroups,
  type Cast,
  type GroupCast,
  type Role,
  type Template,
  type Words,
} from './template';
import './templates.css';

const t = defineTexts({
  publish: ['Publish', '发布'],
  open: ['Open in the designer', '在设计器中打开'],
  adjust: ['Adjust it in the designer first', '先在设计器中调整'],
  roles: ['Who fills its roles', '各角色由谁担任'],
  rolesHint: ['Where you name several, any one of them acts.', '指定多人时，由其中任意一人处理。'],
  byGroup: ['A group does this', '由用户组担任'],
  standIn: ['Stands in where an applicant has no manager', '发起人没有上级时代为审批'],
  controls: ['What it guarantees', '管控规则'],
  clash: ['{roles} must be different people.', '{roles}不能是同一个人。'],
  second: [
    'A process of this kind is already published. This adds another, and leaves that one alone.',
    '已发布过同类流程。此操作会另建一个，不影响已有的流程。',
  ],
  published: [
    '“{name}” is published. It is now under New request.',
    '“{name}”已发布，可在“发起申请”中使用。',
  ],
});

/** Kept from one template to the next, which share most of their roles. */
const chosenCast = new Store<Cast>({});
const chosenGroups = new Store<GroupCast>({});

/** Each of the template's roles is in one of the two. */
function useCast(template: Template): { cast: Cast; groups: GroupCast } {
  const [people, groups] = [useStore(chosenCast), useStore(chosenGroups)];
  const isGroups = (role: Role) => !!groups[role] && takesGroups(template, role);
  const part = (from: Cast, wanted: boolean) =>
    Object.fromEntries(
      rolesOf(template)
        .filter((role) => isGroups(role) === wanted)
        .map((role) => [role, from[role]]),
    );
  return { cast: part(people, false), groups: part(groups, true) };
}

const said = (words: Words) => words.in(language.value);

function freeKey(wanted: string, taken: string[]): string {
  let key = wanted;
  for (let number = 2; taken.includes(key); number++) key = `${wanted}-${number}`;
  return key;
}

const dataOf = ({ lists = [], draw }: Template): Data => ({
  lists: lists.map(({ id, name, columns }) => ({
    id,
    name: said(name),
    columns: columns.map((column) => ({ ...column, name: said(column.name) })),
  })),
  ledgers: draw ? [{ id: draw.ledger, name: said(draw.name) }] : [],
});

function RoleField({ template, role }: { template: Template; role: Role }) {
  const { cast, groups } = useCast(template);
  const setGroups = (ids?: string[]) => chosenGroups.set({ ...chosenGroups.value, [role]: ids });
  const label = said(ROLES[role]);
  const duties = stepsOf(template, role).map(({ name }) => said(name));
  const clash = clashesIn(template, cast).find((roles) => roles.at(-1) === role);
  return (
    <Field
      label={label}
      hint={[...duties, ...(role === template.standIn ? [t('standIn')] : [])].join(' · ')}
      error={clash && t('clash', { roles: formatList(clash.map((each) => said(ROLES[each]))) })}
      isRequired
      isGroup
    >
      {groups[role] ? (
        <GroupPicker label={label} isMultiple value={groups[role]} onValue={setGroups} />
      ) : (
        <PeoplePicker
          label={label}
          isMultiple
          value={cast[role] ?? []}
          onValue={(people) => chosenCast.set({ ...chosenCast.value, [role]: people })}
        />
      )}
      {takesGroups(template, role) && (
        <Checkbox value={!!groups[role]} onValue={(isOn) => setGroups(isOn ? [] : undefined)}>
          {t('byGroup')}
        </Checkbox>
      )}
    </Field>
  );
}

type Props = ChangeDialogProps & { template: Template; takenKeys: string[] };

export function TemplateDialog({ template, takenKeys, onChange, onClose }: Props) {
  const { cast, groups } = useCast(template);
  const [wantsDraft, setWantsDraft] = useState(false);
  const lacking = useLoad(() => lackingOf(dataOf(template)), [template]);
  const mustWait = !!lacking.data && !mayProvide(lacking.data);
  const isDraft = wantsDraft || mustWait;
  const roles = rolesOf(template);
  const name = said(template.name);
  const isCast =
    roles.every((role) => (groups[role] ?? cast[role])?.length) &&
    clashesIn(template, cast).length === 0;

  async function create() {
    const { withDiagram } = await import('./drawn');
    const key = freeKey(template.key, takenKeys);
    const xml = await withDiagram(templateXml(template, key, language.value, cast, groups));
    await provide(dataOf(template));
    const { id, revision } = await createDraft({ xml });
    if (isDraft) {
      navigate(draftPath(id));
      return;
    }
    // By way of a draft, which cannot replace what somebody else has published meanwhile.
    try {
      await api.post(path`/drafts/${id}/publish`, { revision });
    } catch (thrown) {
      await api.delete(path`/drafts/${id}`, { revision });
      throw thrown;
    } finally {
      onChange();
    }
    toast(t('published', { name }));
  }

  return (
    <FormDialog
      title={name}
      submitLabel={t(isDraft ? 'open' : 'publish')}
      canSubmit={isCast && !!lacking.data}
      onSubmit={create}
      onClose={onClose}
      isWide
    >
      <p>{said(template.description)}</p>
      {takenKeys.includes(template.key) && <Notice tone="warning">{t('second')}</Notice>}
      <div>
        <h3>{t('roles')}</h3>
        <small class="muted">{t('rolesHint')}</small>
      </div>
      <div class="template-roles">
        {roles.map((role) => (
          <RoleField key={role} template={template} role={role} />
        ))}
      </div>
      <div>
        <h3>{t('controls')}</h3>
        <ul class="template-controls">
          {template.controls.map((control) => (
            <li key={control.id}>{said(control.name)}</li>
          ))}
        </ul>
      </div>
      <Loaded from={lacking}>
        {(data) => <LackingData data={data} hint={template.upkeep && said(template.upkeep)} />}
      </Loaded>
      <Checkbox value={isDraft} onValue={setWantsDraft} disabled={mustWait}>
        {t('adjust')}
      </Checkbox>
    </FormDialog>
  );
}
