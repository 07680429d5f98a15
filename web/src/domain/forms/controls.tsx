/** The control for each kind of field. */
import type { ComponentChildren, FunctionComponent } from 'preact';
import { TextArea } from '../../ui';
import { Department, DropDown, People, Searched, Ticks } from './choices';
import { useTyped, type ControlProps } from './control';
import { DateRange, Moment } from './dates';
import { Files } from './Files';
import { numberToStore } from './numbers';
import type { Place } from './places';
import { holdsDepartments, holdsPeople, isSourced, spelt } from './schema';
import { Sourced } from './sourced';

function Adorned(props: Pick<ControlProps, 'appearance'> & { children: ComponentChildren }) {
  const { prefixAdorner, suffixAdorner } = props.appearance;
  return (
    <div class="input adorned-input">
      {prefixAdorner && <span class="muted">{prefixAdorner}</span>}
      {props.children}
      {suffixAdorner && <span class="muted">{suffixAdorner}</span>}
    </div>
  );
}

function Text({ place, input, appearance }: ControlProps) {
  const kind = place.component.validate?.validationType;
  return (
    <Adorned appearance={appearance}>
      <input
        {...input}
        inputMode={kind === 'phone' ? 'tel' : kind === 'email' ? kind : undefined}
        value={spelt(place.value)}
        onInput={(event) => place.set(event.currentTarget.value)}
      />
    </Adorned>
  );
}

const LongText = ({ place, input }: ControlProps) => (
  <TextArea {...input} value={spelt(place.value)} onValue={(text) => place.set(text)} />
);

function Amount({ place, input, appearance }: ControlProps) {
  const [typed, enter] = useTyped<string>(place);
  return (
    <Adorned appearance={appearance}>
      <input
        {...input}
        inputMode="decimal"
        autocomplete="off"
        value={typed ?? spelt(place.value)}
        onInput={({ currentTarget: { value } }) =>
          enter(value, numberToStore(value, place.component))
        }
      />
    </Adorned>
  );
}

const YesOrNo = ({ place, input }: ControlProps) => (
  <input
    {...input}
    type="checkbox"
    checked={place.value === true}
    onChange={(event) => place.set(event.currentTarget.checked)}
  />
);

interface Kind {
  Control: FunctionComponent<ControlProps>;
  /** It is not one native control, which a label could name. */
  isGroup?: boolean;
}

const KINDS: Record<string, Kind | undefined> = {
  textarea: { Control: LongText },
  number: { Control: Amount },
  checkbox: { Control: YesOrNo },
  datetime: { Control: Moment },
  daterange: { Control: DateRange, isGroup: true },
  select: { Control: DropDown },
  radio: { Control: Ticks, isGroup: true },
  checklist: { Control: Ticks, isGroup: true },
  taglist: { Control: Searched, isGroup: true },
  filepicker: { Control: Files, isGroup: true },
};

export function controlFor({ component }: Place): Kind {
  if (isSourced(component)) return { Control: Sourced, isGroup: true };
  if (holdsPeople(component)) return { Control: People, isGroup: true };
  if (holdsDepartments(component)) return { Control: Department, isGroup: true };
  if (component.type === 'select' && component.searchable)
    return { Control: Searched, isGroup: true };
  return KINDS[component.type] ?? { Control: Text };
}
