import { Upload } from 'lucide-preact';
import { useRef } from 'preact/hooks';
import { ApiError } from '../api/error';
import { Button, toastError } from '../ui';
import { t } from './texts';

/** The server has the same limit, but a browser that is still sending may not hear its refusal. */
const ATTACHMENT_BYTES_MAX = 20 * 1024 * 1024;

export function AttachButton(props: { isBusy?: boolean; onFiles: (files: File[]) => void }) {
  const chooser = useRef<HTMLInputElement>(null);
  function take(input: HTMLInputElement) {
    const files = [...(input.files ?? [])];
    input.value = '';
    const tooLarge = files.filter(({ size }) => size > ATTACHMENT_BYTES_MAX);
    for (const { name } of tooLarge) toastError(ApiError.of(t('tooLarge', { name })));
    props.onFiles(files.filter((file) => !tooLarge.includes(file)));
  }
  return (
    <>
      <Button isSmall icon={Upload} isBusy={props.isBusy} onClick={() => chooser.current?.click()}>
        {t('attach')}
      </Button>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}
