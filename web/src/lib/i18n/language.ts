import { Store } from '../store';

export type Language = 'en' | 'zh-CN';

const STORAGE_KEY = 'backflow.language';
const preferred = localStorage.getItem(STORAGE_KEY) ?? navigator.language;

/** The whole app is drawn anew when it changes. */
export const language = new Store<Language>(preferred.startsWith('zh') ? 'zh-CN' : 'en');

let isJustChosen = false;

export function chooseLanguage(chosen: Language) {
  isJustChosen = true;
  localStorage.setItem(STORAGE_KEY, chosen);
  language.set(chosen);
}

/** Given the language that an account has, gives the one that it should have. A browser in which
 * none was ever chosen takes the account's. */
export function settleLanguage(remembered?: Language | null): Language {
  const isNews = isJustChosen || !remembered;
  isJustChosen = false;
  if (isNews) return language.value;
  if (!localStorage.getItem(STORAGE_KEY) && remembered !== language.value) language.set(remembered);
  return remembered;
}
