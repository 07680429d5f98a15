/** The components that hold no value. A page loads nothing from another host, so what lies there
 * becomes a link. */
import { useMemo } from 'preact/hooks';
import type { JsonValue } from '../../lib/api/json';
import { Button, Table } from '../../ui';
import { useLoad } from '../../ui/hooks';
import type { Place } from './places';
import { isObject, valueAt, spelt } from './schema';
import { textOf } from './words';

function RichText({ source, isMarkdown }: { source: string; isMarkdown: boolean }) {
  const module = useLoad(() => import('./richText'), []).data;
  const built = useMemo(() => module?.richText(source, isMarkdown), [module, source, isMarkdown]);
  return <div class="rich-text">{built}</div>;
}

function Outside({ url, name }: { url: string; name: string }) {
  return /^(https?:|\/)/i.test(url) ? (
    <a class="typed" href={url} target="_blank" rel="noopener noreferrer">
      {name || url}
    </a>
  ) : (
    <span class="typed">{name}</span>
  );
}

/** The list that a member's formula gave. */
function listAt(place: Place, member: string): JsonValue[] {
  const list = place.state.texts?.[member];
  return Array.isArray(list) ? list : [];
}

function DataTable({ place }: { place: Place }) {
  const { columns = [], columnsExpression } = place.component;
  const named = columnsExpression ? listAt(place, 'columnsExpression').filter(isObject) : columns;
  const rows = listAt(place, 'dataSource');
  return (
    <div class="value-table">
      <Table
        columns={named.map(({ key, label }) => ({
          title: spelt(label),
          cell: (index: number) => textOf(valueAt(rows[index], spelt(key).split('.'))),
        }))}
        rows={[...rows.keys()]}
        keyOf={String}
      />
    </div>
  );
}

function Documents({ place }: { place: Place }) {
  const links = listAt(place, 'dataSource').map((each, index) => (
    <Outside
      key={index}
      url={spelt(valueAt(each, ['endpoint']))}
      name={spelt(valueAt(each, ['metadata', 'fileName']))}
    />
  ));
  return <>{links}</>;
}

export function Content({ place }: { place: Place }) {
  const { component, filling, label } = place;
  switch (component.type) {
    case 'text':
    case 'html': {
      const member = component.type === 'text' ? 'text' : 'content';
      // A formula's whole result may be what somebody typed.
      if (component[member]?.startsWith('=')) return <p class="typed">{place.text(member)}</p>;
      return <RichText source={place.text(member)} isMarkdown={member === 'text'} />;
    }
    case 'image': {
      const [source, alt] = [place.text('source'), place.text('alt')];
      const isOwn = /^(data:image\/|\/(?![/\\]))/.test(source);
      return isOwn ? <img src={source} alt={alt} /> : <Outside url={source} name={alt} />;
    }
    case 'iframe':
      return <Outside url={place.text('url')} name={label} />;
    case 'table':
    case 'documentPreview':
      return (
        <div class="form-lines">
          {label && <span class="field-label">{label}</span>}
          {component.type === 'table' ? <DataTable place={place} /> : <Documents place={place} />}
        </div>
      );
    case 'button': {
      const reset = () => filling.sheet.change([], () => undefined);
      const press = component.action === 'reset' ? reset : () => void filling.check();
      return place.isLocked ? null : <Button onClick={press}>{label}</Button>;
    }
    case 'separator':
      return <hr />;
    case 'spacer':
      return <div style={{ height: component.height ?? 60 }} />;
    default:
      return null;
  }
}
