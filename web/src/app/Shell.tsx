import { Compass, Lock, Menu as MenuIcon } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useLoad } from '../ui/hooks';
import type { PageEntry, PageProps } from '../lib/router/area';
import { matchPath, place } from '../lib/router/router';
import { Button, ButtonLink, Empty, IconButton, Notice, Spinner } from '../ui';
import { useStore } from '../lib/store';
import { mayOpen, PAGES } from './areas';
import { usePollingOfOpenTasks } from '../domain/workflow/openTasks';
import { Brand, entriesOf, NavigationLink, Sidebar } from './Sidebar';
import { t } from './texts';
import './shell.css';

function LazyPage({ entry, params }: PageProps & { entry: PageEntry }) {
  const { data: module, error } = useLoad(entry.load, []);
  if (module) return <module.default params={params} />;
  if (!error) return <Spinner />;
  const reload = <Button onClick={() => location.reload()}>{t('reload')}</Button>;
  return <Notice tone="danger" title={t('loadFailed')} action={reload} />;
}

function Content({ entry, path }: { entry?: PageEntry; path: string }) {
  const home = <ButtonLink to="/">{t('home')}</ButtonLink>;
  if (!entry)
    return (
      <Empty icon={Compass} title={t('notFound')}>
        {home}
      </Empty>
    );
  if (!mayOpen(entry))
    return (
      <Empty icon={Lock} title={t('notAllowed')} hint={t('askAdmin')}>
        {home}
      </Empty>
    );
  return <LazyPage key={path} entry={entry} params={matchPath(entry.path, path) ?? {}} />;
}

function focusSearchOnSlash(event: KeyboardEvent) {
  const search = document.querySelector<HTMLElement>('.page-header [type="search"]');
  const isTyping = document.activeElement?.closest('input, textarea, select, dialog');
  if (event.key !== '/' || !search || isTyping) return;
  event.preventDefault();
  search.focus();
}

export function Shell() {
  const { path } = useStore(place);
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const focusContent = () => main.current?.focus({ preventScroll: true });
  usePollingOfOpenTasks();
  useEffect(() => {
    setDrawerOpen(false);
    focusContent();
  }, [path]);

  useEffect(() => {
    addEventListener('keydown', focusSearchOnSlash);
    return () => removeEventListener('keydown', focusSearchOnSlash);
  }, []);

  const entry = PAGES.find((page) => matchPath(page.path, path));
  const content = <Content entry={entry} path={path} />;
  if (entry?.isFullScreen && mayOpen(entry)) return <main class="full-screen">{content}</main>;

  return (
    <div class={isDrawerOpen ? 'shell has-open-drawer' : 'shell'}>
      <button type="button" class="skip-link button button-primary" onClick={focusContent}>
        {t('skip')}
      </button>
      <header class="top-bar">
        <Brand />
        <IconButton
          icon={MenuIcon}
          label={t('menu')}
          aria-expanded={isDrawerOpen}
          onClick={() => setDrawerOpen(!isDrawerOpen)}
        />
      </header>
      <div class="drawer-backdrop" onClick={() => setDrawerOpen(false)} />
      <Sidebar />
      <main ref={main} class="content stack" tabIndex={-1}>
        {content}
      </main>
      {entry?.menu && (
        <nav class="bottom-bar" aria-label={t('approvals')}>
          {entriesOf('approvals').map((each) => (
            <NavigationLink key={each.path} entry={each} />
          ))}
        </nav>
      )}
    </div>
  );
}
