import { useEffect, useReducer } from 'preact/hooks';

/** A value that outlives components. Those that call `useStore` follow its changes. */
export class Store<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(public value: Value) {}

  set(value: Value) {
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  const rendered = store.value;
  useEffect(() => {
    if (store.value !== rendered) refresh(undefined);
    return store.subscribe(() => refresh(undefined));
  }, [store]);
  return rendered;
}
