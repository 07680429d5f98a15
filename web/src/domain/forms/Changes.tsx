import { ArrowRight } from 'lucide-preact';
import { stringifyJson, type JsonValue } from '../../lib/api/json';
import type { VariableChange } from '../../lib/api/types';
import { Badge, Facts, Table } from '../../ui';
import { lineChanges, type LineChange } from './lineChanges';
import {
  bindingOf,
  boundComponents,
  cellOf,
  isEmpty,
  isList,
  labelOf,
  type FormComponent,
  type FormSchema,
} from './schema';
import { t } from './texts';
import { Value } from './Value';

const componentFor = (form: FormSchema | null | undefined, variable: string) =>
  boundComponents(form).find((component) => bindingOf(component) === variable);

/** What a form calls a variable. */
export function variableLabel(form: FormSchema | null | undefined, variable: string): string {
  const component = componentFor(form, variable);
  return component ? labelOf(component) : variable;
}

interface ChangeProps {
  from?: JsonValue;
  to?: JsonValue;
  component?: FormComponent;
}

const differ = (from?: JsonValue, to?: JsonValue) =>
  !(isEmpty(from) && isEmpty(to)) && stringifyJson(from) !== stringifyJson(to);

function CellChange({ line, column }: { line: LineChange; column: FormComponent }) {
  const [from, to] = [cellOf(line.from, column), cellOf(line.to, column)];
  const value = <Value value={line.to === undefined ? from : to} component={column} />;
  if (line.to === undefined) return <del class="muted">{value}</del>;
  if (line.from === undefined || !differ(from, to)) return value;
  return (
    <mark class="changed-cell">
      <Change from={from ?? null} to={to} component={column} />
    </mark>
  );
}

function LineTitle({ number, from, to }: LineChange) {
  return (
    <span class="row line-title">
      {t('rowNumber', { number })}
      {from === undefined && <Badge tone="success">{t('added')}</Badge>}
      {to === undefined && <Badge tone="danger">{t('removed')}</Badge>}
    </span>
  );
}

function ChangedLines(props: { from: JsonValue[]; to: JsonValue[]; list: FormComponent }) {
  const lines = lineChanges(props.from, props.to);
  const same = props.to.length - lines.filter(({ to }) => to !== undefined).length;
  const columns = boundComponents(props.list).map((column) => ({
    title: labelOf(column),
    cell: (line: LineChange) => <CellChange line={line} column={column} />,
  }));
  return (
    <div class="changed-lines">
      {lines.length > 0 && (
        <div class="value-table">
          <Table
            columns={[{ title: t('row'), cell: (line) => <LineTitle {...line} /> }, ...columns]}
            rows={lines}
            keyOf={({ number, to }) => (to === undefined ? -number : number)}
          />
        </div>
      )}
      {same > 0 && (
        <small class="muted">{t(lines.length ? 'sameRows' : 'onlyOrder', { count: same })}</small>
      )}
    </div>
  );
}

function Change({ from, to, component }: ChangeProps) {
  if (component && isList(component) && Array.isArray(from) && Array.isArray(to))
    return <ChangedLines from={from} to={to} list={component} />;
  return (
    <div class="change">
      {from !== undefined && (
        <>
          <del>
            <Value value={from} component={component} />
          </del>
          <ArrowRight />
        </>
      )}
      <ins>
        <Value value={to} component={component} />
      </ins>
    </div>
  );
}

export function Changes({
  changes,
  form,
}: {
  changes: VariableChange[];
  form?: FormSchema | null;
}) {
  const facts = changes.map(({ name, from, to }) => {
    const change = <Change from={from} to={to} component={componentFor(form, name)} />;
    return [variableLabel(form, name), change] as const;
  });
  return <Facts facts={facts} />;
}
