/** The Files field. A file is uploaded as soon as it is chosen, and the field holds its receipt. */
import { Camera, Upload } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { api } from '../../lib/api/client';
import { ApiError } from '../../lib/api/error';
import type { StoredFile } from '../../lib/api/types';
import { ErrorNotice, FileButton } from '../../ui';
import { FileList } from '../files/FileList';
import { refusalOf } from '../files/limit';
import type { ControlProps } from './control';
import { filesIn } from './schema';
import { t } from './texts';

/** A browser only suggests the kinds in `accept`. */
function isAccepted({ name, type }: File, accept: string): boolean {
  const fits = (kind: string) =>
    kind.startsWith('.')
      ? name.toLowerCase().endsWith(kind)
      : type === kind || (kind.endsWith('*') && type.startsWith(kind.replace(/\*.*/, '')));
  return (
    accept === '' ||
    accept
      .toLowerCase()
      .split(/\s*,\s*/)
      .some(fits)
  );
}

export function Files({ place }: ControlProps) {
  const { component, filling } = place;
  const accept = place.resolved('accept', component.accept).trim();
  const isMultiple = Boolean(component.multiple);
  const [waiting, setWaiting] = useState(0);
  const [error, setError] = useState<ApiError>();
  // Its line may move, or be removed, while a file is on its way.
  const latest = useLatest(place);

  async function upload(file: File) {
    const { name } = file;
    const refusal = refusalOf(file);
    if (refusal) throw refusal;
    if (!isAccepted(file, accept)) throw ApiError.of(t('wrongKind', { name }));
    const stored = await api.ask<StoredFile>('/files', file, { name });
    const now = latest.current;
    now?.set([...(isMultiple ? filesIn(now.value) : []), { ...stored }]);
  }
  async function uploadAll(files: File[]) {
    let areAllTaken = true;
    setError(undefined);
    setWaiting((count) => count + 1);
    for (const file of files)
      await upload(file).catch((thrown: unknown) => {
        areAllTaken = false;
        setError(ApiError.from(thrown));
      });
    setWaiting((count) => count - 1);
    return areAllTaken;
  }

  const files = filesIn(place.value);
  const button = { isSmall: true, onFiles: (chosen: File[]) => filling.track(uploadAll(chosen)) };
  const takesPictures = accept === '' || /image\/|\.jpe?g/i.test(accept);
  return (
    <div class="stack-tight">
      <FileList
        files={files}
        onRemove={(file) => place.set(files.filter(({ id }) => id !== file.id))}
      />
      <div class="row">
        <FileButton
          {...button}
          icon={Upload}
          isBusy={waiting > 0}
          isMultiple={isMultiple}
          accept={accept}
        >
          {t(files.length > 0 && !isMultiple ? 'replaceFile' : 'addFile')}
        </FileButton>
        {takesPictures && matchMedia('(pointer: coarse)').matches && (
          <FileButton {...button} icon={Camera} accept="image/*" usesCamera>
            {t('takePhoto')}
          </FileButton>
        )}
      </div>
      <ErrorNotice error={error} />
    </div>
  );
}

/** Nothing, once the component is gone. */
function useLatest<Value>(value: Value) {
  const latest = useRef<Value>();
  useLayoutEffect(() => {
    latest.current = value;
    return () => (latest.current = undefined);
  });
  return latest;
}
