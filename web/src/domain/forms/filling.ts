/** One form while it is open. The page evaluates nothing: it sends what was typed to the server,
 * and shows the answer. */
import { ApiError } from '../../lib/api/error';
import type { Variables } from '../../lib/api/json';
import type { ComputedForm, FieldState, Step } from '../../lib/api/types';
import { Store } from '../../lib/store';
import { blankOf } from './blanks';
import { Sheet } from './editor';
import { editingLines, type Edit } from './edits';
import { allPlaces, Place } from './places';
import { allComponents, bindingOf, isList } from './schema';
import { submission } from './submission';

const TYPING_PAUSE_MS = 150;

export interface Opening {
  step: Step;
  variables: Variables;
  states?: Record<string, FieldState | undefined>;
  /** No request exists yet, so `variables` are only where it begins, and are all given. */
  isNew: boolean;
  isEditable: boolean;
  compute?: (changed: Variables, all: Variables) => Promise<ComputedForm>;
}

/** What the server said of the data as it was under `edit`. */
interface Answer {
  edit?: Edit;
  values: Variables;
  states?: Opening['states'];
  errors: Map<string | undefined, string[]>;
  draws?: ComputedForm['draws'];
}

function byPlace(errors: ComputedForm['errors']): Answer['errors'] {
  const messages: Answer['errors'] = new Map();
  for (const { at, message } of errors)
    messages.set(at ?? undefined, [...(messages.get(at ?? undefined) ?? []), message]);
  return messages;
}

export class Filling {
  readonly sheet: Sheet;
  /** Counts the changes, for whoever draws it. */
  readonly version = new Store(0);
  answer: Answer = { values: {}, errors: new Map() };
  failure?: ApiError;
  /** From the first try to submit. */
  showsErrors = false;

  private readonly uploads = new Set<Promise<boolean>>();
  private asked?: { base: Variables; edit?: Edit };
  private asking?: Promise<void>;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    public opening: Opening,
    edit: Edit | undefined,
    onEdit: () => void,
  ) {
    this.sheet = new Sheet(edit, () => {
      onEdit();
      this.redraw();
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.compute(), TYPING_PAUSE_MS);
    });
  }

  /** Takes fresh data from `opening`. The person's edits are laid over it. */
  load() {
    const { step, variables, states, isEditable } = this.opening;
    this.sheet.load({ ...(isEditable && blankOf(step.form ?? {})), ...variables });
    this.answer = { values: variables, states, errors: new Map() };
  }

  root = () => Place.of(this);
  changed = () => submission(this.sheet, this.opening);
  close = () => clearTimeout(this.timer);
  private redraw = () => this.version.set(this.version.value + 1);

  /** Resolves once the answer is that for the present data, or there is a `failure`. */
  compute(): Promise<void> {
    this.asking ??= this.askUntilCurrent().finally(() => (this.asking = undefined));
    return this.asking;
  }

  private async askUntilCurrent() {
    const { sheet } = this;
    while (
      this.opening.compute &&
      (this.asked?.base !== sheet.base || this.asked.edit !== sheet.edit)
    ) {
      const { base, edit } = (this.asked = { base: sheet.base, edit: sheet.edit });
      try {
        const { values, states, errors, draws } = await this.opening.compute(
          this.changed(),
          sheet.values,
        );
        this.failure = undefined;
        if (base !== sheet.base) continue;
        // The button that is pressed gives that one its value.
        const decided = this.opening.step.decision?.variable;
        const faults = errors.filter(({ field }) => !decided || field !== decided);
        this.answer = { edit, values, states, errors: byPlace(faults), draws };
        if (edit === sheet.edit) this.undoLockedEdits();
      } catch (thrown) {
        this.failure = ApiError.from(thrown);
        this.asked = undefined;
        return;
      } finally {
        this.redraw();
      }
    }
  }

  /** What was typed into a field that a rule has since locked is taken back. */
  private undoLockedEdits() {
    for (const place of allPlaces(this.root()))
      if (place.isLocked && bindingOf(place.component) && place.isEdited)
        this.sheet.change(place.path, () => undefined);
  }

  /** A line that was only offered, and in which nothing was entered, is no part of the answer. */
  private dropBlankLines() {
    for (const list of allPlaces(this.root()).reverse()) {
      const { component, path } = list;
      if (!isList(component) || list.line || !list.mayAddLines) continue;
      if (allComponents(component).some(({ defaultValue }) => defaultValue != null)) continue;
      const blanks = new Set(list.lines().flatMap((line, at) => (line.isBlankLine ? [at] : [])));
      if (blanks.size === 0) continue;
      const keep = editingLines((lines) => lines.filter((_, at) => !blanks.has(at)));
      this.sheet.change(path, keep);
    }
  }

  /** Submitting waits for it, and stops if it gives false. */
  track(upload: Promise<boolean>) {
    this.uploads.add(upload);
    void upload.finally(() => this.uploads.delete(upload));
  }

  /** With no answer it does not object, since the write is checked anyway. */
  async check(): Promise<boolean> {
    if ((await Promise.all(this.uploads)).includes(false)) return false;
    const isRight = () => this.failure !== undefined || this.answer.errors.size === 0;
    await this.compute();
    if (isRight()) {
      this.dropBlankLines();
      await this.compute();
    }
    this.showsErrors = true;
    this.redraw();
    return isRight();
  }
}
