import { CircleAlert, CircleCheck, Info } from 'lucide-preact';
import { ApiError } from '../lib/api/error';
import { Store, useStore } from '../lib/store';

const ICONS = { success: <CircleCheck />, info: <Info />, danger: <CircleAlert /> };

interface Toast {
  id: number;
  message: string;
  tone: keyof typeof ICONS;
}

const toasts = new Store<Toast[]>([]);
let lastId = 0;

function show(message: string, tone: Toast['tone']) {
  const id = ++lastId;
  toasts.set([...toasts.value.filter((other) => other.message !== message), { id, message, tone }]);
  const remove = () => toasts.set(toasts.value.filter((other) => other.id !== id));
  setTimeout(remove, tone === 'danger' ? 8000 : 3500);
}

export function toast(message: string, tone: 'success' | 'info' = 'success') {
  show(message, tone);
}

export function toastError(thrown: unknown) {
  const { message, hint } = ApiError.from(thrown);
  show(`${message} ${hint}`, 'danger');
}

/** They stand at the top, clear of the bpmn.io watermark. */
export function Toasts() {
  return (
    <div class="toasts no-print" role="status">
      {useStore(toasts).map(({ id, message, tone }) => (
        <div key={id} class={`toast tone-${tone}`}>
          {ICONS[tone]}
          {message}
        </div>
      ))}
    </div>
  );
}
