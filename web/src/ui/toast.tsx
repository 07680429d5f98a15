import { CircleAlert, CircleCheck, Info } from 'lucide-preact';
import { ApiError } from '../lib/api/error';
import { useNames } from '../lib/api/names';
import { Store, useStore } from '../lib/store';

const ICONS = { success: <CircleCheck />, info: <Info />, danger: <CircleAlert /> };

interface Toast {
  id: number;
  message: string;
  tone: keyof typeof ICONS;
  error?: ApiError;
}

const toasts = new Store<Toast[]>([]);
let lastId = 0;

function show(message: string, tone: Toast['tone'], error?: ApiError) {
  const id = ++lastId;
  toasts.set([
    ...toasts.value.filter((other) => other.message !== message),
    { id, message, tone, error },
  ]);
  const remove = () => toasts.set(toasts.value.filter((other) => other.id !== id));
  setTimeout(remove, tone === 'danger' ? 8000 : 3500);
}

export function toast(message: string, tone: 'success' | 'info' = 'success') {
  show(message, tone);
}

export function toastError(thrown: unknown) {
  const error = ApiError.from(thrown);
  show(error.message, 'danger', error);
}

/** They stand at the top, clear of the bpmn.io watermark. */
export function Toasts() {
  const { messageOf, hintOf } = useNames();
  return (
    <div class="toasts no-print" role="status">
      {useStore(toasts).map(({ id, message, tone, error }) => (
        <div key={id} class={`toast tone-${tone}`}>
          {ICONS[tone]}
          {error ? `${messageOf(error)} ${hintOf(error)}` : message}
        </div>
      ))}
    </div>
  );
}
