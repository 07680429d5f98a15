/** A component where it is drawn: in a list, once for each line. */
import type { JsonValue } from '../../lib/api/json';
import type { FieldState } from '../../lib/api/types';
import { editAt, linesOf, setting, type Line, type ValuePath } from './edits';
import type { Filling } from './filling';
import {
  bindingOf,
  isEmpty,
  isList,
  isLocked,
  isObject,
  spelt,
  valueAt,
  type FormComponent,
} from './schema';

/** Lines may have come and gone since the server was asked, so its answer has paths of its own. */
interface InAnswer {
  path: ValuePath;
  /** "/0" in the first line. */
  suffix: string;
}

interface Position {
  path: ValuePath;
  inAnswer: InAnswer | undefined;
  /** What lay here before the person's edits. */
  before: JsonValue | undefined;
  isInLocked: boolean;
  isInStored: boolean;
}

type TextMember =
  | 'label'
  | 'dateLabel'
  | 'timeLabel'
  | 'description'
  | 'text'
  | 'content'
  | 'source'
  | 'alt'
  | 'url';

const identityOf = ({ from, blank }: Line) => from ?? blank;
const isComputed = (text: string) => text.startsWith('=') || text.includes('{{');

function isBlank(value: JsonValue | undefined): boolean {
  if (Array.isArray(value) || isObject(value)) return Object.values(value).every(isBlank);
  return isEmpty(value) || value === false;
}

export class Place {
  readonly path: ValuePath;
  /** Under which the answer has its state and errors. */
  readonly key: string | undefined;
  readonly state: FieldState;
  readonly isLocked: boolean;

  private constructor(
    readonly filling: Filling,
    readonly component: FormComponent,
    private readonly position: Position,
    /** Set for a line of the list `component`. */
    readonly line?: Line,
  ) {
    const { inAnswer, isInLocked } = position;
    this.path = position.path;
    this.key = inAnswer && `${component.id ?? ''}${inAnswer.suffix}`;
    this.state = filling.answer.states?.[this.key ?? ''] ?? {};
    this.isLocked =
      isInLocked ||
      isLocked(component) ||
      this.state.readonly === true ||
      component.type === 'expression' ||
      this.path[0] === (filling.opening.step.decision?.variable ?? null);
  }

  static of(filling: Filling): Place {
    const { step, isEditable, isNew } = filling.opening;
    return new Place(
      filling,
      { type: 'default', components: step.form?.components },
      {
        path: [],
        inAnswer: { path: [], suffix: '' },
        before: filling.sheet.base,
        isInLocked: !isEditable,
        isInStored: !isNew,
      },
    );
  }

  children(): Place[] {
    const { inAnswer, before, isInStored } = this.position;
    return (this.component.components ?? []).map((component) => {
      const names = bindingOf(component)?.split('.') ?? [];
      return new Place(this.filling, component, {
        path: [...this.path, ...names],
        inAnswer: inAnswer && { ...inAnswer, path: [...inAnswer.path, ...names] },
        before: valueAt(before, names),
        isInLocked: this.isLocked,
        isInStored,
      });
    });
  }

  lines(): Place[] {
    const { sheet, answer, opening } = this.filling;
    const { inAnswer, before, isInStored } = this.position;
    const answered = inAnswer ? linesOf(before, editAt(answer.edit, inAnswer.path)) : [];
    const placesInAnswer = new Map(answered.map((line, at) => [identityOf(line), at]));
    const isStoredList = isInStored && Object.hasOwn(opening.variables, this.path[0] ?? '');
    return linesOf(before, editAt(sheet.edit, this.path)).map((line, index) => {
      const at = placesInAnswer.get(identityOf(line));
      const position = {
        path: [...this.path, index],
        inAnswer:
          inAnswer && at !== undefined
            ? { path: [...inAnswer.path, at], suffix: `${inAnswer.suffix}/${at}` }
            : undefined,
        before: line.from === undefined ? line.blank : valueAt(before, [line.from]),
        isInLocked: this.isLocked,
        isInStored: isStoredList && line.from !== undefined,
      };
      return new Place(this.filling, this.component, position, line);
    });
  }

  /** The same for as long as the line exists. */
  get identity() {
    return this.line && identityOf(this.line);
  }

  get isBlankLine() {
    return !this.position.isInStored && isBlank(valueAt(this.filling.sheet.values, this.path));
  }

  get mayAddLines() {
    return !this.isLocked && this.component.allowAddRemove !== false;
  }

  /** As the server would store it. */
  get computed(): JsonValue | undefined {
    const { inAnswer } = this.position;
    return inAnswer && valueAt(this.filling.answer.values, inAnswer.path);
  }

  /** What was typed or stored, or else the default. */
  get value(): JsonValue | undefined {
    if (this.component.type === 'expression') return this.computed;
    const own = valueAt(this.filling.sheet.values, this.path);
    const { inAnswer } = this.position;
    // The answer may still hold what has just been taken out.
    const wasTyped = inAnswer && editAt(this.filling.answer.edit, inAnswer.path);
    return own === undefined && !wasTyped ? this.computed : own;
  }

  get isEdited() {
    return editAt(this.filling.sheet.edit, this.path) !== undefined;
  }

  /** The person has changed what was stored. */
  get isChanged() {
    return this.position.isInStored && this.position.before !== undefined && this.isEdited;
  }

  get options() {
    return this.state.options ?? this.component.values;
  }

  /** Until the server has said otherwise, a field with a condition stays out of sight. */
  get isHidden() {
    const { answer, failure, opening } = this.filling;
    const isAwaited = opening.compute && !failure && (!answer.states || this.key === undefined);
    return this.state.hidden ?? Boolean(isAwaited && this.component.conditional?.hide);
  }

  get isRequired() {
    return !this.isLocked && (this.state.required ?? this.component.validate?.required === true);
  }

  get errors(): string[] {
    return this.key === undefined ? [] : (this.filling.answer.errors.get(this.key) ?? []);
  }

  /** What the server made of a member that may be a formula or a template. */
  resolved(member: string, fixed = ''): string {
    const made = this.state.texts?.[member];
    if (made !== undefined) return spelt(made);
    return isComputed(fixed) ? '' : fixed;
  }

  text = (member: TextMember) => this.resolved(member, this.component[member]);

  get label(): string {
    const { key, type } = this.component;
    const members = ['dateLabel', 'timeLabel', 'label'] as const;
    const named = members.map((member) => this.text(member)).find(Boolean);
    return named ?? (type === 'expression' ? '' : (key ?? ''));
  }

  /** An empty value is null, which also keeps a default from coming back. */
  set(value: JsonValue) {
    const clearsDefault =
      isEmpty(value) &&
      this.position.before === undefined &&
      this.component.defaultValue !== undefined;
    const stored = value === '' ? null : value;
    this.filling.sheet.change(this.path, clearsDefault ? () => ({ value: null }) : setting(stored));
  }
}

export const shown = (places: Place[]) => places.filter((place) => !place.isHidden);

/** All that are drawn inside it, each before its own parts. */
export function allPlaces(outer: Place): Place[] {
  const inner = isList(outer.component) && !outer.line ? outer.lines() : shown(outer.children());
  return inner.flatMap((place) => [place, ...allPlaces(place)]);
}
