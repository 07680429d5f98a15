import { Upload } from 'lucide-preact';
import { ApiError } from '../../lib/api/error';
import { FileButton, toastError } from '../../ui';
import { t } from './texts';

/** The server has the same limit, but a browser that is still sending may not hear its refusal. */
const ATTACHMENT_BYTES_MAX = 20 * 1024 * 1024;

export function AttachButton(props: { isBusy?: boolean; onFiles: (files: File[]) => void }) {
  function take(files: File[]) {
    const tooLarge = files.filter(({ size }) => size > ATTACHMENT_BYTES_MAX);
    for (const { name } of tooLarge) toastError(ApiError.of(t('tooLarge', { name })));
    props.onFiles(files.filter((file) => !tooLarge.includes(file)));
  }
  return (
    <FileButton isSmall isMultiple icon={Upload} isBusy={props.isBusy} onFiles={take}>
      {t('attach')}
    </FileButton>
  );
}
