/** The controls that choose among options, people or departments. */
import { stringifyJson, type JsonValue } from '../../lib/api/json';
import { Picker } from '../../ui/Picker';
import { DepartmentPicker, PeoplePicker } from '../people/pickers';
import type { ControlProps } from './control';
import type { Place } from './places';
import { holdsSeveral, isEmpty, spelt } from './schema';
import { t } from './texts';

const SUGGESTIONS = 50;

/** Options are known by their value's JSON. A value that is held but not offered can still be seen
 * and kept. */
function choiceAt(place: Place) {
  const isMultiple = holdsSeveral(place.component);
  const held = isMultiple && !Array.isArray(place.value) ? [] : [place.value ?? null].flat();
  const chosen = held.filter((value) => !isEmpty(value));
  const options = new Map<string, { label: string; value: JsonValue }>();
  const unlisted = chosen.map((value) => ({ label: spelt(value), value }));
  for (const option of [...(place.options ?? []), ...unlisted])
    if (!options.has(stringifyJson(option.value))) options.set(stringifyJson(option.value), option);
  function choose(ids: string[]) {
    const values = ids.map((id) => options.get(id)?.value ?? null);
    place.set(isMultiple ? values : (values[0] ?? null));
  }
  return { isMultiple, options, chosen: chosen.map((value) => stringifyJson(value)), choose };
}

export function DropDown({ place, input }: ControlProps) {
  const { options, chosen, choose } = choiceAt(place);
  return (
    <select
      {...input}
      class="input"
      value={chosen[0] ?? ''}
      onChange={(event) => choose([event.currentTarget.value])}
    >
      <option value="">{t('choose')}</option>
      {[...options].map(([id, { label }]) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Ticks({ place, input }: ControlProps) {
  const { isMultiple, options, chosen, choose } = choiceAt(place);
  const others = (id: string) => (isMultiple ? chosen.filter((other) => other !== id) : []);
  return (
    <div class="form-options">
      {[...options].map(([id, { label }]) => (
        <label key={id} class="checkbox">
          <input
            type={isMultiple ? 'checkbox' : 'radio'}
            name={input.id}
            checked={chosen.includes(id)}
            onChange={(event) =>
              choose([...others(id), ...(event.currentTarget.checked ? [id] : [])])
            }
          />
          {label}
        </label>
      ))}
    </div>
  );
}

export function Searched({ place }: ControlProps) {
  const { isMultiple, options, chosen, choose } = choiceAt(place);
  const matching = (text: string) =>
    [...options]
      .map(([id, { label }]) => ({ id, name: label }))
      .filter(({ name }) => name.toLowerCase().includes(text.toLowerCase()))
      .slice(0, SUGGESTIONS);
  return (
    <Picker
      label={place.label}
      placeholder={t('choose')}
      isMultiple={isMultiple}
      value={chosen}
      onValue={choose}
      search={(text) => Promise.resolve(matching(text))}
      nameOf={(id) => options.get(id)?.label ?? id}
    />
  );
}

export function idsAt(place: Place) {
  const isMultiple = holdsSeveral(place.component);
  return {
    label: place.label,
    isMultiple,
    value: [place.value ?? []].flat().map(spelt).filter(Boolean),
    onValue: (ids: string[]) => place.set(isMultiple ? ids : (ids[0] ?? null)),
  };
}

export const People = ({ place }: ControlProps) => <PeoplePicker {...idsAt(place)} />;

export const Department = ({ place }: ControlProps) => <DepartmentPicker {...idsAt(place)} />;
