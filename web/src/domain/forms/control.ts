import { useState } from 'preact/hooks';
import type { Appearance } from '../../lib/api/form';
import type { JsonValue } from '../../lib/api/json';
import type { Place } from './places';
import { spelt } from './schema';

export interface ControlProps {
  place: Place;
  /** For the element that the label names. */
  input: { id: string };
  appearance: Appearance;
}

/** What was entered, for as long as the field holds what that gave. */
export function useTyped<Entered>(place: Place) {
  const [typed, setTyped] = useState<{ entered: Entered; gave: JsonValue }>();
  function enter(entered: Entered, gave: JsonValue) {
    setTyped({ entered, gave });
    place.set(gave);
  }
  const isCurrent = typed && spelt(typed.gave) === spelt(place.value);
  return [isCurrent ? typed.entered : undefined, enter] as const;
}
