/** The formulas that read a column of the row which a field has chosen from a list. */
import { columnTitle, knownLists } from '../../../domain/lists/lists';
import type { Variable } from '../../../modeling/variables';

const isPlain = (name: string) => /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name);

/** Whoever draws them calls `useLists`. */
export function lookupsFor(operands: Variable[]) {
  return operands.flatMap(({ name, label, place, isList, isColumn }) => {
    const list = knownLists.value.find(({ id }) => id === place?.field.list);
    const row = `lookup(${JSON.stringify(list?.id)}, ${name})`;
    return (list && !isList && !isColumn ? list.columns : []).map((column) => ({
      label: `${label} › ${columnTitle(column)}`,
      type: column.type,
      formula: isPlain(column.id)
        ? `${row}.${column.id}`
        : `get value(${row}, ${JSON.stringify(column.id)})`,
    }));
  });
}
