import { useId, useState } from 'preact/hooks';
import { controlFor } from './controls';
import type { Place } from './places';
import { t } from './texts';
import { Value } from './Value';

/** An error that appeared at once would move the button on which the person is clicking. */
const ERROR_DELAY_MS = 400;

export function Errors({ messages }: { messages: string[] }) {
  return (
    <>
      {messages.map((message, index) => (
        <small key={index} class="field-error" role="alert">
          {message}
        </small>
      ))}
    </>
  );
}

export function FormField({ place }: { place: Place }) {
  const { component, filling, label, isLocked, isRequired, isChanged, state } = place;
  const id = useId();
  const [wasLeft, setLeft] = useState(false);
  const errors = filling.showsErrors || (wasLeft && place.isEdited) ? place.errors : [];
  // As in form-js, a formula with no label works unseen.
  if (component.type === 'expression' && !label) return <Errors messages={errors} />;

  const { Control, isGroup } = controlFor(place);
  const Label = isLocked || isGroup ? 'span' : 'label';
  const description = isLocked ? '' : place.text('description');
  const marks = [
    errors.length > 0 && 'is-wrong',
    isChanged && 'is-changed',
    isLocked ? 'is-locked' : component.type === 'checkbox' && 'is-tick',
  ].filter(Boolean);
  const input = {
    id,
    'aria-invalid': errors.length > 0,
    'aria-required': isRequired,
    'aria-describedby': `${id}-notes`,
  };
  const appearance = {
    prefixAdorner: place.resolved('prefixAdorner', component.appearance?.prefixAdorner),
    suffixAdorner: place.resolved('suffixAdorner', component.appearance?.suffixAdorner),
  };
  return (
    <div
      class={['form-field', ...marks].join(' ')}
      role={Label === 'span' && !isLocked ? 'group' : undefined}
      aria-label={Label === 'span' && !isLocked ? label : undefined}
      title={isChanged ? t('changedByYou') : undefined}
      onFocusOut={() => setTimeout(() => setLeft(true), ERROR_DELAY_MS)}
    >
      <Label
        class={isRequired ? 'field-label is-required' : 'field-label'}
        for={Label === 'label' ? id : undefined}
      >
        {label}
      </Label>
      <div class="form-value">
        {isLocked ? (
          <Value
            value={place.value}
            component={{ ...component, appearance, values: place.options }}
          />
        ) : (
          <Control place={place} input={input} appearance={appearance} />
        )}
        <div id={`${id}-notes`} class="form-notes">
          {state.capitals && <small class="capitals">{state.capitals}</small>}
          {description && <small class="muted form-description">{description}</small>}
          <Errors messages={errors} />
        </div>
      </div>
    </div>
  );
}
