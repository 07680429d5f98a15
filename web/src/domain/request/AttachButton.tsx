import { Upload } from 'lucide-preact';
import { FileButton, toastError } from '../../ui';
import { refusalOf } from '../files/limit';
import { t } from './texts';

export function AttachButton(props: { isBusy?: boolean; onFiles: (files: File[]) => void }) {
  function take(files: File[]) {
    for (const refusal of files.map(refusalOf)) if (refusal) toastError(refusal);
    props.onFiles(files.filter((file) => !refusalOf(file)));
  }
  return (
    <FileButton isSmall isMultiple icon={Upload} isBusy={props.isBusy} onFiles={take}>
      {t('attach')}
    </FileButton>
  );
}
