/** The way to the manual, which the server itself serves. It opens beside the reader's work. */
import { CircleHelp } from 'lucide-preact';
import { defineTexts, textIn } from '../lib/i18n/texts';
import type { MenuItem } from './Menu';

const t = defineTexts({ help: ['Help', '帮助'] });

/** The pages that are written in both languages. */
export type ManualPage =
  'contents' | 'tutorial' | 'guide-approvers' | 'guide-designers' | 'guide-admins';

const addressOf = (page: ManualPage) => `/manual/${textIn([page, `${page}.zh`])}`;

export function ManualLink(props: { page: ManualPage; class: string; label?: string }) {
  return (
    <a class={props.class} href={addressOf(props.page)} target="_blank">
      <CircleHelp />
      {props.label ?? t('help')}
    </a>
  );
}

export const manualItem = (page: ManualPage): MenuItem => ({
  label: t('help'),
  icon: CircleHelp,
  onSelect: () => window.open(addressOf(page)),
});
