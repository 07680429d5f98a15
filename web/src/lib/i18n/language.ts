import { Store } from '../store';

export type Language = 'en' | 'zh-CN';

const STORAGE_KEY = 'backflow.language';
const preferred = localStorage.getItem(STORAGE_KEY) ?? navigator.language;

/** The whole app is drawn anew when it changes. */
export const language = new Store<Language>(preferred.startsWith('zh') ? 'zh-CN' : 'en');

export function chooseLanguage(chosen: Language) {
  localStorage.setItem(STORAGE_KEY, chosen);
  language.set(chosen);
}
