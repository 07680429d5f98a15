/** Addresses within the app, such as "/tasks/12". In the browser they all lie under /app. */
import type { ComponentProps } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { withQuery } from '../api/client';
import { Store, useStore } from '../store';

const BASE = '/app';

function readLocation() {
  const path = location.pathname.replace(/^\/app\b/, '').replace(/\/$/, '') || '/';
  return { path, query: Object.fromEntries(new URLSearchParams(location.search)) };
}

export const place = new Store(readLocation());
addEventListener('popstate', () => place.set(readLocation()));

export const hrefOf = (to: string) => BASE + to;

/** What each page of the tab's history was showing, for when the reader comes back to it. */
interface Visit {
  scrolledTo?: number;
  values: Map<string, unknown>;
}
const visits: Visit[] = [];
const depth = () => (history.state as { depth?: number } | null)?.depth ?? 0;
const thisVisit = () => (visits[depth()] ??= { values: new Map() });

/** State that is there again after Back. */
export function useVisitState<Value>(name: string, initial: Value) {
  const [{ values }] = useState(thisVisit);
  const [value, setValue] = useState((values.get(name) as Value | undefined) ?? initial);
  function change(changed: Value) {
    values.set(name, changed);
    setValue(changed);
  }
  return [value, change] as const;
}

/** Returns to where the page was left, once it is long enough again. */
export function useEarlierScroll(isDrawn: boolean) {
  useLayoutEffect(() => {
    const visit = thisVisit();
    if (!isDrawn || visit.scrolledTo === undefined) return;
    scrollTo(0, visit.scrolledTo);
    visit.scrolledTo = undefined;
  }, [isDrawn]);
}

export function navigate(to: string, { replace = false } = {}) {
  if (replace) {
    history.replaceState(history.state, '', hrefOf(to));
  } else {
    thisVisit().scrolledTo = scrollY;
    visits.length = depth() + 1;
    history.pushState({ depth: depth() + 1 }, '', hrefOf(to));
    scrollTo(0, 0);
  }
  place.set(readLocation());
}

/** To the page before, with its filters; or to `fallback` when the visit began here. */
export function goBack(fallback: string) {
  if (history.state) history.back();
  else navigate(fallback);
}

/** The values of a pattern's :names, or undefined if `path` does not fit it. */
export function matchPath(pattern: string, path: string): Record<string, string> | undefined {
  const match = new RegExp(`^${pattern.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`).exec(path);
  if (!match) return undefined;
  try {
    const values = Object.entries(match.groups ?? {});
    return Object.fromEntries(values.map(([name, value]) => [name, decodeURIComponent(value)]));
  } catch {
    return undefined;
  }
}

/** State that lives in the address, so that it survives a reload and can be sent as a link. */
export function useQueryValue(name: string, fallback = ''): [string, (value: string) => void] {
  const { query } = useStore(place);
  const setValue = (value: string) => {
    const changed = { ...place.value.query, [name]: value === fallback ? '' : value };
    navigate(withQuery(place.value.path, changed), { replace: true });
  };
  return [query[name] ?? fallback, setValue];
}

type LinkProps = Omit<ComponentProps<'a'>, 'href' | 'onClick' | 'role'> & { to: string };

export function Link({ to, ...rest }: LinkProps) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  };
  return <a {...rest} href={hrefOf(to)} onClick={follow} />;
}
