import { CircleAlert, CircleCheck } from 'lucide-preact';
import { ApiError } from '../lib/api/error';
import { Store, useStore } from '../lib/store';

interface Toast {
  id: number;
  message: string;
  isError: boolean;
}

const toasts = new Store<Toast[]>([]);
let lastId = 0;

function show(message: string, isError: boolean) {
  const id = ++lastId;
  toasts.set([
    ...toasts.value.filter((other) => other.message !== message),
    { id, message, isError },
  ]);
  const remove = () => toasts.set(toasts.value.filter((other) => other.id !== id));
  setTimeout(remove, isError ? 8000 : 3500);
}

export function toast(message: string) {
  show(message, false);
}

export function toastError(thrown: unknown) {
  const { message, hint } = ApiError.from(thrown);
  show(`${message} ${hint}`, true);
}

/** They stand at the top, clear of the bpmn.io watermark. */
export function Toasts() {
  return (
    <div class="toasts no-print" role="status">
      {useStore(toasts).map(({ id, message, isError }) => (
        <div key={id} class={`toast tone-${isError ? 'danger' : 'success'}`}>
          {isError ? <CircleAlert /> : <CircleCheck />}
          {message}
        </div>
      ))}
    </div>
  );
}
