import { ChevronDown, ChevronsUpDown, LogOut, Scale } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import { textIn } from '../lib/i18n/texts';
import { Avatar } from '../domain/people/Person';
import type { PageEntry, Section } from '../lib/router/area';
import { Link, navigate, place } from '../lib/router/router';
import { me, signOut } from '../domain/session/session';
import { Menu, toastError, type MenuItem } from '../ui';
import { useStore } from '../lib/store';
import { mayOpen, PAGES } from './areas';
import { LanguageButton } from '../ui/LanguageButton';
import { ManualLink, type ManualPage } from '../ui/manual';
import logo from './logo.svg';
import { openTasks } from '../domain/workflow/openTasks';
import { t } from './texts';

/** An admin's menu is taller than a laptop's screen, so its last sections begin folded. */
const FOLDED_SECTIONS: Section[] = ['admin', 'integration'];

function guideFor(path: string): ManualPage {
  if (/^\/(designer|lists)\b/.test(path)) return 'guide-designers';
  return /^\/(admin|audit|records)\b/.test(path) ? 'guide-admins' : 'guide-approvers';
}

type MenuEntry = PageEntry & Required<Pick<PageEntry, 'menu'>>;

export const entriesOf = (section: Section) =>
  PAGES.filter((page): page is MenuEntry => page.menu?.section === section && mayOpen(page));

export function NavigationLink({ entry: { path, menu } }: { entry: MenuEntry }) {
  const here = useStore(place).path;
  const { open } = useStore(openTasks);
  const isCurrent = here === path || here.startsWith(`${path}/`);
  return (
    <Link to={path} class="navigation-link" aria-current={isCurrent ? 'page' : undefined}>
      <menu.icon />
      <span class="grow">{textIn(menu.label)}</span>
      {path === '/' && open > 0 && <span class="count">{open > 99 ? '99+' : open}</span>}
    </Link>
  );
}

export function Brand() {
  return (
    <Link to="/" class="brand">
      <img src={logo} alt="" width={26} height={26} />
      Backflow
    </Link>
  );
}

function AccountMenu() {
  const items: MenuItem[] = entriesOf('account').map(({ path, menu }) => ({
    label: textIn(menu.label),
    icon: menu.icon,
    onSelect: () => navigate(path),
  }));
  items.push({ label: t('licences'), icon: Scale, onSelect: () => window.open('/licences.txt') });
  if (!me().signedInByProxy) {
    items.push({
      label: t('signOut'),
      icon: LogOut,
      onSelect: () => void signOut().catch(toastError),
    });
  }
  return (
    <Menu items={items} buttonClass="account-button">
      <Avatar id={me().id} name={me().name} />
      <span class="grow ellipsis">{me().name}</span>
      <ChevronsUpDown />
    </Menu>
  );
}

export function Sidebar() {
  const sections = (['approvals', 'design', 'audit', 'admin', 'integration'] as const).filter(
    (section) => entriesOf(section).length > 0,
  );
  const { path } = useStore(place);
  const menu = useRef<HTMLElement>(null);
  useEffect(() => {
    const current = menu.current?.querySelector('[aria-current]');
    current?.closest('details')?.setAttribute('open', '');
    current?.scrollIntoView({ block: 'nearest' });
  }, [path]);
  return (
    <div class="sidebar">
      <div class="sidebar-top">
        <Brand />
        <LanguageButton />
      </div>
      <nav ref={menu} aria-label={t('menu')}>
        {sections.map((section) => (
          <details key={section} open={!FOLDED_SECTIONS.includes(section)}>
            <summary class="sidebar-section">
              {t(section)}
              <ChevronDown />
            </summary>
            {entriesOf(section).map((entry) => (
              <NavigationLink key={entry.path} entry={entry} />
            ))}
          </details>
        ))}
      </nav>
      <div class="sidebar-bottom">
        <ManualLink page={guideFor(path)} class="navigation-link" />
        <AccountMenu />
      </div>
    </div>
  );
}
