/** Draws a form-js schema. */
import { Notice } from '../../ui';
import { Content } from './Content';
import { FormField } from './FormField';
import { Lines } from './Lines';
import { allPlaces, shown, type Place } from './places';
import { allComponents, isList, isLocked } from './schema';
import './forms.css';

const COLUMNS = 16;

function Group({ place }: { place: Place }) {
  return (
    <section class={place.component.showOutline ? 'form-group is-outlined' : 'form-group'}>
      {place.label && <h3>{place.label}</h3>}
      <Rows outer={place} />
    </section>
  );
}

function drawPart(place: Place) {
  const { component } = place;
  if (isList(component)) return <Lines place={place} drawCell={drawPart} />;
  if (component.components) return <Group place={place} />;
  return component.key ? <FormField place={place} /> : <Content place={place} />;
}

function Rows({ outer }: { outer: Place }) {
  const rows = new Map<string | number, Place[]>();
  outer.children().forEach((place, index) => {
    const row = place.component.layout?.row ?? index;
    rows.set(row, [...(rows.get(row) ?? []), place]);
  });
  const parts = (places: Place[]) =>
    shown(places).map((place) => {
      const share = (place.component.layout?.columns ?? 0) / COLUMNS;
      const flex = share ? `0 1 calc(${share} * (100% + var(--gap)) - var(--gap))` : undefined;
      return (
        <div key={places.indexOf(place)} class="form-part" style={{ flex }}>
          {drawPart(place)}
        </div>
      );
    });
  return (
    <>
      {[...rows].map(([row, places]) => (
        <div key={row} class="form-row">
          {parts(places)}
        </div>
      ))}
    </>
  );
}

/** Failed checks of the whole form, and errors of fields that are not on the page. */
function OtherErrors({ root }: { root: Place }) {
  const { answer, showsErrors, sheet } = root.filling;
  if (answer.errors.size === 0) return null;
  const drawn = new Set(allPlaces(root).flatMap(({ key }) => key ?? []));
  const isCurrent = showsErrors && answer.edit === sheet.edit;
  const messages = [...answer.errors].flatMap(([at, each]) =>
    (at === undefined ? showsErrors || answer.edit : isCurrent && !drawn.has(at)) ? each : [],
  );
  return (
    <>
      {messages.map((message, index) => (
        <Notice key={index} tone="danger" title={message} />
      ))}
    </>
  );
}

export function FormView({ root }: { root: Place }) {
  const isOnlyRead =
    root.isLocked ||
    allComponents(root.component).every(
      (component) => !component.key || component.type === 'expression' || isLocked(component),
    );
  return (
    <div class={isOnlyRead ? 'form is-read' : 'form'}>
      <Rows outer={root} />
      <OtherErrors root={root} />
    </div>
  );
}
