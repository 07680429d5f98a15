import { useState } from 'preact/hooks';
import { language } from '../../lib/i18n/language';
import { useNames } from '../../lib/api/names';
import { common } from '../../lib/i18n/common';
import { Button } from '../../ui';
import './people.css';

const AVATAR_COLOURS = 6;
const PEOPLE_SHOWN = 12;

/** A Chinese name is known by its last two characters, any other by its initials. */
function initialsOf(name: string): string {
  const pattern = language.value === 'en' ? /^\p{Script=Han}+/u : /\p{Script=Han}+/u;
  const chinese = pattern.exec(name)?.[0];
  if (chinese && name.startsWith(chinese)) return Array.from(chinese).slice(-2).join('');
  if (chinese) return Array.from(chinese).slice(0, 2).join('');
  const initials = (name.match(/[\p{L}\p{N}]+/gu) ?? []).map(([first]) => first);
  return initials.slice(0, 2).join('').toUpperCase();
}

/** The class of a background. */
export function colourOf(id: string): string {
  const hash = Array.from(id).reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1009, 0);
  return `avatar-${hash % AVATAR_COLOURS}`;
}

export function Avatar({ id, name, isSmall }: { id: string; name?: string; isSmall?: boolean }) {
  const { nameOf } = useNames();
  const initials = Array.from(initialsOf(name ?? nameOf(id)));
  return (
    <span
      class={`avatar ${colourOf(id)} ${isSmall ? 'avatar-small' : ''}`}
      data-initials={(isSmall ? initials.slice(0, 1) : initials).join('')}
      aria-hidden="true"
    />
  );
}

export function Person({ id }: { id: string }) {
  const { nameOf } = useNames();
  return (
    <span class="person">
      <Avatar id={id} isSmall />
      {nameOf(id)}
    </span>
  );
}

/** A countersign may have a thousand, so only the first are shown until the reader asks for the
 * rest. A `limit` is final. */
export function People({ ids, limit }: { ids: readonly string[]; limit?: number }) {
  const [showsAll, setShowsAll] = useState(false);
  const count = limit ?? (showsAll ? Infinity : PEOPLE_SHOWN);
  const rest = ids.length - count;
  return (
    <span class="people">
      {ids.slice(0, count).map((id) => (
        <Person key={id} id={id} />
      ))}
      {rest > 0 && limit !== undefined && <span class="muted">+{rest}</span>}
      {rest > 0 && limit === undefined && (
        <Button kind="quiet" isSmall onClick={() => setShowsAll(true)}>
          {common('loadMore')} (+{rest})
        </Button>
      )}
    </span>
  );
}
