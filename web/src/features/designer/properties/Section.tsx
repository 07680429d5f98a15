import type { ComponentChildren } from 'preact';

/** Which sections a designer has opened or closed holds for the next element too. */
const openSections = new Map<string, boolean>();

interface SectionProps {
  title: string;
  /** At first. */
  isOpen?: boolean;
  /** Shows a dot, since a closed section would hide that. */
  hasSettings?: boolean;
  children: ComponentChildren;
}

export function Section({ title, isOpen = false, hasSettings, children }: SectionProps) {
  return (
    <details
      class="property-section"
      open={openSections.get(title) ?? isOpen}
      onToggle={(event) => openSections.set(title, event.currentTarget.open)}
    >
      <summary class={hasSettings ? 'has-settings' : undefined}>{title}</summary>
      <div class="property-fields">{children}</div>
    </details>
  );
}
