import { useEffect, useRef, useState } from 'preact/hooks';
import { toastError } from './toast';
import { api, apiUrl, type Page, type Query } from '../lib/api/client';
import { ApiError } from '../lib/api/error';
import { useEarlierScroll, useVisitState } from '../lib/router/router';

export interface Loading<Data> {
  /** What was last loaded. It stays while the next is on its way. */
  data: Data | undefined;
  error: ApiError | undefined;
  isLoading: boolean;
  reload: () => void;
}

/** Loads now and whenever `dependencies` change. A late answer to an older call is dropped. */
export function useLoad<Data>(load: () => Promise<Data>, dependencies: unknown[]): Loading<Data> {
  const [state, setState] = useState<{ data?: Data; error?: ApiError; isLoading: boolean }>({
    isLoading: true,
  });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    setState(({ data }) => ({ data, isLoading: true }));
    load().then(
      (data) => {
        if (isCurrent) setState({ data, isLoading: false });
      },
      (thrown: unknown) => {
        const error = ApiError.from(thrown);
        if (isCurrent) setState(({ data }) => ({ data, error, isLoading: false }));
      },
    );
    return () => {
      isCurrent = false;
    };
  }, [...dependencies, attempt]);
  const { data, error, isLoading } = state;
  return { data, error, isLoading, reload: () => setAttempt((count) => count + 1) };
}

export function useGet<Data>(route: string, query?: Query): Loading<Data> {
  return useLoad(() => api.get<Data>(route, query), [apiUrl(route, query)]);
}

export interface Paged<Item> extends Loading<Item[]> {
  /** Absent on the last page. */
  loadMore: (() => void) | undefined;
}

const PAGE_ROWS = 30;

/** A list that grows page by page. `reload` refreshes all the pages that are shown. */
export function usePaged<Item>(route: string, query?: Query): Paged<Item> {
  const url = apiUrl(route, query);
  const [wanted, setWanted] = useVisitState(`pages of ${route}`, { url, pages: 1 });
  const pageCount = wanted.url === url ? wanted.pages : 1;
  const loaded = useRef({ url, pages: [] as Page<Item>[] });

  const loading = useLoad(async () => {
    const { url: loadedUrl, pages: loadedPages } = loaded.current;
    const pages = loadedUrl === url && loadedPages.length < pageCount ? [...loadedPages] : [];
    while (pages.length < pageCount && (pages.length === 0 || pages.at(-1)?.next)) {
      const after = pages.at(-1)?.next;
      pages.push(await api.get<Page<Item>>(route, { limit: PAGE_ROWS, ...query, after }));
    }
    loaded.current = { url, pages };
    return pages;
  }, [url, pageCount]);

  const shown = loading.data;
  useEarlierScroll(shown !== undefined);
  return {
    ...loading,
    data: shown?.flatMap((page) => page.items),
    loadMore: shown?.at(-1)?.next ? () => setWanted({ url, pages: shown.length + 1 }) : undefined,
  };
}

interface Action<Arguments extends unknown[]> {
  run: (...values: Arguments) => void;
  isBusy: boolean;
  error: ApiError | undefined;
}

/** Something that a person sets off. A second call is ignored while the first runs. A failure is
 * shown as a toast, unless `showsError` says that the caller shows `error` itself. */
export function useAction<Arguments extends unknown[]>(
  act: (...values: Arguments) => Promise<unknown>,
  { showsError = false } = {},
): Action<Arguments> {
  const isRunning = useRef(false);
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<ApiError>();

  async function run(values: Arguments) {
    if (isRunning.current) return;
    isRunning.current = true;
    setBusy(true);
    setError(undefined);
    try {
      await act(...values);
    } catch (thrown) {
      setError(ApiError.from(thrown));
      if (!showsError) toastError(thrown);
    } finally {
      isRunning.current = false;
      setBusy(false);
    }
  }
  return { run: (...values) => void run(values), isBusy, error };
}

/** `value`, once it has stood still for a moment. */
export function useDebounced<Value>(value: Value, delayMs = 250): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}
