import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, ComponentProps } from 'preact';
import { Link } from '../lib/router/router';

/** `return` is for sending a request back, and `danger` for what cannot be undone. */
export type ButtonKind = 'plain' | 'primary' | 'quiet' | 'return' | 'danger';

interface Look {
  kind?: ButtonKind;
  icon?: LucideIcon;
  isSmall?: boolean;
  children?: ComponentChildren;
}

type ButtonProps = Look & Omit<ComponentProps<'button'>, 'class'> & { isBusy?: boolean };

const classOf = ({ kind = 'plain', isSmall }: Look) =>
  `button button-${kind}${isSmall ? ' button-small' : ''}`;

/** A busy button keeps the focus, which a disabled one would lose. */
export function Button({ kind, icon: Icon, isSmall, isBusy, children, ...rest }: ButtonProps) {
  return (
    <button type="button" {...rest} class={classOf({ kind, isSmall })} aria-busy={isBusy}>
      {isBusy ? <span class="spinner" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }) {
  return <Button kind="quiet" {...rest} aria-label={label} title={label} data-icon-only />;
}

export function ButtonLink({ to, icon: Icon, children, ...look }: Look & { to: string }) {
  return (
    <Link to={to} class={classOf(look)}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

export function DownloadLink({ href, icon: Icon, children, ...look }: Look & { href: string }) {
  return (
    <a href={href} download class={classOf(look)}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}
