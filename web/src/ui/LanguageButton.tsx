import { Languages } from 'lucide-preact';
import { chooseLanguage, language } from '../lib/i18n/language';
import { Button } from '.';

/** It names the other language, in that language. */
export function LanguageButton() {
  const other = language.value === 'en' ? 'zh-CN' : 'en';
  return (
    <Button kind="quiet" icon={Languages} lang={other} onClick={() => chooseLanguage(other)}>
      {other === 'en' ? 'English' : '中文'}
    </Button>
  );
}
