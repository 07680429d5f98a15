/** The palette, and a sketch of the form in which fields are selected and dragged. */
import { TextCursorInput } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Moddle } from '../../../domain/diagram/bpmn';
import { isList, labelOf } from '../../../domain/forms/schema';
import type { FormComponent } from '../../../lib/api/form';
import { defineTexts, textIn } from '../../../lib/i18n/texts';
import { formTitle } from '../../../modeling/forms';
import {
  childrenIn,
  holdersOf,
  isDisputed,
  isRepeat,
  linesOf,
  placeAt,
  type FormRecord,
  type Place,
} from '../../../modeling/record';
import { operandsOf } from '../../../modeling/variables';
import { Badge, Empty } from '../../../ui';
import { describeFormula } from '../formulas/recipes';
import { fitsAt, type FormEdits, type Spot } from './edits';
import { FIELD_GROUPS, kindNameOf, kindOf, type FieldKind } from './fieldKinds';

const t = defineTexts({
  fields: ['Fields', '字段'],
  empty: ['This form has no fields yet', '表单中还没有字段'],
  emptyHint: ['Click one on the left, or drag it here.', '点击左侧的字段，或将其拖到此处。'],
  emptyHolder: [
    'Select this, then click fields on the left.',
    '选中此处后，点击左侧的字段即可加入。',
  ],
  part: ['Added by the form “{name}”', '来自表单“{name}”'],
  conditional: ['Sometimes', '按条件显示'],
  disputed: ['Differs in another form', '与另一表单不一致'],
  noFormula: ['No formula yet', '尚未设置公式'],
});

export interface Canvas {
  record: FormRecord;
  edits: FormEdits;
  selected?: string;
  onSelect: (address?: string) => void;
}

/** A drag's own data cannot be read before it ends. */
let carried: { field: FormComponent; drop: (spot: Spot) => void } | undefined;

function dragging(field: FormComponent, drop: (spot: Spot) => void) {
  return {
    draggable: true,
    onDragStart(event: DragEvent) {
      event.stopPropagation();
      event.dataTransfer?.setData('application/x-field', field.type);
      carried = { field, drop };
    },
    onDragEnd: () => (carried = undefined),
  };
}

function useDropping(record: FormRecord, spotAt: (x: number, y: number) => Spot) {
  const [side, setSide] = useState<Spot['side']>();
  function spotOf(event: DragEvent & { currentTarget: HTMLElement }) {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const spot = spotAt((event.clientX - left) / width, (event.clientY - top) / height);
    event.stopPropagation();
    if (!carried || !fitsAt(record, carried.field, spot)) return undefined;
    event.preventDefault();
    return spot;
  }
  return {
    'data-drop': side,
    onDragEnter: (event: Parameters<typeof spotOf>[0]) => setSide(spotOf(event)?.side),
    onDragOver: (event: Parameters<typeof spotOf>[0]) => setSide(spotOf(event)?.side),
    onDragLeave: () => setSide(undefined),
    onDrop(event: Parameters<typeof spotOf>[0]) {
      const spot = spotOf(event);
      setSide(undefined);
      if (spot) carried?.drop(spot);
    },
  };
}

export function FieldPalette({ record, edits, selected, onSelect }: Canvas) {
  /** Into the selected section or line items, after the selected field, or else at the end. */
  function spotFor(kind: FieldKind): Spot {
    const place = placeAt(record, selected);
    const spots: Spot[] = place
      ? [
          ...(place.field.components ? [{ address: place.address, side: 'inside' as const }] : []),
          ...[place, ...holdersOf(place)].map(({ address }) => ({
            address,
            side: 'after' as const,
          })),
        ]
      : [];
    return (
      spots.find((spot) => fitsAt(record, kind.make(''), spot)) ?? { address: '0', side: 'inside' }
    );
  }
  return (
    <aside class="palette" aria-label={t('fields')}>
      {FIELD_GROUPS.map(({ title, kinds }) => (
        <section key={title[0]}>
          <h3>{textIn(title)}</h3>
          {kinds.map((kind) => (
            <button
              key={kind.label[0]}
              type="button"
              class="palette-entry"
              {...dragging(kind.make(''), (spot) => onSelect(edits.add(kind, spot)))}
              onClick={() => onSelect(edits.add(kind, spotFor(kind)))}
            >
              <kind.icon />
              {textIn(kind.label)}
            </button>
          ))}
        </section>
      ))}
    </aside>
  );
}

function contentOf(record: FormRecord, place: Place): string {
  const { type, expression, values } = place.field;
  if (type === 'expression')
    return expression
      ? describeFormula(expression, operandsOf(record, linesOf(place)))
      : t('noFormula');
  const options = Array.isArray(values) ? values.map(({ label }) => label).join(' / ') : '';
  return options || kindNameOf(place.field);
}

function FieldCard({ canvas, place }: { canvas: Canvas; place: Place }) {
  const { record, edits, selected, onSelect } = canvas;
  const { field, address, holder } = place;
  const isColumn = holder !== undefined && isList(holder.field);
  const dropping = useDropping(record, (x, y) => {
    if (isColumn) return { address, side: x < 0.5 ? 'before' : 'after' };
    if (x > 0.8 && field.key && carried?.field.components === undefined)
      return { address, side: 'beside' };
    return { address, side: y < 0.5 ? 'before' : 'after' };
  });
  const Icon = kindOf(field)?.icon;
  const label = labelOf(field) || (field.text ?? kindNameOf(field));
  return (
    <div
      class={selected === address ? 'field-card is-selected' : 'field-card'}
      data-type={field.type}
      {...dragging(field, (spot) => onSelect(edits.move(address, spot)))}
      {...dropping}
      onClick={(event) => {
        event.stopPropagation();
        onSelect(address);
      }}
    >
      <div class="row">
        <button
          type="button"
          class={field.validate?.required === true ? 'field-label is-required' : 'field-label'}
          aria-pressed={selected === address}
        >
          {label}
        </button>
        {field.conditional?.hide && <Badge>{t('conditional')}</Badge>}
        {isDisputed(record, place) && <Badge tone="warning">{t('disputed')}</Badge>}
      </div>
      {field.key && (
        <div class="field-sketch">
          {Icon && <Icon />}
          <span class="ellipsis">{contentOf(record, place)}</span>
        </div>
      )}
      {field.description && <small class="muted">{field.description}</small>}
      {field.components && (
        <Fields
          canvas={canvas}
          address={address}
          places={childrenIn(record, place.part, place)}
          holder={place}
        />
      )}
    </div>
  );
}

interface FieldsProps {
  canvas: Canvas;
  address: string;
  places: Place[];
  holder?: Place;
}

function Fields({ canvas, address, places, holder }: FieldsProps) {
  const dropping = useDropping(canvas.record, () => ({ address, side: 'inside' }));
  const isTable = holder !== undefined && isList(holder.field);
  const rows: Place[][] = [];
  for (const place of places.filter((each) => !isRepeat(canvas.record, each))) {
    const last = rows.at(-1);
    const row = place.field.layout?.row;
    if (last && (isTable || (row && row === last[0]?.field.layout?.row))) last.push(place);
    else rows.push([place]);
  }
  return (
    <div class={isTable ? 'field-rows field-columns' : 'field-rows'} {...dropping}>
      {rows.map((row) => (
        <div key={row[0]?.address} class="field-row">
          {row.map((place) => (
            <FieldCard key={place.address} canvas={canvas} place={place} />
          ))}
        </div>
      ))}
      {rows.length === 0 && holder && <small class="muted">{t('emptyHolder')}</small>}
      {rows.length === 0 && address === '0' && (
        <Empty icon={TextCursorInput} title={t('empty')} hint={t('emptyHint')} />
      )}
    </div>
  );
}

export function FormSheet({ canvas, process }: { canvas: Canvas; process: Moddle }) {
  const { record, onSelect } = canvas;
  return (
    <div class="form-desk" onClick={() => onSelect(undefined)}>
      <div class="form-sheet">
        {record.parts.map((part, index) => {
          const places = childrenIn(record, part);
          if (index > 0 && places.every((place) => isRepeat(record, place))) return null;
          return (
            <section key={part.form.id}>
              {index > 0 && <h3>{t('part', { name: formTitle(part.form, process) })}</h3>}
              <Fields canvas={canvas} address={String(index)} places={places} />
            </section>
          );
        })}
      </div>
    </div>
  );
}
