import { useDebounced } from './hooks';
import { useQueryValue } from '../lib/router/router';
import { SearchBox } from './fields';

/** A list's search box, whose text lives in the address, and the words to ask the server for. */
export function useSearch(placeholder?: string) {
  const [text, setText] = useQueryValue('q');
  const q = useDebounced(text.trim());
  return { q, searchBox: <SearchBox value={text} onValue={setText} placeholder={placeholder} /> };
}
