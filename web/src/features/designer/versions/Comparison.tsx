import { ArrowRight, Equal } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import { useLoad } from '../../../ui/hooks';
import { Diagram, type Mark } from '../../../domain/diagram/Diagram';
import { defineTexts } from '../../../lib/i18n/texts';
import { useNames } from '../../../lib/api/names';
import { Badge, Dialog, Empty, Loaded } from '../../../ui';
import { compare, type Change } from '../api';
import { kindName } from '../../../modeling/kinds';
import { describeSetting, learnRulesIn } from './describe';
import './versions.css';

const t = defineTexts({
  title: ['Comparison', '版本比较'],
  version: ['Version {version}', '第 {version} 版'],
  changes: ['Changes', '变更内容'],
  added: ['Added', '新增'],
  removed: ['Removed', '删除'],
  changed: ['Changed', '修改'],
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

/** Names by id. A route with no name is known by its two ends. */
function namesIn(files: string[]): (id: string) => string {
  const byId = new Map<string, Element>();
  for (const xml of files) {
    for (const element of new DOMParser()
      .parseFromString(xml, 'text/xml')
      .querySelectorAll('[id]')) {
      byId.set(element.id, element);
    }
  }
  function ownName(id: string | null): string {
    const element = byId.get(id ?? '');
    return (
      [element?.getAttribute('name'), element && kindName(element.localName), id].find(Boolean) ??
      ''
    );
  }
  return (id) => {
    const flow = byId.get(id);
    if (!flow?.hasAttribute('sourceRef') || flow.getAttribute('name')) return ownName(id);
    return `${ownName(flow.getAttribute('sourceRef'))} → ${ownName(flow.getAttribute('targetRef'))}`;
  };
}

function ChangeRow(props: {
  change: Change;
  nameOf: (id: string) => string;
  isChosen: boolean;
  onChoose: () => void;
}) {
  const { change, nameOf, isChosen, onChoose } = props;
  const names = { ofElement: nameOf, ofPerson: useNames().nameOf };
  return (
    <li class={isChosen ? 'model-change is-chosen' : 'model-change'}>
      <button type="button" onClick={onChoose}>
        <Badge tone={TONES[change.change]}>{t(change.change)}</Badge>
        <strong class="grow">{nameOf(change.elementId)}</strong>
      </button>
      {change.settings.map((setting) => {
        const { label, before, after } = describeSetting(setting, names);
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

function Comparison({ before, after, changes }: Sides & { changes: Change[] }) {
  const [focus, setFocus] = useState<string>();
  const nameOf = useMemo(() => namesIn([before.xml, after.xml]), []);
  const marks: Record<string, Mark> = Object.fromEntries(
    changes.map((each) => [each.elementId, each.change]),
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
        <ul class="plain-list">
          {changes.map((change) => (
            <ChangeRow
              key={change.elementId}
              change={change}
              nameOf={nameOf}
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
    const changes = await compare(sides.before.xml, sides.after.xml);
    await learnRulesIn(changes);
    return { ...sides, changes };
  }, []);
  return (
    <Dialog title={t('title')} onClose={onClose}>
      <Loaded from={loading}>{(loaded) => <Comparison {...loaded} />}</Loaded>
    </Dialog>
  );
}
